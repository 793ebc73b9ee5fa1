"""Your own data."""

import numpy as np

from ...core.arrays import Array
from ...evaluation.curves import roc
from ...study.shuffling import ShuffleTest
from ..exercise import Function, Value

_CASES = [
    (np.array([1, 1, 0, 1, 0, 1, 0, 0]) == 1, np.array([9.0, 8, 7, 6, 5, 4, 3, 2]), 0.75),
    (
        np.array([0, 1, 0, 0, 1, 1, 0, 0]) == 1,
        np.array([0.2, 0.9, 0.7, 0.1, 0.4, 0.8, 0.3, 0.5]),
        0.7,
    ),
]


def _meeting(is_positive: Array, scores: Array, specificity: float) -> Array:
    """The thresholds that are specific enough, from the highest down."""
    curve = roc(is_positive, scores)
    return curve.thresholds[1 - curve.fpr >= specificity]


def _for_recall(is_positive: Array, scores: Array, recall: float) -> float:
    curve = roc(is_positive, scores)
    return curve.thresholds[curve.tpr >= recall][0]


EXERCISES = {
    "columns": Value(
        {"sample", "chemotherapy"},
        {
            "The sample's name is not biology either, and may follow the order of collection.": {
                "chemotherapy"
            },
            "One more: which of these is only decided once the diagnosis is known?": {"sample"},
            "Age is known before the diagnosis, so it is a fair feature.": {
                "sample",
                "chemotherapy",
                "age",
            },
            "The scan is done before the diagnosis, so its score is a fair feature.": {
                "sample",
                "chemotherapy",
                "ultrasound score",
            },
            "CA125 is measured before the diagnosis: it is what you set out to test.": {
                "sample",
                "chemotherapy",
                "CA125",
            },
        },
        remark="read_table would catch the name. Only you can know about the chemotherapy.",
    ),
    "p_value": Value(
        ShuffleTest(0.8, np.repeat([0.85, 0.5], [2, 37])).p_value,
        {
            "Count the real labels as one more shuffle, above the line and below it.": 2 / 39,
            "The real labels also count in the total: divide by 40.": 3 / 39,
            "The real labels do as well as themselves: add 1 to the count too.": 2 / 40,
            "Count the shuffles that did at least as well, not those that did worse.": 38 / 40,
        },
        tolerance=0.0006,
    ),
    "threshold": Function(
        lambda y, scores, wanted: _meeting(y, scores, wanted)[-1],
        _CASES,
        {
            "That is the highest such threshold, where nothing is called. Take the lowest.": (
                lambda y, scores, wanted: _meeting(y, scores, wanted)[0]
            ),
            "A specificity equal to the one wanted is enough: use >=, not >.": (
                lambda y, scores, wanted: _meeting(y, scores, wanted + 1e-9)[-1]
            ),
            "That meets a target for recall. Specificity is 1 - fpr.": _for_recall,
            "fpr is the share of negatives called wrongly; specificity is 1 - fpr.": (
                lambda y, scores, wanted: _meeting(y, scores, 1 - wanted)[-1]
            ),
        },
        remark="Of all the thresholds that are specific enough, that one finds most positives.",
    ),
}
