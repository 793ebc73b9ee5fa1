"""Samples and a plane inside the cube from -1 to 1, projected on to ordinary axes."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Polygon
from matplotlib.text import Text

from ..core.arrays import Array
from .keys import key
from .plane import marks
from .style import GREY, INK, PALE, add_line

CORNERS = np.array(list(product([-1.0, 1.0], repeat=3)))
VEIL: dict[str, Any] = {"facecolor": (PALE, 0.6), "edgecolor": INK}
EDGES = np.array([(a, b) for a, b in combinations(CORNERS, 2) if (a != b).sum() == 1])


def camera(turn: float, tilt: float) -> Array:
    """Three columns: the directions right, up and towards the viewer. Angles are in degrees.

    At 0 and 0 the viewer looks along the second axis, with the third pointing up.
    """
    (c, cos), (s, sin) = np.cos(np.radians([turn, tilt])), np.sin(np.radians([turn, tilt]))
    return np.array([[c, s, 0], [-s * sin, c * sin, cos], [s * cos, -c * cos, sin]]).T


def view_of_cube(turn: float, tilt: float) -> Array:
    """The camera, zoomed so that the cube fills the panel however it is turned."""
    cos, sin = np.cos(np.radians(tilt)), np.sin(np.radians(tilt))
    return min(1.3, 1.65 / (cos + 2**0.5 * sin)) * camera(turn, tilt)


def section(w: Array, b: float) -> Array:
    """The corners, in order, of the polygon in which the plane w.z + b = 0 cuts the cube."""
    f = EDGES @ w + b
    crossed = (f[:, 0] > 0) != (f[:, 1] > 0)
    start, end, f = EDGES[crossed, 0], EDGES[crossed, 1], f[crossed]
    corners = start + (end - start) * f[:, :1] / (f[:, :1] - f[:, 1:])
    if not len(corners):
        return corners
    flat = np.delete(corners - corners.mean(axis=0), np.abs(w).argmax(), axis=1)
    return corners[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))]


def frame_space(ax: Axes) -> None:
    ax.set(xlim=(-2.7, 2.7), ylim=(-1.8, 1.8), aspect="equal")
    ax.set_axis_off()
    key(ax, "Lifted: the cut is flat", {"the plane that a linear SVM chooses": Patch(**VEIL)})


def draw_box(ax: Axes, view: Array, names: Sequence[str]) -> None:
    """The cube, with a name on the two front edges of its floor and on its left upright."""
    path = np.concatenate([EDGES @ view, np.full((len(EDGES), 1, 3), np.nan)], axis=1)
    add_line(ax, path[..., 0].ravel(), path[..., 1].ravel(), color=GREY, linewidth=0.5, zorder=1)
    front, left = np.where(view[:, 2] > 0, 1, -1), np.where(view[:, 0] > 0, -1, 1)
    places = [[0, 1.3 * front[1], -1.15], [1.3 * front[0], 0, -1.15], [left[0], left[1], 0]]
    for j, (name, (x, y, _)) in enumerate(zip(names, np.array(places) @ view)):
        upright = j == 2
        text = Text(x - 0.25 * upright, y, name, color=INK, ha="center", va="center")
        text.set(rotation=90 * upright, zorder=5, clip_on=False)
        ax.add_artist(text)


def draw_divided(ax: Axes, view: Array, Z: Array, codes: Array, w: Array, b: float) -> None:
    """The samples Z, and the plane w.z + b = 0 as a veil over those that lie behind it."""
    in_front = (Z @ w + b) * (view[:, 2] @ w) > 0
    for front, c in product([False, True], [0, 1]):
        x, y, _ = (Z[(in_front == front) & (codes == c)] @ view).T
        add_line(ax, x, y, marks(c, n=len(Z), zorder=2 + 2 * front))
    if len(corners := section(w, b)):
        veil = Polygon(corners @ view[:, :2], zorder=3, **VEIL)
        ax.add_artist(veil)
