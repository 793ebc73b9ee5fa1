"""A heading and a key above a panel, so that it can be read from the screen alone."""

from collections.abc import Mapping
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from .picture import legend
from .style import GOLD, GREY, INK

type Look = dict[str, Any]  # the properties of a line or of its markers

HERE: Look = {"linestyle": "none", "marker": "o", "markersize": 9, "color": GOLD, "mec": INK}
CHANCE: Look = {"color": GREY, "linestyle": ":", "linewidth": 1.5}
CURVE: Look = {"color": INK, "linewidth": 2}
WRONG: Look = {"linestyle": "none", "marker": "x", "markersize": 6, "color": INK}


def key(ax: Axes, title: str, entries: Mapping[Any, Any], columns: int = 4, most: int = 44) -> None:
    """Each entry is a name, with a mark or the look of one. Columns are filled downwards."""
    marks = {
        name: mark if isinstance(mark, Artist) else Line2D([], [], **mark)
        for name, mark in entries.items()
    }
    heading = {"title": title, "title_fontproperties": {"size": 10, "weight": "bold"}}
    spacing = {"alignment": "left", "handlelength": 1.4, "labelspacing": 0.25}
    for fewer in range(columns, 0, -1):  # a key much wider than its panel would squash them all
        legend(ax, marks, above=True, most=most, ncols=fewer, **heading, **spacing)
        if (drawn := ax.get_legend()) and drawn.get_window_extent().width < 1.5 * ax.bbox.width:
            return
