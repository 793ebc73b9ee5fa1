"""Building a ROC curve."""

from functools import partial

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...datasets import yeast_expression
from ...evaluation.cross_validation import cross_validate
from ...evaluation.curves import precision_recall, roc
from ...evaluation.scores import positive_scores
from ...models.logistic import LogisticRegression
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question

_SIX = [1, 0, 1, 0, 0, 1], [6, 5, 4, 3, 2, 1]


def _auc(positives: Array, negatives: Array) -> float:
    scores = np.concatenate([positives, negatives])
    return roc(np.arange(len(scores)) < len(positives), scores).auc


def _held_out(X: Table, y: Labels, positive: str = "ribosome") -> Array:
    return cross_validate(LogisticRegression(), X, y, positive, folds=5).scores


def _on_training(X: Table, y: Labels) -> float:
    scores = positive_scores(LogisticRegression().fit(X, y), X, "ribosome")
    return precision_recall(y, scores, "ribosome").average_precision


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
        wrong=[[2 / 4, 1 / 3], [2 / 4, 2 / 4], [2 / 3, 2 / 3], [1 / 4, 1]],
        hint="Both samples at 0.6 are called. There are four negatives and three positives in all.",
        solution="point = [2 / 4, 2 / 3]",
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
        wrong=[(1 + 2 / 3 + 1 / 2) / 6, (1 + 1 / 3 + 1 / 6) / 3, (1 / 3 + 2 / 3 + 1) / 3, 0.7],
        hint="Stop at each positive, and note the share of positives in the list so far. Average "
        "the three shares.",
        solution="average = (1 / 1 + 2 / 3 + 3 / 6) / 3",
    ),
    "luck": Value(
        roc([1, 1, 0, 0, 0], [5, 4, 3, 2, 1]).p_value,
        {
            "A perfect ranking can come by luck. Count the possible rankings.": 0,
            "Either patient may come first, so 2 of the 20 ordered placings are perfect.": 1 / 20,
            "That is two-sided. Count only the rankings with the patients on top.": 2 / 10,
            "Once one patient is on top, one of the four people left is a patient.": (2 / 5) ** 2,
        },
        wrong=[1 / 120, 1 / 32, 2 / 5, 1 / 12, 2 / 25],
        hint="In how many ways can two patients be placed among five ranks? How many of those are "
        "perfect?",
        solution="p_value = 1 / 10  # one of the 5 * 4 / 2 ways to choose two ranks",
        remark="With five samples, not even a perfect AUC reaches p = 0.05.",
    ),
    "auc": Function(
        _auc,
        [
            (np.array([0.9, 0.6, 0.4]), np.array([0.8, 0.6, 0.3, 0.1])),
            (np.array([3.0, 1]), np.array([1.0, 1, 0])),
            (np.array([2.0, 5, 1]), np.array([4.0, 2, 6])),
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
        wrong=[
            lambda positives, negatives: np.mean(positives > negatives.mean()),
            lambda positives, negatives: np.mean(positives > negatives.max()),
            lambda positives, negatives: np.mean([s > z for s, z in zip(positives, negatives)]),
            lambda positives, negatives: max(
                _auc(positives, negatives), _auc(negatives, positives)
            ),
        ],
        hint="For one positive's score `s`, `(s > negatives).mean()` is the share of negatives "
        "that it beats. Add half the share that it ties with, and average over the positives.",
        solution="""
            def pair_auc(positives, negatives):
                shares = [(s > negatives).mean() + (s == negatives).mean() / 2 for s in positives]
                return np.mean(shares)
        """,
    ),
    "ribosome": Method(
        partial(yeast_expression, positive="ribosome"),
        "average_precision",
        splits=5,
        at_least=0.15,
        mistakes={
            "training data": _on_training,
            "that is the AUC": lambda X, y: roc(y, _held_out(X, y), "ribosome").auc,
            "treats 'other' as the positive": lambda X, y: (
                precision_recall(y, _held_out(X, y, "other"), "other").average_precision
            ),
        },
        hint='`cross_validate(model, X, y, positive="ribosome").scores` gives a held-out score '
        "for each gene. Hand those to `metrics.precision_recall`.",
        solution="""
            def ribosome_precision(X, y):
                model = Pipeline(StandardScaler(), KNN(k=15))
                scores = cross_validate(model, X, y, positive="ribosome").scores
                return metrics.precision_recall(y, scores, "ribosome").average_precision
        """,
        remark="A random ranking gets about the prevalence, 96 / 4,381 = 0.022. How many times "
        "better is yours?",
    ),
}

QUESTIONS = {
    "area": Question(
        "A model has an AUC of 0.9. What follows?",
        {
            "It calls 90% of the samples correctly at its best threshold.": (
                "No. Accuracy depends on a threshold and on prevalence, and the AUC on neither."
            ),
            "About 90% of its positive calls are right.": (
                "No. That is precision, which for the yeast genes stayed far lower despite a "
                "higher AUC."
            ),
            "A positive outranks a negative in 90% of pairs.": (
                "Yes, counting ties as half. It is a statement about order, and nothing more."
            ),
        },
    ),
    "negatives": Question(
        "You add ten times as many negatives to the test set, of the same kind as before. What "
        "happens?",
        {
            "The AUC holds, and average precision falls.": (
                "Yes. FPR is a share of the negatives, so it stays put. The number of false "
                "alarms at each threshold grows, and precision falls."
            ),
            "The AUC and average precision both fall.": (
                "No. A random negative is as easy to outrank as it was, however many there are."
            ),
            "Both hold, since the model is the same.": (
                "No. The model is the same, but precision also depends on the mix of samples."
            ),
        },
    ),
}
