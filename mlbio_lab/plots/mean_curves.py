"""ROC and precision-recall curves averaged over folds, whose scores must not be pooled."""

from typing import Any

import numpy as np

from ..core.arrays import Array
from ..evaluation.curves import ROC
from .curves import frame_roc
from .picture import picture
from .style import line_style, plain

PLACES = (np.arange(500) + 0.5) / 500


def mean_curves(curves: dict[Any, list[tuple[ROC, float]]]) -> Any:
    """For each name, the weighted mean height of its curves. The areas are the mean AUC and AP."""
    figure, (left, right) = picture("ROC and precision-recall curves, averaged over the folds.", 2)
    frame_roc(left)
    right.set(xlim=left.get_xlim(), ylim=left.get_ylim(), xlabel="recall", ylabel="precision")
    right.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], box_aspect=1)
    lines = []
    for i, weighted in enumerate(curves.values()):
        folds, weights = zip(*weighted)
        tpr = np.average([np.interp(PLACES, c.fpr, c.tpr) for c in folds], 0, weights)
        lines += left.plot(np.r_[0, PLACES, 1], np.r_[0, tpr, 1], **line_style(i))
        right.plot(PLACES, np.average([_precision(c) for c in folds], 0, weights), **line_style(i))
    names = [plain(name) for name in curves]
    figure.legend(lines, names, loc="outside upper center", ncols=4, fontsize=9, frameon=False)
    return figure


def _precision(curve: ROC) -> Array:
    """At the first threshold that reaches each recall."""
    first = np.searchsorted(curve.tpr, PLACES)
    return curve.tp[first] / (curve.tp[first] + curve.fp[first])
