"""Measuring a classifier."""

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...datasets import heart
from ...evaluation.confusion import Confusion, confusion
from ...evaluation.cross_validation import cross_validate
from ...models.naive_bayes import NaiveBayes
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question

_VARIANTS = Confusion(tp=30, fn=10, fp=20, tn=940)
_TEST = Confusion(tp=90, fn=10, fp=5, tn=95)
_IS_POSITIVE = np.array([True, False, True, True, False, False, True, False])
_SCORES = np.array([0.9, 0.8, 0.6, 0.4, 0.4, 0.3, 0.2, 0.1])


def _cost(is_positive: Array, scores: Array, threshold: float, miss_cost: float) -> float:
    return confusion(is_positive, scores >= threshold).cost(fn=miss_cost, fp=1)


def _held_out(X: Table, y: Labels, positive: str = "disease") -> Confusion:
    return confusion(y, cross_validate(NaiveBayes(), X, y, positive).predictions, positive)


def _training_recall(X: Table, y: Labels) -> float:
    return confusion(y, NaiveBayes().fit(X, y).predict(X), "disease").recall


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
        wrong=[0.7, _VARIANTS.f1, 30 / 60, 30 / 1000],
        hint="How many harmful variants are there altogether, found or not?",
        solution="recall = 30 / (30 + 10)",
    ),
    "precision": Value(
        _TEST.at_prevalence(0.02).precision,
        {
            "That is the recall: the share of the ill who test positive, not the reverse.": 0.9,
            "That would hold if half the people were ill. Only 2 in 100 are.": _TEST.precision,
            "That divides true alarms by false ones. Divide by all the alarms.": 180 / 490,
            "Divide the true alarms by all the alarms. Only 5% of the well raise one.": 0.018,
            "That is the share of alarms that are false.": 490 / 670,
            "Only the 9,800 in 10,000 who are well can raise a false alarm.": 180 / (180 + 500),
        },
        wrong=[200 / (200 + 490), 200 / (200 + 500), 190 / (190 + 980)],
        hint="Imagine 10,000 people. Count the true alarms among the ill, and the false alarms "
        "among the rest.",
        solution="""
            true_alarms, false_alarms = 200 * 0.90, 9_800 * 0.05
            share = true_alarms / (true_alarms + false_alarms)
        """,
        remark="Nearly three alarms in four are false, from a test that sounds excellent.",
    ),
    "threshold": Value(
        1 / 5,
        {
            "Dear misses should lower the threshold. The false alarm's cost goes on top.": 4 / 5,
            "1 to 4 is the odds. As a probability, divide by the sum of the two costs.": 1 / 4,
            "0.5 is right only when both errors cost the same.": 1 / 2,
        },
        wrong=[1 / 8, 3 / 4, 0.4],
        hint="At a probability s, staying silent costs 4s on average and sounding the alarm costs "
        "1 − s. Set them equal.",
        solution="alarm_from = 1 / (1 + 4)",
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
        wrong=[
            lambda y, scores, t, miss: _cost(y, scores, 0.5, miss),
            lambda y, scores, t, miss: _cost(y, scores, t, 10),
            lambda y, scores, t, miss: miss * (y & (scores < t)).sum(),
            lambda y, scores, t, miss: miss * (y & (scores < t)).sum() + (scores >= t).sum(),
        ],
        hint="Make a mask `called`. A miss is positive and not called: `is_positive & ~called`.",
        solution="""
            def total_cost(is_positive, scores, threshold, miss_cost):
                called = scores >= threshold
                misses = (is_positive & ~called).sum()
                false_alarms = (~is_positive & called).sum()
                return miss_cost * misses + false_alarms
        """,
        remark="Try it at every distinct score, and you have the cheapest threshold.",
    ),
    "heart": Method(
        heart,
        "recall",
        splits=5,
        at_least=0.6,
        mistakes={
            "training data": _training_recall,
            "'healthy' as the positive": lambda X, y: _held_out(X, y, "healthy").recall,
            "that is the precision": lambda X, y: _held_out(X, y).precision,
        },
        hint="`cross_validate` gives held-out `predictions`. Hand them to `metrics.confusion`, "
        "and name the positive class.",
        solution="""
            def heart_recall(X, y):
                result = cross_validate(bayes, X, y, positive="disease")
                return metrics.confusion(y, result.predictions, positive="disease").recall
        """,
        remark="Of the 139 patients with disease, how many would this model send home?",
    ),
}

QUESTIONS = {
    "town": Question(
        "A test developed on 100 patients and 100 controls is used to screen a whole town. Which "
        "figure should you expect to fall most?",
        {
            "Recall.": (
                "No. It is measured among the ill alone. It changes only if the town's cases are "
                "of a different kind, milder for instance."
            ),
            "Negative predictive value.": (
                "No, it rises. When nearly everybody is well, a negative call is nearly always "
                "right."
            ),
            "Precision.": (
                "Yes. The same false positive rate now acts on a vast number of healthy people, "
                "and their false alarms swamp the true ones."
            ),
        },
    ),
    "lowering": Question(
        "You lower the threshold, and test on the same samples. What is certain?",
        {
            "Precision does not rise.": (
                "No. It usually falls, but it rises if the newly called samples are positives."
            ),
            "Recall does not fall.": (
                "Yes. Every sample that was called positive still is, so TP can only grow."
            ),
            "Accuracy stays the same.": (
                "No. Each new true positive raises it, and each new false alarm lowers it."
            ),
        },
    ),
}
