"""Colours and shapes. The palette is Okabe and Ito's, and no meaning rests on colour alone."""

import warnings
from collections.abc import Mapping
from functools import cache
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D

BLUE, ORANGE, GREEN, PURPLE, GOLD, SKY = COLOURS = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
)
INK, GREY, PALE = "#1A1A1A", "#767676", "#DDDDDD"
# The negative class takes the first of each, and the positive class the second.
TINTS = ("#E4F2FB", "#FAD7BC")
MARKERS = ("o", "^", "s", "D", "v", "P")
STAR: dict[str, Any] = {"marker": "*", "ms": 13, "color": GOLD, "mec": INK, "zorder": 7}
DASHES = ("-", "--", "-.", ":", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2)))


def plain(text: Any, most: int | None = None) -> str:
    """A name as matplotlib must get it, lest dollar signs start mathematics.

    One of more than `most` letters loses its middle, or it would squeeze the panel out.
    A letter that no font has becomes a box.
    """
    name = shorten(text, most) if most else str(text)
    if not name.isascii():
        families = tuple(rcParams["font.family"])
        name = "".join(letter if _can_draw(letter, families) else _box() for letter in name)
    return name.replace("$", r"\$")


def shorten(text: Any, most: int) -> str:
    name = str(text)
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


@cache
def _can_draw(letter: str, families: tuple[str, ...]) -> bool:
    fonts = (get_font(findfont(FontProperties(family=[family]))) for family in families)
    return letter == "\n" or any(font.get_char_index(ord(letter)) for font in fonts)


@cache  # so that this is said once; matplotlib would warn of each letter in each picture
def _box() -> str:
    warnings.warn(
        "Some names have letters that the pictures' font lacks, and these are drawn as □. Rename "
        "them, or add a font that has them: matplotlib.rcParams['font.family'] = "
        "['DejaVu Sans', 'Noto Sans CJK SC'].",
        stacklevel=1,
    )
    return "□"


def line_style(i: int) -> dict[str, Any]:
    """The look of the i-th line of a panel."""
    n = len(COLOURS)
    return {"color": COLOURS[i % n], "linestyle": DASHES[(i + i // n) % n], "linewidth": 2}


def add_line(ax: Axes, x: Any, y: Any, *looks: Mapping[str, Any], **look: Any) -> Any:
    """A line or a set of markers, for a fraction of `ax.plot`'s cost. Later looks win."""
    merged = {key: value for part in (*looks, look) for key, value in part.items()}
    return ax.add_artist(Line2D(x, y, **merged))
