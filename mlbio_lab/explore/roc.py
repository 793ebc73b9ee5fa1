"""One threshold, seen at once in the table, on the histograms and on the curves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .. import plots
from ..core.arrays import Labels
from ..evaluation import curves
from ..plots.curves import draw_operating_point, draw_roc, frame_roc
from ..plots.histograms import draw_counts, draw_threshold, frame_threshold
from ..plots.keys import CHANCE, CURVE, HERE, key
from ..plots.picture import Picture
from ..plots.roc_table import draw_roc_table, fits_table, mark_row
from ..plots.style import line_style
from .engine.controls import score_slider, snap
from .engine.explorer import Explorer
from .engine.pointer import Pointer

TEN_LABELS = ["positive" if sign == "+" else "negative" for sign in "++---+-+-+"]
TEN_SCORES = [0.95, 0.93, 0.87, 0.85, 0.85, 0.85, 0.76, 0.53, 0.43, 0.25]


def roc(
    y: Labels = None,
    scores: Any = None,
    positive: Any = None,
    *,
    precision_recall: bool = False,
    label: str = "score",
    **first: Any,
) -> Explorer:
    """Control: threshold, which can also be dragged on the histograms. Nothing is refitted."""
    if y is None and scores is None:
        y, scores, positive = TEN_LABELS, TEN_SCORES, "positive"
    curve = curves.roc(y, scores, positive)
    y, scores = np.array(y), np.array(scores)  # copies: the caller may change its own
    with_table = fits_table(curve) and not precision_recall
    control = score_slider(curve.thresholds[1:])
    at = int(with_table)  # the histograms' panel; the ROC curve's comes next

    def frame(figure: Picture) -> list[Axes]:
        widths = [1, 1.25, 1.1] if with_table else [1.2, 1, 1] if precision_recall else [1.6, 1]
        axes = figure.panels(len(widths), width_ratios=widths)
        frame_threshold(axes[at], y, scores, positive, label)
        axes[at].set_xlim(control.min - 3 * control.step, control.max + 3 * control.step)
        frame_roc(axes[at + 1])
        axes[at + 1].set_box_aspect(None)  # the panel beside it sets the height
        axes[at + 1].texts[0].remove()  # the key names the diagonal
        draw_roc(axes[at + 1], curve, marker="o" if with_table else None, markersize=4)
        entries = {"all thresholds": CURVE, "this one": HERE, "chance": CHANCE}
        key(axes[at + 1], "The ROC curve", entries, columns=2)
        if with_table:
            draw_roc_table(axes[0], curve)
        if precision_recall:
            _frame_precision(axes[2], curves.precision_recall(y, scores, positive))
        return axes

    def draw(axes: list[Axes], threshold: float) -> dict[str, Any]:
        threshold = float(f"{threshold:.14g}")  # a slider's 0.85 may be 0.8500000000000001
        point = curve.at(threshold)
        draw_threshold(axes[at], threshold)
        draw_counts(axes[at], point)
        draw_operating_point(axes[at + 1], point.fpr, point.recall)
        if with_table:
            mark_row(axes[0], int(np.sum(curve.thresholds >= threshold)) - 1)
        if precision_recall:
            draw_operating_point(axes[2], point.recall, point.precision)
        rates = {"tpr": point.recall, "fpr": point.fpr, "precision": point.precision}
        return vars(point) | rates | {"auc": curve.auc}

    def pointer(event: Pointer) -> dict[str, Any] | None:
        return {"threshold": snap(control, event.xy[0])} if event.panel == at else None

    return Explorer(
        {"threshold": control},
        frame=frame,
        draw=[draw],
        pointer=pointer,
        first=first,
        alt="Histograms of the scores with a threshold, and its point on the ROC curve.",
    )


def _frame_precision(ax: Axes, curve: curves.PrecisionRecall) -> None:
    plots.precision_recall(curve, ax=ax)
    ax.set_box_aspect(None)
    if (peak := curve.precision.max()) < 0.5:  # or the curve would lie along the floor
        ax.set_ylim(-0.04 * peak, 1.2 * peak)
        ax.yaxis.set_major_locator(MaxNLocator(4))
    entries = {"all thresholds": line_style(0), "this one": HERE, "chance": CHANCE}
    key(ax, "Precision and recall", entries, columns=2)
