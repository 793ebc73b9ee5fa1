"""ROC and precision-recall curves: sort the scores, and count at each distinct one."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Labels
from ..core.checks import as_scores, check_number, check_order, positive_mask
from ..core.report import Report
from .confusion import Confusion
from .rank_test import rank_test


def count_down(is_positive: Array, scores: Array) -> tuple[Array, Array, Array]:
    """Each distinct score from the top, with the positives and negatives at or above it."""
    order = np.argsort(-scores)
    scores, is_positive = scores[order], is_positive[order]
    # Tied samples cross the threshold together, so only the last of each tie is a point.
    last = np.flatnonzero(np.append(scores[1:] != scores[:-1], True))
    tp = np.cumsum(is_positive)[last]
    fp = last + 1 - tp  # all the samples so far, less the positives
    return scores[last], tp, fp


@dataclass(frozen=True, repr=False, eq=False)
class ROC(Report):
    """A sample is called positive when its score is at or above the threshold."""

    thresholds: Array  # falling, from infinity, where nothing is called
    tp: Array
    fp: Array

    @property
    def tpr(self) -> Array:
        return self.tp / self.tp[-1]

    @property
    def fpr(self) -> Array:
        return self.fp / self.fp[-1]

    @property
    def prevalence(self) -> float:
        return float(self.tp[-1] / (self.tp[-1] + self.fp[-1]))

    @property
    def auc(self) -> float:
        """The chance that a positive outranks a negative, a tie counting half."""
        width, height = np.diff(self.fp), (self.tp[1:] + self.tp[:-1]) / 2  # of each trapezium
        pairs = self.tp[-1] * self.fp[-1]  # positives x negatives: the area of the whole square
        return float(np.sum(width * height) / pairs)

    @property
    def p_value(self) -> float:
        """The chance of an AUC this high if scores and labels are unrelated (Mann-Whitney).

        One-sided, and for scores that were fixed before these labels were seen. Exact up to about
        140 samples, ties included; beyond that, usually the normal approximation.
        """
        return rank_test(np.diff(self.tp)[::-1], np.diff(self.fp)[::-1])

    def at(self, threshold: float) -> Confusion:
        """The operating point of this threshold."""
        if threshold not in (np.inf, -np.inf):
            check_number("threshold", threshold)
        i = np.count_nonzero(self.thresholds >= threshold) - 1
        tp, fp = int(self.tp[i]), int(self.fp[i])
        return Confusion(tp=tp, fn=int(self.tp[-1]) - tp, fp=fp, tn=int(self.fp[-1]) - fp)

    def table(self) -> pd.DataFrame:
        columns = {"TP": self.tp, "FP": self.fp, "FPR": self.fpr, "TPR": self.tpr}
        return pd.DataFrame({"threshold": self.thresholds} | columns)

    def caption(self) -> str:
        return f"AUC {self.auc:.3f}"


@dataclass(frozen=True, repr=False, eq=False)
class PrecisionRecall(Report):
    thresholds: Array  # falling
    precision: Array
    recall: Array

    @property
    def average_precision(self) -> float:
        """Each threshold's precision, weighted by the recall that it adds."""
        return float(np.diff(self.recall, prepend=0) @ self.precision)

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(vars(self)).rename(columns={"thresholds": "threshold"})

    def caption(self) -> str:
        return f"average precision {self.average_precision:.3f}"


def roc(y: Labels, scores: Any, positive: Any = None) -> ROC:
    """The ROC curve of scores that are high for the positive class."""
    check_order(y, scores)
    is_positive = positive_mask(y, positive)
    thresholds, tp, fp = count_down(is_positive, as_scores(scores, len(is_positive)))
    return ROC(np.append(np.inf, thresholds), np.append(0, tp), np.append(0, fp))


def precision_recall(y: Labels, scores: Any, positive: Any = None) -> PrecisionRecall:
    """The precision-recall curve of scores that are high for the positive class."""
    curve = roc(y, scores, positive)
    tp, fp = curve.tp[1:], curve.fp[1:]
    return PrecisionRecall(curve.thresholds[1:], precision=tp / (tp + fp), recall=tp / tp[-1])
