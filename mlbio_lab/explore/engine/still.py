"""An explorer on paper: its picture, with its settings and readout written underneath."""

import re
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ...core.arrays import Array
from ...core.checks import check_choice
from ...plots.picture import DPI, WIDTH, Picture, image_bundle
from ...plots.style import plain


@dataclass(frozen=True, repr=False)
class Still:
    png: bytes
    alt: str
    caption: str

    def save(self, path: str | Path) -> None:
        check_choice("The file's ending", Path(path).suffix.lower(), [".png"])
        Path(path).write_bytes(self.png)

    def __repr__(self) -> str:
        return self.caption

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return image_bundle(self.png, WIDTH, self.alt, self.caption)


def wrapped(caption: str) -> list[str]:
    """Lines that fit under the picture, with each number kept beside its name."""
    joined = re.sub(r"(?<![,.;:]) (?=[-=\d]|undefined)|(?<==) ", "\N{NO-BREAK SPACE}", caption)
    wrap = textwrap.TextWrapper(WIDTH // 8, break_on_hyphens=False).wrap
    return [line for part in joined.splitlines() for line in wrap(part)]


def with_caption(pixels: Array, caption: str) -> Array:
    lines = wrapped(caption)
    strip = Picture("", WIDTH, 20 * len(lines) + 10)
    strip.set_layout_engine("none")
    strip.dpi = DPI * pixels.shape[1] / WIDTH
    strip.text(0.01, 0.5, plain("\n".join(lines)), fontsize=8.5, va="center", linespacing=1.3)
    strip.canvas.draw()
    return np.vstack([pixels, np.asarray(strip.canvas.buffer_rgba())])  # type: ignore[attr-defined]
