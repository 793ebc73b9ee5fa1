"""One threshold, seen at once in the table, on the histograms and on the curves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .. import plots
from ..core.arrays import Labels
from ..evaluation import curves
from ..plots.curves import draw_operating_point, draw_roc, frame_roc
from ..plots.histograms import draw_threshold
from ..plots.picture import Picture
from ..plots.roc_table import draw_roc_table, fits_table, mark_row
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
        axes = figure.panels(2 + (with_table or precision_recall))
        plots.histograms(y, scores, positive, ax=axes[at], label=label)
        axes[at].set_xlim(control.min - 2 * control.step, control.max + 2 * control.step)
        frame_roc(axes[at + 1])
        draw_roc(axes[at + 1], curve, marker="o" if with_table else None, markersize=4)
        if with_table:
            draw_roc_table(axes[0], curve)
        if precision_recall:
            plots.precision_recall(curves.precision_recall(y, scores, positive), ax=axes[2])
        return axes

    def draw(axes: list[Axes], threshold: float) -> dict[str, Any]:
        threshold = float(f"{threshold:.14g}")  # a slider's 0.85 may be 0.8500000000000001
        point = curve.at(threshold)
        # Beside a thin bar, which the line would hide, and on the side that leaves it called.
        draw_threshold(axes[at], threshold - with_table * control.step / 2)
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
