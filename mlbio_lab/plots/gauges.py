"""What stands beside a classifier's regions: the four counts, and accuracy along a slider."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from ..core.arrays import Array
from .lettering import write
from .style import GOLD, GREEN, GREY, INK, add_line

COUNTS = {
    "tp": "true positives",
    "fn": "false negatives",
    "fp": "false positives",
    "tn": "true negatives",
}
TRAINING: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 1.5}
HELD_OUT: dict[str, Any] = {"color": GREEN, "linewidth": 2}
PRESENT: dict[str, Any] = {"marker": "o", "markerfacecolor": GOLD, "markeredgecolor": INK}


def frame_counts(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    add_line(ax, [0.21], [0.87], PRESENT, markersize=7)
    write(ax, (0.31, 0.5), "\n".join(["this threshold:", *COUNTS.values()]), align=0)


def draw_counts(ax: Axes, counts: dict[str, int]) -> None:
    write(ax, (0.27, 0.5), "\n".join(["", *(f"{counts[name]:,}" for name in COUNTS)]), align=1)


def frame_sweep(ax: Axes, values: Sequence[float], log: bool) -> None:
    """The accuracies are not known yet, so `scale_sweeps` sets and labels the vertical scale."""
    low, high = min(values), max(values)
    ax.set(xscale="log" if log else "linear", yticks=[])
    ax.minorticks_off()
    if high > low:
        ax.set_xlim(low, high)
    if log:
        powers = np.arange(np.ceil(np.log10(low) - 1e-9), np.log10(high) + 1e-9)
        ticks = 10 ** powers[:: 1 + int(40 * len(powers) / (ax.bbox.width + 30))]
        ax.set_xticks(ticks, ["10⁴" if tick == 1e4 else f"{tick:g}" for tick in ticks])
    else:
        ax.xaxis.set_major_locator(MaxNLocator(4, integer=isinstance(low, int)))


def sweep_key(ax: Axes, held_out: str) -> None:
    ax.set_ylabel("accuracy", labelpad=24)
    lines = [Line2D([], [], **TRAINING), Line2D([], [], **HELD_OUT)]
    place: dict[str, Any] = {"loc": "lower left", "bbox_to_anchor": (0, 1.02), "borderaxespad": 0}
    spacing: dict[str, Any] = {"borderpad": 0, "columnspacing": 0.8, "handletextpad": 0.4}
    wide = ax.figure.bbox.x1 - ax.bbox.x0 > 290
    ax.legend(
        lines, ["training", held_out], ncols=1 + wide, frameon=False, fontsize=8, **place, **spacing
    )


def scale_sweeps(axes: Sequence[Axes], lowest: float) -> None:
    """From just under the lowest accuracy up to 1."""
    floor = max(np.floor(lowest * 20 - 1e-9) / 20, 0)
    for ax in axes:
        ax.set_ylim(floor, 1 + 0.05 * (1 - floor))
    twentieths = round(20 * (1 - floor))
    stride = next(n for n in (1, 2, 4, 5, 10, 20) if axes[0].bbox.height * n / twentieths > 40)
    for level in 1 - np.arange(0, twentieths + 1, min(stride, twentieths)) / 20:
        up = (level - floor) / (1 - floor) / 1.05
        write(axes[0], (-0.03, up), f"{level:.2f}", 8, align=1)


def label_sweep(ax: Axes, words: str) -> None:
    write(ax, (0.5, -37 / ax.bbox.height), words, 8.5 if ax.bbox.width < 180 else 10)


def draw_sweep(ax: Axes, values: Sequence[float], accuracies: Array, faded: bool) -> None:
    """`accuracies` has a row for each value: training, then held-out."""
    for column, look in zip(accuracies.T, (TRAINING, HELD_OUT)):
        add_line(ax, values, column, look, alpha=0.25 if faded else 1)


def draw_present(ax: Axes, value: float, accuracies: Sequence[float]) -> None:
    """A line from floor to ceiling, with a dot at each accuracy."""
    heights = [ax.get_ylim()[0], *accuracies, ax.get_ylim()[1]]
    look = {"color": GOLD, "markersize": 5, "markevery": slice(1, -1), "clip_on": False}
    add_line(ax, [value] * len(heights), heights, PRESENT, look)
