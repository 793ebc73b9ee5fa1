"""Words that change from frame to frame. matplotlib would typeset each anew, at 1 ms apiece."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from ..core.arrays import Array
from .style import INK, plain

LEADING, CAPITAL = 1.3, 0.73  # from line to line, and a capital's height, in font sizes
PAD = 0.3  # between words and their box


class Words(Artist):
    """`align` is 0 for left, 0.5 for centred and 1 for right. `edge`: a box's colour and width."""

    zorder = 5

    def __init__(
        self, xy: Any, text: str, size: float, align: float, edge: tuple[str, float] | None
    ) -> None:
        super().__init__()
        self.xy, self.text, self.size, self.align, self.edge = xy, text, size, align, edge
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        if not self.get_visible():
            return
        outline, box = _typeset(self.text, self.align, tuple(rcParams["font.family"]))
        x, y = self.get_transform().transform(self.xy)
        place = Affine2D().scale(renderer.points_to_pixels(self.size)).translate(x, y)
        pen = renderer.new_gc()
        if self.edge:
            pen.set_foreground(self.edge[0])
            pen.set_linewidth(self.edge[1])
            renderer.draw_path(pen, box, place, (1, 1, 1, 1))
        pen.set_linewidth(0)
        pen.set_snap(False)
        renderer.draw_path(pen, outline, place, to_rgba(INK))
        pen.restore()


def write(
    ax: Axes,
    xy: Any,
    text: str,
    size: float = 8.5,
    align: float = 0.5,
    edge: tuple[str, float] | None = None,
) -> None:
    """At `xy`, in shares of the panel's width and height, centred from top to bottom."""
    words = Words(xy, text, size, align, edge)
    words.set_transform(ax.transAxes)
    ax.add_artist(words)


def extent(text: str) -> Array:
    """The width and height of these words with their box, in font sizes."""
    box = _typeset(text, 0.5, tuple(rcParams["font.family"]))[1]
    return np.ptp(np.asarray(box.vertices), axis=0)


@lru_cache(maxsize=512)
def _typeset(text: str, align: float, families: tuple[str, ...]) -> tuple[Path, Path]:
    """The letters' outlines and their box."""
    lines = plain(text).replace(r"\$", "$").split("\n")
    half = (LEADING * (len(lines) - 1) + CAPITAL) / 2
    vertices, codes, widest = [np.empty((0, 2))], [np.empty(0, np.uint8)], 0.0
    for row, line in enumerate(lines):
        letters = [_letter(letter, families) for letter in line]
        starts = np.cumsum([0, *(width for *_, width in letters)])
        for (outline, kinds, _), x in zip(letters, starts - align * starts[-1]):
            vertices.append(outline + np.array([x, half - CAPITAL - LEADING * row]))
            codes.append(kinds)
        widest = max(widest, starts[-1])
    left, right, top = -align * widest - PAD, (1 - align) * widest + PAD, half + PAD
    corners = [(left, -top), (right, -top), (right, top), (left, top), (left, -top)]
    return Path(np.vstack(vertices), np.concatenate(codes)), Path(corners, closed=True)


@cache
def _letter(letter: str, families: tuple[str, ...]) -> tuple[Array, Array, float]:
    font = FontProperties(family=list(families), size=1)
    vertices, codes = text_to_path.get_text_path(font, letter)
    with_it, without = (
        text_to_path.get_text_width_height_descent(text, font, False)[0]
        for text in (f"|{letter}|", "||")
    )
    outline = np.reshape(vertices, (-1, 2)) / text_to_path.FONT_SCALE
    return outline, np.array(codes, np.uint8), with_it - without
