"""Building a ROC curve."""

import numpy as np

from ...core.arrays import Array
from ...evaluation.curves import precision_recall, roc
from ..exercise import Function, Value

_SIX = [1, 0, 1, 0, 0, 1], [6, 5, 4, 3, 2, 1]


def _auc(positives: Array, negatives: Array) -> float:
    scores = np.concatenate([positives, negatives])
    return roc(np.arange(len(scores)) < len(positives), scores).auc


EXERCISES = {
    "point": Value(
        [2 / 4, 2 / 3],
        {
            "The right rates, in the wrong order: FPR comes first.": [2 / 3, 2 / 4],
            "A score equal to the threshold is called positive too.": [1 / 4, 1 / 3],
            "You stopped inside the tie. Both samples at 0.6 are called.": [1 / 4, 2 / 3],
            "Divide each count by the size of its own class, not by all seven.": [2 / 7, 2 / 7],
            "Those are the counts. Divide each by the size of its class.": [2, 2],
        },
        tolerance=0.007,
    ),
    "average": Value(
        precision_recall(*_SIX).average_precision,
        {
            "You averaged over all six rows. Only a positive adds recall, so only those count.": (
                precision_recall(*_SIX).precision.mean()
            ),
            "That is the precision of the whole list. Take it at each positive in turn.": 1 / 2,
            "That is the AUC. Average the precisions at the three positives.": roc(*_SIX).auc,
        },
    ),
    "luck": Value(
        roc([1, 1, 0, 0, 0], [5, 4, 3, 2, 1]).p_value,
        {
            "A perfect ranking can come by luck. Count the possible rankings.": 0,
            "Either patient may come first, so 2 of the 20 ordered placings are perfect.": 1 / 20,
            "That is two-sided. Count only the rankings with the patients on top.": 2 / 10,
            "Once one patient is on top, one of the four people left is a patient.": (2 / 5) ** 2,
        },
        remark="With five samples, not even a perfect AUC reaches p = 0.05.",
    ),
    "auc": Function(
        _auc,
        [
            (np.array([0.9, 0.6, 0.4]), np.array([0.8, 0.6, 0.3, 0.1])),
            (np.array([3.0, 1]), np.array([1.0, 1, 0])),
        ],
        {
            "You gave a tied pair nothing. It counts half.": (
                lambda positives, negatives: np.mean(positives[:, None] > negatives)
            ),
            "You gave a tied pair a full win. It counts half.": (
                lambda positives, negatives: np.mean(positives[:, None] >= negatives)
            ),
            "That is 1 - AUC. Count the pairs in which the positive is higher.": (
                lambda positives, negatives: _auc(negatives, positives)
            ),
            "That is the count of pairs won. Divide by the number of pairs.": (
                lambda positives, negatives: (
                    _auc(positives, negatives) * len(positives) * len(negatives)
                )
            ),
        },
    ),
}
