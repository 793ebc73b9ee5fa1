"""ROC curves, precision-recall curves, and the scores that they come from."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..core.arrays import Array, Labels
from ..core.checks import as_scores, as_vector, check_kind, check_order
from ..evaluation.curves import ROC, PrecisionRecall
from .picture import legend, panel
from .plane import two_classes
from .style import COLOURS, GOLD, GREY, INK, add_line, line_style, plain


def frame_roc(ax: Axes, title: str = "") -> None:
    _unit_square(ax, "false positive rate", "true positive rate")
    ax.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1)
    if title:
        ax.set_title(title, fontsize=10)


def draw_roc(ax: Axes, curve: ROC, **style: Any) -> Any:
    return add_line(ax, curve.fpr, curve.tpr, {"color": INK, "linewidth": 2}, style)


def draw_operating_point(ax: Axes, x: float, y: float) -> None:
    look = {"markerfacecolor": GOLD, "markeredgecolor": INK, "clip_on": False}
    add_line(ax, [x], [y], look, marker="o", markersize=10, zorder=5)


def draw_threshold(ax: Axes, threshold: float) -> None:
    """A line across the histograms, with a wash over the scores that are called positive."""
    (_, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    called = Rectangle((threshold, bottom), right - threshold, top - bottom)
    ax.add_artist(called).set(facecolor=GOLD, alpha=0.18, linewidth=0)
    add_line(ax, [threshold] * 2, [bottom, top], color=INK, linewidth=2)


def roc(curves: ROC | dict[Any, ROC], ax: Axes | None = None) -> Any:
    """One result of `metrics.roc`, or a dict from name to result."""
    named = _named(curves, ROC, "roc")
    figure, ax = panel(ax, "ROC: true against false positive rate, over all thresholds.")
    frame_roc(ax)
    entries = {
        _key(name, f"AUC {curve.auc:.3f}"): draw_roc(ax, curve, **line_style(i))
        for i, (name, curve) in enumerate(named.items())
    }
    legend(ax, entries, loc="lower right")
    return figure


def precision_recall(
    curves: PrecisionRecall | dict[Any, PrecisionRecall], ax: Axes | None = None
) -> Any:
    """One result of `metrics.precision_recall`, or a dict of them. The dotted line is chance."""
    named = _named(curves, PrecisionRecall, "precision_recall")
    figure, ax = panel(ax, "Precision against recall, over all thresholds.")
    _unit_square(ax, "recall", "precision")
    entries = {}
    for i, (name, curve) in enumerate(named.items()):
        # Steps, not slopes: their area is the average precision.
        x, y = np.append(0, curve.recall), np.append(curve.precision[0], curve.precision)
        label = _key(name, f"AP {curve.average_precision:.3f}")
        (entries[label],) = ax.step(x, y, where="pre", **line_style(i))
        ax.axhline(curve.precision[-1], color=GREY, linestyle=":", linewidth=1)
    legend(ax, entries)
    return figure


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


def _named(curves: Any, kind: type, maker: str) -> dict[Any, Any]:
    named = curves if isinstance(curves, dict) else {"": curves}
    for curve in named.values():
        check_kind("curves", curve, kind, f"metrics.{maker}(y, scores), or a dict of such")
    return named


def _key(name: Any, figure: str) -> str:
    return figure if name == "" else f"{name} ({figure})"


def _unit_square(ax: Axes, xlabel: str, ylabel: str) -> None:
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel=xlabel, ylabel=ylabel)
    ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], box_aspect=1)
