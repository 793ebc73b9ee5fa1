"""Intervals for AUC: those of many studies, and their width against the size of a study."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from ..core.arrays import Array
from .picture import legend
from .style import BLUE, GREY, INK, ORANGE, TINTS, add_line

COVERS = {"color": BLUE, "marker": "o", "markersize": 5, "linewidth": 2}
MISSES = {"color": ORANGE, "marker": "X", "markersize": 8, "linewidth": 2}
TRUTH = {"color": INK, "linestyle": "--", "linewidth": 1.2}


def frame_intervals(left: Axes, right: Axes, studies: int, sizes: Array) -> None:
    left.set(xlim=(0.3, studies + 0.7), xticks=[1, *range(5, studies + 1, 5)])
    left.set(xlabel="simulated study", ylabel="AUC, with 95% interval")
    right.set(xscale="log", xlim=(sizes[0] * 0.9, sizes[-1] * 1.1), xlabel="test samples")
    right.set_xticks([10, 30, 100, 300, 1000], ["10", "30", "100", "300", "1,000"])
    right.minorticks_off()
    right.set_title("The interval of a typical study", fontsize=10)
    for ax in (left, right):
        ax.set(ylim=(0.1, 1.02), yticks=[0.25, 0.5, 0.75, 1])
        ax.axhline(0.5, color=GREY, linewidth=0.8)
    looks: dict[str, Any] = {"true AUC": TRUTH, "covers it": COVERS, "misses it": MISSES}
    legend(left, {name: Line2D([], [], **look) for name, look in looks.items()}, above=True)


def draw_studies(ax: Axes, studies: Array, true_auc: float) -> None:
    """A row of `studies` is an AUC with the low and high ends of its interval."""
    add_line(ax, [0, len(studies) + 1], [true_auc] * 2, TRUTH)
    covers = (studies[:, 1] <= true_auc) & (true_auc <= studies[:, 2])
    for chosen, look in ((covers, COVERS), (~covers, MISSES)):
        places, (auc, low, high) = np.flatnonzero(chosen) + 1, studies[chosen].T
        ends = np.column_stack([low, high, low * np.nan]).ravel()  # a gap lifts the pen
        add_line(ax, np.repeat(places, 3), ends, look, marker="")
        add_line(ax, places, auc, look, linestyle="")


def draw_funnel(ax: Axes, sizes: Array, ends: Array, true_auc: float) -> None:
    outline = np.column_stack([np.r_[sizes, sizes[::-1]], np.r_[ends[:, 0], ends[::-1, 1]]])
    ax.add_artist(Polygon(outline, facecolor=TINTS[0], edgecolor=BLUE, zorder=0))
    add_line(ax, sizes[[0, -1]], [true_auc] * 2, TRUTH)


def draw_size(ax: Axes, size: int, low: float, high: float) -> None:
    add_line(ax, [size, size], [low, high], color=INK, linewidth=3, marker="_", markersize=12)
