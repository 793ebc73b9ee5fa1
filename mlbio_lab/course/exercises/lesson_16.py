"""Your own data."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...core.arrays import Array
from ...core.dataset import Dataset
from ...datasets import heart
from ...evaluation.cross_validation import cross_validate
from ...evaluation.curves import roc
from ...features.imputer import Imputer
from ...features.one_hot import OneHotEncoder
from ...features.pipeline import Pipeline
from ...features.scaling import StandardScaler
from ...models.logistic import LogisticRegression
from ...study.shuffling import ShuffleTest
from ..exercise import Function, Value
from ..method import SCALERS, Method
from ..questions import Question

_CASES = [
    (np.array([1, 1, 0, 1, 0, 1, 0, 0]) == 1, np.array([9.0, 8, 7, 6, 5, 4, 3, 2]), 0.75),
    (
        np.array([0, 1, 0, 0, 1, 1, 0, 0]) == 1,
        np.array([0.2, 0.9, 0.7, 0.1, 0.4, 0.8, 0.3, 0.5]),
        0.7,
    ),
    (np.array([1, 0, 1, 0, 0, 1, 0]) == 1, np.array([7.0, 6, 5, 4, 3, 2, 1]), 0.5),
]


def _meeting(is_positive: Array, scores: Array, specificity: float) -> Array:
    """The thresholds that are specific enough, from the highest down."""
    curve = roc(is_positive, scores)
    return curve.thresholds[1 - curve.fpr >= specificity]


def _for_recall(is_positive: Array, scores: Array, recall: float) -> float:
    curve = roc(is_positive, scores)
    return curve.thresholds[curve.tpr >= recall][0]


def _later_patients() -> Dataset:
    data = heart()
    return replace(data, X=data.X.tail(103), y=data.y.tail(103), samples=data.samples.tail(103))


def _model() -> Pipeline:
    return Pipeline(Imputer(), OneHotEncoder(), StandardScaler(), LogisticRegression())


def _auc(model: Any, X: Any, y: Any) -> float:
    return cross_validate(model, X, y, "disease", folds=5).auc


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
        wrong=[{"sample", "chemotherapy", "age", "CA125"}, {"age"}],
        hint="Which values would say something about a new patient on the day she arrives?",
        solution='not_features = ["sample", "chemotherapy"]',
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
        wrong=[3 / 41, 2 / 37, 1 / 40],
        hint="The real labels count as one more shuffle.",
        solution="p = (1 + 2) / (1 + 39)",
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
        wrong=[
            lambda y, scores, wanted: np.quantile(scores[~y], wanted),
            lambda y, scores, wanted: _meeting(y, scores, 0.75)[-1],
            lambda y, scores, wanted: _meeting(y, scores, 1)[-1],
        ],
        hint="`metrics.roc(is_positive, scores)` has `thresholds`, from high to low, and the `fpr` "
        "of each. The index `[-1]` takes the last of an array.",
        solution="""
            def specific_threshold(is_positive, scores, wanted):
                curve = metrics.roc(is_positive, scores)
                return curve.thresholds[1 - curve.fpr >= wanted][-1]
        """,
        remark="Of all the thresholds that are specific enough, that one finds most positives.",
    ),
    "by_hand": Method(
        _later_patients,
        "auc",
        needs={"Put a scaler in the Pipeline, so that no unit decides the penalty.": SCALERS},
        splits=5,
        at_least=0.75,
        mistakes={
            "Leak: Imputer": lambda X, y: _auc(_model(), Imputer().fit_transform(X), y),
            "Return the AUC": lambda X, y: cross_validate(_model(), X, y, "disease").accuracy,
            "Put a scaler": lambda X, y: _auc(
                Pipeline(Imputer(), OneHotEncoder(), LogisticRegression()), X, y
            ),
        },
        hint="The steps are `Imputer`, `OneHotEncoder`, `StandardScaler` and a classifier, all in "
        "one `Pipeline`.",
        solution="""
            def heart_auc(X, y):
                model = Pipeline(Imputer(), OneHotEncoder(), StandardScaler(), LogisticRegression())
                return cross_validate(model, X, y, positive="disease", folds=5).auc
        """,
        remark="Is that inside the interval which compare gave for the first 200 patients? With "
        "half as many, this figure is the less certain of the two.",
    ),
}

QUESTIONS = {
    "biopsies": Question(
        "Your table has three biopsies from each of 20 patients, and `compare` reports an AUC of "
        "0.98. What do you check first?",
        {
            "Whether a neural network could reach 0.99.": (
                "No. Find out whether 0.98 is real before you try to improve on it."
            ),
            "Whether ten folds would give the same figure as five.": (
                "No. If five folds split up a patient's biopsies, so will ten."
            ),
            "Whether the summary of the data says 20 groups.": (
                "Yes. If nothing in the file says who is who, a test biopsy has its twins in the "
                "training set, and recognising the patient is enough."
            ),
        },
    ),
    "months": Question(
        "All the cases were measured in March and all the controls in June, which the table does "
        "not record. The AUC is 0.95, with p = 0.005 from 199 shuffles. What have you shown?",
        {
            "That the two sets of measurements differ.": (
                "Yes, and no more. Disease and month cannot be told apart in this design. Measure "
                "some of each class together."
            ),
            "That the disease changes the measurements.": (
                "No. A new bottle of reagent would give the same result."
            ),
            "That the month has no effect, since shuffling would have exposed it.": (
                "No. Shuffling breaks the link with the month as well as the link with the disease."
            ),
        },
    ),
}
