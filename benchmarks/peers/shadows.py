import numpy as np
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from scipy.spatial import ConvexHull

from mlbio_lab.plots.solid import SQUARE, WALL, chisel, turned

from .panels import subplots

SOLID = chisel()


def draw(turn: int, tilt: int) -> None:
    faces = turned(SOLID, turn, tilt)
    hull = ConvexHull(faces.reshape(-1, 3)[:, :2])
    outline = hull.points[hull.vertices]
    figure, (flat, wall) = subplots(2)
    flat.remove()
    room = figure.add_subplot(1, 2, 1, projection="3d", computed_zorder=False)
    for shape, colour in ((1.7 * SQUARE, "0.85"), (outline, "0.25")):
        room.add_collection3d(Poly3DCollection([np.insert(shape, 1, -WALL, 1)], color=colour))
        wall.fill(*shape.T, color=colour)
    upright = faces[..., [0, 2, 1]] * [1, -1, 1]
    room.add_collection3d(Poly3DCollection(upright, facecolors="orange", shade=True))
    room.set(xlim=(-2, 2), ylim=(-1, 3), zlim=(-2, 2), title="the solid: three dimensions")
    wall.set(aspect="equal", title="its shadow: two")
    room.set_axis_off()
    wall.set_axis_off()
    print(hull.volume)
