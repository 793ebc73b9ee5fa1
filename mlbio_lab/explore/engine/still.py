"""An explorer on paper: its picture, with its settings and readout written underneath."""

import textwrap

import numpy as np

from ...core.arrays import Array
from ...plots.picture import DPI, WIDTH, Picture
from ...plots.style import plain


def with_caption(pixels: Array, caption: str) -> Array:
    lines = [line for part in caption.splitlines() for line in textwrap.wrap(part, 108)]
    strip = Picture("", WIDTH, 20 * len(lines) + 8)
    strip.set_layout_engine("none")
    strip.dpi = DPI * pixels.shape[1] / WIDTH
    strip.text(0.01, 0.5, plain("\n".join(lines)), fontsize=8.5, va="center", linespacing=1.3)
    strip.canvas.draw()
    return np.vstack([pixels, np.asarray(strip.canvas.buffer_rgba())])  # type: ignore[attr-defined]
