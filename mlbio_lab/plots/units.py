"""A neural network's hidden units, each as a small map of the plane."""

import math

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.image import AxesImage
from scipy.special import logit

from ..core.arrays import Array
from .plane import Plane
from .style import BLUE, GREY, INK, ORANGE, add_line

# From white to a class's colour in 128 steps: the negative class's, then the positive's.
_SHADES = np.vstack(
    [np.linspace([255] * 4, 255 * np.r_[to_rgb(colour), 1], 128) for colour in (BLUE, ORANGE)]
).astype(np.uint8)


def frame_units(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])
    ax.set_title("hidden units", fontsize=10)
    ax.set_xlabel("dark: the unit is on\nbar: its weight v, left − right +", fontsize=9)
    ax.spines[:].set_visible(False)


def draw_units(ax: Axes, H: Array, v: Array) -> None:
    """A tile for each square map H[k], in the colour of the class that the unit votes for."""
    n, size = H.shape[:2]
    across = math.ceil(n**0.5)
    gap = size // 4  # below each tile, for its bar
    mosaic = np.zeros((across * (size + gap), across * (size + gap // 2)), np.uint8)
    down, along = np.divmod(np.arange(n), across)
    left, low = along * (size + gap // 2) + 2, (across - 1 - down) * (size + gap) + gap - 2
    for k in range(n):
        mosaic[low[k] : low[k] + size, left[k] : left[k] + size] = 127 * H[k] + 128 * (v[k] > 0)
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


def draw_unit_lines(ax: Axes, plane: Plane, H: Array) -> None:
    """Where each unit is half on: a straight line for a sigmoid, a ring for an RBF."""
    x, y = np.meshgrid(*np.linspace(plane.low, plane.high, H.shape[1]).T)
    lines = [np.full((1, 2), np.nan)]
    for odds in logit(H.clip(1e-15, 1 - 1e-15)):
        (line,) = contour_generator(x, y, odds, line_type="ChunkCombinedNan").lines(0)[0]
        lines += [] if line is None else [np.asarray(line), lines[0]]
    path = np.vstack(lines)
    weight = np.interp(len(H), [4, 16], [0.8, 0.35])
    add_line(ax, path[:, 0], path[:, 1], color=GREY, linewidth=weight, zorder=2)
