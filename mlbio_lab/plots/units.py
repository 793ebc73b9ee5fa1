"""A neural network's hidden units, each as a small map of the plane."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from scipy.special import logit

from ..core.arrays import Array
from .landscape import draw_level
from .style import BLUE, GREY, INK, ORANGE, STAR, add_line

TILE = 48  # places along each side of a map
MOST_LINES = 6
HALF_ON: dict[str, Any] = {"color": GREY, "linewidth": 0.9, "linestyle": (0, (3, 1.5)), "zorder": 2}
# From white to a class's colour in 12 steps: the negative class's, then the positive's.
_SHADES = np.vstack(
    [np.linspace([255] * 4, 255 * np.r_[to_rgb(colour), 1], 12) for colour in (BLUE, ORANGE)]
).astype(np.uint8)


def unit_key() -> dict[str, Any]:
    return {"a strong unit is half on": Line2D([], [], **HALF_ON)}


def frame_units(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])
    ax.set_title("hidden units", fontsize=10)
    ax.set_xlabel("dark: the unit is on\nbar: its weight, ← ● or ▲ →", fontsize=9)
    ax.spines[:].set_visible(False)


def draw_units(ax: Axes, H: Array, v: Array, star: Array | None = None) -> None:
    """A tile for each square map H[k], in the colour of the class that the unit votes for.

    `star` is a place to mark on each, as shares of the way across and up.
    """
    n, size = H.shape[:2]
    across = math.ceil(n**0.5)
    gap = size // 4  # below each tile, for its bar
    mosaic = np.zeros((across * (size + gap), across * (size + gap // 2)), np.uint8)
    down, along = np.divmod(np.arange(n), across)
    left, low = along * (size + gap // 2) + 2, (across - 1 - down) * (size + gap) + gap - 2
    for k in range(n):
        mosaic[low[k] : low[k] + size, left[k] : left[k] + size] = 11.99 * H[k] + 12 * (v[k] > 0)
    image = AxesImage(ax, interpolation="nearest", origin="lower", extent=(0, 1, 0, 1))
    image.set_data(_SHADES.take(mosaic, axis=0))
    ax.add_artist(image)

    def trace(x: Array, y: Array, **look: object) -> None:
        x, y = left[:, None] + size * x, low[:, None] + size * y
        add_line(ax, x.ravel() / mosaic.shape[1], y.ravel() / mosaic.shape[0], look)

    square = np.array([[0, 1, 1, 0, 0, np.nan], [0, 0, 1, 1, 0, np.nan]])
    trace(square[0], square[1], color=GREY, linewidth=0.6)
    bars = 0.5 + np.outer(v / (np.abs(v).max() or 1), [0, 0.5, np.nan])
    trace(bars, np.full(3, -0.09), color=INK, linewidth=8 / across, solid_capstyle="butt")
    trace(np.full(3, 0.5), np.array([0, -0.15, np.nan]), color=INK, linewidth=0.6)
    if star is not None:
        trace(star[:1], star[1:], **STAR | {"ms": 9, "linestyle": "none"})


def draw_unit_lines(ax: Axes, H: Array, v: Array) -> None:
    """Where the weightiest units are half on: a straight line for a sigmoid, a ring for an RBF."""
    for k in np.argsort(-np.abs(v), kind="stable")[:MOST_LINES]:
        draw_level(ax, logit(H[k].clip(1e-15, 1 - 1e-15)), 0, **HALF_ON)
