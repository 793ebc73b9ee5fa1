"""A cylinder sharpened to a chisel's edge, whose shadows are a circle, a square and a triangle."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import Polygon

from ..core.arrays import Array
from .space import camera
from .style import GOLD, PALE

# A point is (across, up, towards the lamp). The shadow on the wall keeps the first two.
WALL = -3.4
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
SHADE = "#444444"
# To a spectator at the right of the lamp, and a little above it.
SPECTATOR = camera(0, 0).T @ camera(50, 15)


def chisel(n: int = 64) -> Array:
    """The surface of x^2 + y^2 <= 1, -1 <= z <= 1 - 2|x|, as [face, corner, coordinate].

    Seen from outside, each face's four corners run anticlockwise.
    """
    t = np.linspace(0, 2 * np.pi, n + 1)
    x, y = np.cos(t), np.sin(t)
    top, base = np.c_[x, y, 1 - 2 * np.abs(x)], np.c_[x, y, -np.ones(n + 1)]
    i, j = np.arange(n), np.arange(n // 2)  # point n - j lies across the solid from point j
    side = np.stack([base[i], base[i + 1], top[i + 1], top[i]], axis=1)
    strips = np.c_[j, j + 1, n - j - 1, n - j]
    return np.vstack([side, top[strips], base[strips[:, ::-1]]])


def turned(faces: Array, turn: float, tilt: float) -> Array:
    """Spin the solid on its base by `turn` degrees, then tip it towards the lamp by `tilt`."""
    return faces @ camera(turn + 90, tilt)


def areas(faces: Array) -> Array:
    """Each face's outward direction, with its area as the length."""
    return np.cross(faces[:, 2] - faces[:, 0], faces[:, 3] - faces[:, 1]) / 2


def shadow(faces: Array) -> tuple[Array, float]:
    """The lit faces, flattened on to the wall, and the area that they cover."""
    facing = areas(faces)[:, 2]
    return faces[facing > 1e-12, :, :2], float(facing.clip(0).sum())


def frame_solid(room: Axes, wall: Axes) -> None:
    room.set(xlim=(-1.9, 4.4), ylim=(-1.8, 2.6))
    room.add_artist(Polygon((_on_wall(1.7 * SQUARE) @ SPECTATOR)[:, :2], color=PALE))
    wall.set(xlim=(-1.7, 1.7), ylim=(-1.7, 1.7))
    wall.add_artist(Polygon(1.7 * SQUARE, color=PALE))
    for ax, title in (
        (room, "The solid, lit from the left: three dimensions"),
        (wall, "Its shadow on the wall: two"),
    ):
        ax.set_axis_off()
        ax.set_aspect("equal")
        ax.set_title(title, fontsize=10, weight="bold")


def draw_solid(room: Axes, wall: Axes, faces: Array, flat: Array) -> None:
    _fill(wall, flat, SHADE)
    _fill(room, _on_wall(flat) @ SPECTATOR, SHADE)
    seen = faces @ SPECTATOR
    outward = areas(seen)
    front = outward[:, 2] > 1e-12  # the solid is convex, so these hide all the others
    light = outward[front] @ [-0.55, 0.45, 0.7] / np.linalg.norm(outward[front], axis=1)
    _fill(room, seen[front], np.outer(0.68 + 0.32 * light.clip(-1, 1), to_rgb(GOLD)))


def _fill(ax: Axes, faces: Array, colours: Array | str) -> None:
    look = {"facecolors": colours, "edgecolors": colours, "linewidths": 0.7, "joinstyle": "round"}
    ax.add_artist(PolyCollection(faces[..., :2], **look))  # type: ignore[arg-type]


def _on_wall(points: Array) -> Array:
    return np.insert(points.astype(float), 2, WALL, axis=-1)
