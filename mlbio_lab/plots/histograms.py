"""The scores of each class, and a threshold across them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..core.arrays import Array, Labels
from ..core.checks import as_scores, as_vector, check_order
from .picture import legend, panel
from .plane import two_classes
from .style import COLOURS, GOLD, INK, add_line, plain


def histograms(
    y: Labels, scores: Any, positive: Any = None, ax: Axes | None = None, label: str = "score"
) -> Any:
    """Each class's scores as shares of that class, positives upwards and negatives downwards."""
    check_order(y, scores)
    values: Array = as_scores(scores, len(as_vector(y, "y")))
    classes, codes = two_classes(y, positive, (len(values), 1))
    figure, ax = panel(ax, f"Histograms of {label}: {classes[1]} above, {classes[0]} below.")
    edges = np.histogram_bin_edges(values, 30)
    distinct = np.unique(values)
    if 1 < len(distinct) <= 12:  # a thin bar exactly at each, so that a threshold never splits one
        half = min(np.diff(distinct).min() / 3, np.ptp(distinct) / 60)
        edges = np.column_stack([distinct - half, distinct + half]).ravel()
    entries = {}
    for c in (1, 0):
        share = np.histogram(values[codes == c], edges)[0] / np.sum(codes == c)
        key = f"{'↓↑'[c]} {classes[c]}"
        entries[key] = ax.stairs(share * (2 * c - 1), edges, fill=True, color=COLOURS[c])
    ax.axhline(0, color=INK, linewidth=0.8)
    ax.yaxis.set_major_formatter(lambda share, _: f"{abs(share):.0%}")
    ax.set(xlabel=plain(label), ylabel="share of class")
    legend(ax, entries, above=True, most=24, handlelength=0.7)
    return figure


def draw_threshold(ax: Axes, threshold: float) -> None:
    """A line across the histograms, with a wash over the scores that are called positive."""
    (_, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    called = Rectangle((threshold, bottom), right - threshold, top - bottom)
    ax.add_artist(called).set(facecolor=GOLD, alpha=0.18, linewidth=0)
    add_line(ax, [threshold] * 2, [bottom, top], color=INK, linewidth=2)
