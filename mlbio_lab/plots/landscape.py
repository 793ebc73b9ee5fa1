"""A model's scores as a landscape in terraces, and the boundary where a threshold cuts it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from PIL import Image

from ..core.arrays import Array
from .style import COLOURS, INK, add_line
from .survey import Lattice

TERRACES = 10
LEVELS = 25  # heights to a terrace, so that a height fits in a byte
BOUNDARY: dict[str, Any] = {"color": INK, "linewidth": 1.3, "solid_joinstyle": "miter"}
# For each class, from the threshold outwards. Steps of less than 16 would merge in `to_png`.
SHADES = np.array(
    [
        [255 - depth * (1 - np.array([*to_rgb(colour), 1])) for depth in range(23, 120, 16)]
        for colour in COLOURS[:2]
    ]
).astype(np.uint8)


@dataclass(frozen=True)
class Relief:
    """The scores at the foot of the lowest terrace and the top of the highest."""

    low: float
    high: float

    @property
    def terrace(self) -> float:
        return (self.high - self.low) / TERRACES

    def cliff(self, square: bool) -> float:
        """The rise that a straight slope would draw badly. Boxes need each of their edges."""
        return 0 if square else 1.5 * self.terrace

    def height(self, scores: Any) -> Array:
        levels = (scores - self.low) * (LEVELS / self.terrace) + 1e-6
        return np.clip(levels, 0, TERRACES * LEVELS - 1).astype(np.uint8) + 1


PROBABILITIES, DECISION_VALUES = Relief(0, 1), Relief(-2.5, 2.5)


class Shading(Artist):
    """Fills a panel: the colour says what is called, and its depth how far from the threshold.

    It hands the renderer finished pixels, several times quicker than `imshow` or `contourf`.
    """

    zorder = 0

    def __init__(self, scores: Array, cut: float, relief: Relief, square: bool = False) -> None:
        super().__init__()
        shore, heights = relief.height(cut), relief.height(scores)
        # Rounding to a byte must change no call.
        heights = np.where(scores >= cut, heights.clip(min=shore), heights.clip(max=shore - 1))
        self.heights, self.square = Image.fromarray(heights), square
        level = np.arange(256)
        called, terrace = level >= shore, (level - 1) // LEVELS
        depth = np.where(called, terrace - terrace[shore], terrace[shore - 1] - terrace)
        self.palette = SHADES[called.astype(int), depth.clip(0, 6)].view(np.uint32).ravel()

    def draw(self, renderer: Any) -> None:
        if not self.get_visible() or self.axes is None:
            return
        left, bottom, right, top = np.round(self.axes.bbox.extents)
        zoom = renderer.get_image_magnification()
        size = (round((right - left) * zoom), round((top - bottom) * zoom))
        method = Image.Resampling.NEAREST if self.square else Image.Resampling.BILINEAR
        # The outermost nodes lie on the panel's edges, and not half a cell inside them.
        box = (0.5, 0.5, self.heights.width - 0.5, self.heights.height - 0.5)
        pixels = self.palette.take(np.asarray(self.heights.resize(size, method, box)))
        pen = renderer.new_gc()
        renderer.draw_image(pen, left, bottom, pixels.view(np.uint8).reshape(*size[::-1], 4))
        pen.restore()


def draw_landscape(
    ax: Axes, lattice: Lattice, scores: Array, cut: float, relief: Relief, square: bool = False
) -> None:
    """`square` is for trees, whose regions are boxes."""
    ax.add_artist(Shading(scores, cut, relief, square))
    called = scores >= cut
    if called.all() or not called.any():
        return
    if square:
        line = _round_the_cells(trace(called, 0.5))
    else:
        # Each crossing is kept off its nodes, where a tie with the threshold would put it.
        least = 1e-9 * relief.terrace
        line = _smoothed(trace(np.where(called, scores - cut + least, scores - cut - least), 0))
    crowded = {"linewidth": np.interp(len(line) / (1 + square), [1500, 6000], [1.3, 0.4])}
    add_line(ax, *(lattice.plane.low + line * lattice.step).T, BOUNDARY, crowded, zorder=2.7)


def draw_level(ax: Axes, values: Array, level: float, **look: Any) -> None:
    """The line along which `values`, spread evenly over the whole panel, equal `level`."""
    line = trace(values, level) / (np.array(values.shape[::-1]) - 1)
    add_line(ax, *line.T, look, transform=ax.transAxes)


def trace(values: Array, level: float) -> Array:
    """A contour as (column, row) pairs, with NaN between its pieces."""
    (line,) = contour_generator(z=values, line_type="ChunkCombinedNan").lines(level)[0]
    return np.empty((0, 2)) if line is None else np.asarray(line)


def frame_scale(ax: Axes, relief: Relief, name: str) -> None:
    """The key to the shades: a strip with `name` on its left."""
    ticks = [0, 0.5, 1] if relief == PROBABILITIES else [-2, -1, 0, 1, 2]
    ax.set(xlim=(relief.low, relief.high), ylim=(0, 1), yticks=[])
    ax.set_xticks(ticks, [f"{tick:g}".replace("-", "−") for tick in ticks], fontsize=8)
    ax.tick_params(length=2, pad=1)
    ax.set_ylabel(name, rotation=0, ha="right", va="center", fontsize=9, labelpad=7)
    ax.spines[:].set_visible(False)


def draw_scale(ax: Axes, relief: Relief, cut: float) -> None:
    ramp = np.tile(np.linspace(relief.low, relief.high, 201), (2, 1))
    ax.add_artist(Shading(ramp, cut, relief, square=True))
    at = np.clip(cut, relief.low, relief.high)
    add_line(ax, [at, at], [0, 1], color=INK, linewidth=2, clip_on=False)


def has_square_regions(model: Any) -> bool:
    """Whether this fitted model, ours or scikit-learn's, is made of trees."""
    if hasattr(model, "__getitem__"):  # the last step of a pipeline, or a member of an ensemble
        return has_square_regions(model[-1])
    if members := getattr(model, "models_", None):
        return all(map(has_square_regions, members))
    return hasattr(model, "root_") or hasattr(model, "tree_") or hasattr(model, "feature")


def _round_the_cells(line: Array) -> Array:
    """A contour cuts across each cell. Through the cell's middle, it turns at right angles."""
    middles = np.floor((line[:-1] + line[1:]) / 2) + 0.5
    return np.vstack([np.stack([line[:-1], middles], axis=1).reshape(-1, 2), line[-1:]])


def _smoothed(line: Array) -> Array:
    """Votes jump, and a contour through jumps is a staircase. This moves it by under a pixel."""
    for _ in range(2):
        mean = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
        line[1:-1] = np.where(np.isnan(mean), line[1:-1], mean)
    return line
