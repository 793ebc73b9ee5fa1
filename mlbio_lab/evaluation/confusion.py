"""The confusion matrix, and every figure that comes from its four counts."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Labels
from ..core.checks import check_number, check_order, choose_positive, encode_labels, listing
from ..core.report import Report


def ratio(top: float, bottom: float) -> float:
    """0 out of 0 is undefined, and says so; it is not 0."""
    return top / bottom if bottom else math.nan


@dataclass(frozen=True, repr=False)
class Confusion(Report):
    tp: float
    fn: float
    fp: float
    tn: float

    def __post_init__(self) -> None:
        for name, count in vars(self).items():
            check_number(name, count, 0)

    @property
    def accuracy(self) -> float:
        return ratio(self.tp + self.tn, self.tp + self.fn + self.fp + self.tn)

    @property
    def error_rate(self) -> float:
        return 1 - self.accuracy

    @property
    def precision(self) -> float:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> float:
        return ratio(self.tn, self.tn + self.fp)

    @property
    def npv(self) -> float:
        return ratio(self.tn, self.tn + self.fn)

    @property
    def fpr(self) -> float:
        return ratio(self.fp, self.fp + self.tn)

    @property
    def balanced_accuracy(self) -> float:
        return (self.recall + self.specificity) / 2

    @property
    def f1(self) -> float:
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def mcc(self) -> float:
        tp, fn, fp, tn = map(float, (self.tp, self.fn, self.fp, self.tn))
        return ratio(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    def cost(self, *, tp: float = 0, fn: float = 0, fp: float = 0, tn: float = 0) -> float:
        """The total cost, given the cost of one outcome of each kind."""
        for name, price in {"tp": tp, "fn": fn, "fp": fp, "tn": tn}.items():
            check_number(f"The cost of {name}", price)
        return tp * self.tp + fn * self.fn + fp * self.fp + tn * self.tn

    def at_prevalence(self, prevalence: float, n: float = 10_000) -> Confusion:
        """The counts to expect among n samples of which this share is positive."""
        check_number("prevalence", prevalence, 0, 1)
        check_number("n", n, above=0)
        if math.isnan(self.balanced_accuracy):
            raise ValueError("Recall and specificity must be known: test on both classes.")
        positives, negatives = n * prevalence, n * (1 - prevalence)
        tp, fp = positives * self.recall, negatives * self.fpr
        return Confusion(tp=tp, fn=positives - tp, fp=fp, tn=negatives - fp)

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(
            [[self.tp, self.fn], [self.fp, self.tn]],
            index=["truly positive", "truly negative"],
            columns=["called positive", "called negative"],
        )

    def caption(self) -> str:
        names = ["accuracy", "precision", "recall", "specificity"]
        figures = ", ".join(f"{name} {getattr(self, name):.3f}" for name in names)
        return figures.replace("nan", "undefined")


def confusion(y: Labels, predicted: Labels, positive: Any = None) -> Confusion:
    """Count the four outcomes. Every class but `positive` is negative."""
    check_order(y, predicted)
    true_classes, truth = encode_labels(y)
    called_classes, call = encode_labels(predicted, "predicted", len(truth))
    real, said = true_classes.tolist(), called_classes.tolist()
    classes = list(dict.fromkeys(real + said))
    fractions = any(isinstance(c, float) and c % 1 and c not in real for c in said)
    spellings = {str(c).strip().casefold() for c in real}
    misspelled = any(c not in real and str(c).strip().casefold() in spellings for c in said)
    if fractions or misspelled or (len(classes) > 2 and not set(real) & set(said)):
        raise ValueError(
            f"predicted holds {listing(said, 3)} but y holds {listing(real, 3)}: "
            "give predicted classes, spelled as in y, not scores."
        )
    if len(classes) > 1 or positive is None:  # a test set may well hold negatives alone
        positive = choose_positive(np.array(classes, dtype=object), positive)
    actual = np.array([c == positive for c in real])[truth]
    called = np.array([c == positive for c in said])[call]
    tn, fp, fn, tp = np.bincount(2 * actual + called, minlength=4).tolist()
    return Confusion(tp=tp, fn=fn, fp=fp, tn=tn)
