"""The measures of a classifier, gathered under one name: `from mlbio_lab import metrics`."""

from .calibration import Calibration, calibration, risk
from .confusion import Confusion, confusion
from .confusion_matrix import confusion_matrix
from .costs import cheapest_threshold
from .curves import ROC, PrecisionRecall, precision_recall, roc
from .interval import auc_interval

__all__ = [
    "ROC",
    "Calibration",
    "Confusion",
    "PrecisionRecall",
    "auc_interval",
    "calibration",
    "cheapest_threshold",
    "confusion",
    "confusion_matrix",
    "precision_recall",
    "risk",
    "roc",
]
