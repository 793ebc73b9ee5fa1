"""Measuring a classifier."""

import numpy as np

from ...core.arrays import Array
from ...evaluation.confusion import Confusion, confusion
from ..exercise import Function, Value

_VARIANTS = Confusion(tp=30, fn=10, fp=20, tn=940)
_TEST = Confusion(tp=90, fn=10, fp=5, tn=95)
_IS_POSITIVE = np.array([True, False, True, True, False, False, True, False])
_SCORES = np.array([0.9, 0.8, 0.6, 0.4, 0.4, 0.3, 0.2, 0.1])


def _cost(is_positive: Array, scores: Array, threshold: float, miss_cost: float) -> float:
    return confusion(is_positive, scores >= threshold).cost(fn=miss_cost, fp=1)


EXERCISES = {
    "recall": Value(
        _VARIANTS.recall,
        {
            "That is the precision. Recall divides by all the truly harmful variants.": (
                _VARIANTS.precision
            ),
            "That is the accuracy. Recall looks at the harmful variants only.": _VARIANTS.accuracy,
            "That is the specificity, the share of harmless variants cleared.": (
                _VARIANTS.specificity
            ),
            "That is the share missed. Recall is the share found.": 1 - _VARIANTS.recall,
        },
    ),
    "precision": Value(
        _TEST.at_prevalence(0.02).precision,
        {
            "That is the recall: the share of the ill who test positive, not the reverse.": 0.9,
            "That would hold if half the people were ill. Only 2 in 100 are.": _TEST.precision,
            "That divides true alarms by false ones. Divide by all the alarms.": 180 / 490,
            "Divide the true alarms by all the alarms. Only 5% of the well raise one.": 0.018,
            "That is the share of alarms that are false.": 490 / 670,
        },
        remark="Nearly three alarms in four are false, from a test that sounds excellent.",
    ),
    "threshold": Value(
        1 / 5,
        {
            "Dear misses should lower the threshold. The false alarm's cost goes on top.": 4 / 5,
            "1 to 4 is the odds. As a probability, divide by the sum of the two costs.": 1 / 4,
            "0.5 is right only when both errors cost the same.": 1 / 2,
        },
    ),
    "cost": Function(
        _cost,
        [(_IS_POSITIVE, _SCORES, t, miss) for t, miss in [(0.4, 10), (0.7, 5), (0.15, 3)]],
        {
            "A score equal to the threshold is called positive: use >=, not >.": (
                lambda y, scores, t, miss: _cost(y, scores, np.nextafter(t, 1), miss)
            ),
            "The prices are swapped. A miss is a positive that was not called.": (
                lambda y, scores, t, miss: confusion(y, scores >= t).cost(fn=1, fp=miss)
            ),
            "That counts the errors. Multiply the misses by miss_cost.": (
                lambda y, scores, t, miss: _cost(y, scores, t, 1)
            ),
            "That is the cost of a sample on average. Give the total: sum, not mean.": (
                lambda y, scores, t, miss: _cost(y, scores, t, miss) / len(y)
            ),
        },
        remark="Try it at every distinct score, and you have the cheapest threshold.",
    ),
}
