"""Boosting's sample weights."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import CircleCollection
from matplotlib.lines import Line2D

from ..core.arrays import Array
from .style import COLOURS, INK


def weight_key() -> dict[str, Any]:
    disc: dict[str, Any] = {"marker": "o", "ms": 11, "mfc": INK + "30", "mec": INK, "mew": 0.5}
    return {"weighs more in the next round": Line2D([], [], linestyle="none", **disc)}


def draw_weights(ax: Axes, xy: Array, codes: Array, weights: Array) -> None:
    """A disc of area proportional to weight, on each sample that has more than its equal share."""
    heavy = weights * len(weights) > 1
    discs = CircleCollection(
        5000 * weights[heavy],
        offsets=xy[heavy],
        offset_transform=ax.transData,
        facecolors=[COLOURS[c] + "55" for c in codes[heavy]],
        edgecolors=INK,
        linewidths=0.5,
        zorder=2.8,
    )
    ax.add_artist(discs)
