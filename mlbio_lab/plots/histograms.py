"""The scores of each class, and a threshold across them."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle
from matplotlib.text import Text

from ..core.arrays import Array, Labels
from ..core.checks import as_scores, as_vector, check_order
from ..evaluation.metrics import Confusion
from .keys import key
from .picture import panel
from .plane import marks, two_classes
from .style import COLOURS, GOLD, INK, add_line, plain, shorten

MOST_DOTS = 24  # up to this many samples are drawn one by one
CALLED: dict[str, Any] = {"facecolor": (GOLD, 0.18), "linewidth": 0}


def histograms(
    y: Labels, scores: Any, positive: Any = None, ax: Axes | None = None, label: str = "score"
) -> Any:
    """Each class's scores, positives upwards and negatives downwards.

    Bars are shares of their own class. A handful of samples get a marker each.
    """
    check_order(y, scores)
    values = as_scores(scores, len(as_vector(y, "y")))
    classes, _ = two_classes(y, positive, (len(values), 1))
    figure, ax = panel(ax, f"Histograms of {label}: {classes[1]} above, {classes[0]} below.")
    key(ax, "", _draw_scores(ax, y, values, positive, label))
    return figure


def frame_threshold(ax: Axes, y: Labels, scores: Any, positive: Any, label: str) -> None:
    """The histograms, with room in the corners for `draw_counts`."""
    entries = _draw_scores(ax, y, as_scores(scores), positive, label)
    ax.set_ylim(np.abs(ax.get_ylim()).max() * np.array([-1.15, 1.15]))
    entries |= {"threshold": {"color": INK, "linewidth": 2}, "called positive": Patch(**CALLED)}
    key(ax, "The scores", entries, columns=2)


def draw_threshold(ax: Axes, threshold: float) -> None:
    """A wash over the scores that are called positive, and a line down its edge."""
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    ax.add_artist(Rectangle((threshold, bottom), right - threshold, top - bottom, **CALLED))
    # A score that ties with the threshold is called, so the line stands just to the left of it.
    edge = threshold - 2 * (right - left) / ax.bbox.width
    add_line(ax, [edge] * 2, [bottom, top], color=INK, linewidth=1.5)


def draw_counts(ax: Axes, counts: Confusion) -> None:
    """The axis and the threshold cut the panel into the four cells of the confusion matrix."""
    corners = {"FN": (0, 1), "TP": (1, 1), "TN": (0, 0), "FP": (1, 0)}
    for name, (right, top) in corners.items():
        words = f"{name} {getattr(counts, name.lower()):,}"
        text = Text(0.02 + 0.96 * right, 0.015 + 0.97 * top, words, transform=ax.transAxes)
        text.set(ha=("left", "right")[right], va=("bottom", "top")[top], weight="bold", zorder=6)
        text.set(color=COLOURS[top], bbox={"facecolor": "white", "linewidth": 0, "pad": 1.5})
        ax.add_artist(text)


def _draw_scores(ax: Axes, y: Labels, values: Array, positive: Any, label: str) -> dict[str, Any]:
    classes, codes = two_classes(y, positive, (len(values), 1))
    drawn = (_dots if len(values) <= MOST_DOTS else _bars)(ax, values, codes)
    ax.axhline(0, color=INK, linewidth=0.8)
    ax.set_xlabel(plain(label, 44))
    # The space keeps two names apart if shortening has made them alike.
    return {f"truly {shorten(classes[c], 16)}" + " " * c: drawn[c] for c in (1, 0)}


def _dots(ax: Axes, values: Array, codes: Array) -> list[Any]:
    """Samples with equal scores are stacked."""
    drawn, tallest = [], 3
    for c in (0, 1):
        x = np.sort(values[codes == c])
        height = np.arange(len(x)) - np.searchsorted(x, x) + 1
        drawn += ax.plot(x, height * (2 * c - 1), **marks(c, markersize=10 + c))
        tallest = max(tallest, height.max())
    ax.set(ylim=(-tallest - 0.5, tallest + 0.5), yticks=[], ylabel="a marker for each sample")
    return drawn


def _bars(ax: Axes, values: Array, codes: Array) -> list[Any]:
    edges, distinct = np.histogram_bin_edges(values, 30), np.unique(values)
    if 1 < len(distinct) <= 12:  # a bar exactly at each, as wide as its neighbours allow
        half = min(np.diff(distinct).min() / 3, np.ptp(distinct) / 40)
        edges = np.column_stack([distinct - half, distinct + half]).ravel()
    drawn = []
    for c in (0, 1):
        share = np.histogram(values[codes == c], edges)[0] / np.sum(codes == c)
        drawn.append(ax.stairs(share * (2 * c - 1), edges, fill=True, color=COLOURS[c]))
    ax.yaxis.set_major_formatter(lambda share, _: f"{abs(share):.0%}")
    ax.set_ylabel("share of its class")
    return drawn
