"""ROC curves and precision-recall curves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.checks import check_kind
from ..evaluation.curves import ROC, PrecisionRecall
from .picture import legend, panel
from .style import GOLD, GREY, INK, add_line, line_style, shorten


def frame_roc(ax: Axes, title: str = "", short: bool = False) -> None:
    """`short` labels are for a small panel."""
    _unit_square(ax, *(("FPR", "TPR") if short else ("false positive rate", "true positive rate")))
    ax.plot([0, 1], [0, 1], color=GREY, linestyle=":", linewidth=1)
    along: dict[str, Any] = {"rotation": 45, "rotation_mode": "anchor", "ha": "center", "va": "top"}
    ax.text(0.63, 0.6, "chance", color=GREY, fontsize=8, **along)
    if title:
        ax.set_title(title, fontsize=10)


def draw_roc(ax: Axes, curve: ROC, **style: Any) -> Any:
    return add_line(ax, curve.fpr, curve.tpr, {"color": INK, "linewidth": 2}, style)


def draw_operating_point(ax: Axes, x: float, y: float) -> None:
    look = {"markerfacecolor": GOLD, "markeredgecolor": INK, "clip_on": False}
    add_line(ax, [x], [y], look, marker="o", markersize=10, zorder=5)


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
        chance = ax.axhline(curve.precision[-1], color=GREY, linestyle=":", linewidth=1)
    legend(ax, entries | {"chance": chance})
    return figure


def _named(curves: Any, kind: type, maker: str) -> dict[Any, Any]:
    named = curves if isinstance(curves, dict) else {"": curves}
    for curve in named.values():
        check_kind("curves", curve, kind, f"metrics.{maker}(y, scores), or a dict of such")
    return named


def _key(name: Any, figure: str) -> str:
    return figure if name == "" else f"{shorten(name, 30)} ({figure})"


def _unit_square(ax: Axes, xlabel: str, ylabel: str) -> None:
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xlabel=xlabel, ylabel=ylabel)
    ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], box_aspect=1)
