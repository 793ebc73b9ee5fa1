"""The curse of dimensionality."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...core.dataset import Dataset
from ...datasets import alzheimer, with_noise_features
from ...evaluation.cross_validation import cross_validate
from ...evaluation.dimensions import edge_length, nearest_and_farthest
from ...features.pipeline import Pipeline
from ...features.scaling import StandardScaler
from ...features.selection import SelectByT
from ...models.knn import KNN
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question

_X = np.array([[1.0, 2, 0], [4, 6, 1], [0, 1, 5], [3, 3, 3]])


def _ratio(X: Array, query: Array) -> float:
    return nearest_and_farthest([query], X)["ratio"]


def _buried() -> Dataset:
    data = alzheimer()
    return replace(data, X=with_noise_features(data.X, 1000))


def _auc(model: Any, X: Table, y: Labels) -> float:
    return cross_validate(model, X, y, "impaired", folds=5).auc


EXERCISES = {
    "edge": Value(
        edge_length(0.05, 10),
        {
            "That edge would do in one dimension. In ten, the box holds edge ** 10.": 0.05,
            "That is the square root, for two dimensions. Take the tenth root.": 0.05**0.5,
            "The power is (1 / 10), in brackets. Do not divide by 10, or raise to it.": 0.004,
        },
        wrong=[0.05 ** (1 / 3), 0.5 ** (1 / 10), 1 - 0.05 ** (1 / 10), 0.1 ** (1 / 10), 0.5],
        hint="Which number, raised to the power 10, gives 0.05? In Python, a power is `**`.",
        solution="edge = 0.05 ** (1 / 10)",
    ),
    "samples": Value(
        5120,
        {
            "Half of each of ten ranges is far less than half of the cube.": 10,
            "The halves multiply: the box is 0.5 ** 10 of the cube, not a twentieth.": 100,
            "You multiplied 5 by the box's share of the cube. Divide by it.": 5 * 0.5**10,
            "That puts one sample in the box. You want five.": 1024,
        },
        tolerance=0.5,
        wrong=[5 * 2**9, 5 * 10**2, 5**10, 50],
        hint="First find the share of the cube that the box takes up.",
        solution="needed = 5 / 0.5**10",
        remark="Each further feature doubles it: 20 features would need over five million.",
    ),
    "unusual": Function(
        lambda tail, p: 1 - (1 - 2 * tail) ** p,
        [(0.025, 1), (0.025, 20), (0.01, 100)],
        {
            "That is the share with no extreme value.": lambda tail, p: (1 - 2 * tail) ** p,
            "Each feature has two tails.": lambda tail, p: 1 - (1 - tail) ** p,
            "Adding counts some people several times, and can pass 1.": (
                lambda tail, p: 2 * tail * p
            ),
            "That is the share who are extreme on every feature.": lambda tail, p: (2 * tail) ** p,
        },
        wrong=[
            lambda tail, p: 2 * tail,
            lambda tail, p: min(1, 2 * tail * p),
            lambda tail, p: 1 - 0.95**p,
            lambda tail, p: 1 - (1 - tail) ** (2 * p),
        ],
        hint="The people with no extreme value fill a box in the middle of the cube. What is its "
        "edge?",
        solution="""
            def share_unusual(tail, p):
                return 1 - (1 - 2 * tail) ** p
        """,
        remark="Given 20 independent blood tests, each with a 95% normal range, "
        "64% of healthy people have an abnormal result.",
    ),
    "ratio": Function(
        _ratio,
        [(_X, np.array([1.0, 1, 1])), (_X, np.array([5.0, 2, 4]))],
        {
            "Those are squared distances: take the root.": lambda X, query: _ratio(X, query) ** 2,
            "That is farthest over nearest. Turn it over.": lambda X, query: 1 / _ratio(X, query),
        },
        wrong=[
            lambda X, query: (d := np.abs(X - query).sum(axis=1)).min() / d.max(),
            lambda X, query: (d := np.linalg.norm(X - query, axis=0)).min() / d.max(),
            lambda X, query: (d := np.linalg.norm(X - query, axis=1)).min() / d.mean(),
            lambda X, query: (d := np.linalg.norm(X - query, axis=1))[0] / d.max(),
        ],
        hint="`((X - query) ** 2).sum(axis=1)` gives the squared distances. This time the square "
        "root matters.",
        solution="""
            def near_over_far(X, query):
                distances = np.sqrt(((X - query) ** 2).sum(axis=1))
                return distances.min() / distances.max()
        """,
    ),
    "rescue": Method(
        _buried,
        "auc",
        splits=5,
        at_least=0.75,
        mistakes={
            "Aim for": lambda X, y: _auc(Pipeline(StandardScaler(), KNN()), X, y),
            "SelectByT selected": lambda X, y: _auc(KNN(), SelectByT(10).fit_transform(X, y), y),
        },
        hint="Put `SelectByT`, a scaler and a classifier in a `Pipeline`, and give it to "
        '`cross_validate` with `positive="impaired"`. An L1 penalty works too.',
        solution="""
            def rescued_auc(X, y):
                model = Pipeline(SelectByT(10), StandardScaler(), KNN(k=15))
                return cross_validate(model, X, y, positive="impaired").auc
        """,
        remark="The information was in the table all along. The model had to be told, by the "
        "training labels, where to look.",
    ),
}

QUESTIONS = {
    "unrelated": Question(
        "Two genes separate your classes well, and scaled kNN is 95% accurate on them. You add "
        "5,000 unrelated genes. What do you expect?",
        {
            "No change, since the two good genes are still there.": (
                "No. They are there, but kNN has no way to give them more weight than the rest."
            ),
            "No change, provided that the new genes are scaled too.": (
                "No. Scaling gives every gene an equal say, which is exactly the trouble here."
            ),
            "Accuracy falls towards chance.": (
                "Yes. Two useful terms are lost among 5,000 others, so the neighbours are chosen "
                "almost at random."
            ),
        },
    ),
    "overlap": Question(
        "Responders and non-responders overlap completely in a two-dimensional plot of their "
        "expression profiles. What follows?",
        {
            "They do not separate in that view.": (
                "Yes, and that is all. Cross-validate a classifier to learn about the other "
                "directions."
            ),
            "No classifier will be able to tell them apart.": (
                "No. They may differ along any of the directions that the plot discarded."
            ),
            "The measurements are too noisy, and should be repeated.": (
                "No. What the plot shows may be perfectly real, and due to sex, age or tissue."
            ),
        },
    ),
}
