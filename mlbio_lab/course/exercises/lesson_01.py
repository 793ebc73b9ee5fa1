"""Nearest neighbours and scaling."""

from typing import Any

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...datasets import breast_cancer
from ...evaluation.cross_validation import cross_validate
from ...features.pipeline import Pipeline
from ...features.scaling import MinMaxScaler
from ...models.knn import KNN
from ..exercise import Function, Value
from ..method import SCALERS, Method
from ..questions import Question

_X = np.array([[1.0, 1], [2, 1], [4, 4], [5, 3], [0, 3.5], [6, 0.5], [3.2, 1]])
_IS_POSITIVE = np.array([False, False, True, True, True, True, False])


def _score(X: Array, is_positive: Array, query: Array, k: int) -> float:
    return KNN(k).fit(X, is_positive).predict_proba([query])[0, 1]


def _rescale(train: Array, new: Array) -> Array:
    return MinMaxScaler().fit(train).transform(new)


def _accuracy(model: Any, X: Table, y: Labels) -> float:
    return cross_validate(model, X, y, "malignant").accuracy


_SCALED = Pipeline(MinMaxScaler(), KNN())

EXERCISES = {
    "distance": Value(
        13,
        {
            "That is the squared distance: take its square root.": 169,
            "You added the differences. Square them, add, then take the root.": 19,
            "A negative difference must not cancel a positive one: square each first.": 11,
        },
        wrong=[12, 19**0.5, 13 / 3],
        hint="Subtract gene by gene, square, add up, and take the square root.",
        solution="distance = np.sqrt(3**2 + 4**2 + 12**2)",
    ),
    "weighted": Value(
        1 / (1 + 1 / 4 + 1 / 16),
        {
            "That is the plain vote, one in three. Give each neighbour a weight of 1/d².": 1 / 3,
            "Those are weights of 1/d. Square the distances.": 1 / (1 + 1 / 2 + 1 / 4),
            "That is the benign share. The score is the malignant share.": 5 / 21,
            "That is the malignant weight. Divide it by the sum of all three weights.": 1,
            "Weights of d² favour the far neighbours. Use 1/d².": 1 / 21,
        },
        wrong=[1 / (1 + 1 / 4), 1 / (1 + 1 / 4 + 1 / 8), 1 / (1 / 4 + 1 / 16), 0.75],
        hint="Write down the three weights. What share of their sum is the malignant neighbour's?",
        solution="score = 1 / (1 + 1 / 2**2 + 1 / 4**2)",
    ),
    "rescale": Function(
        _rescale,
        [(np.array([[30.0, 1], [10, 2], [20, 5]]), np.array([[15.0, 3], [40, 1.5]]))],
        {
            "You used the new samples' own range. Both must share the training set's ruler.": (
                lambda train, new: _rescale(new, new)
            ),
            "You took one range for the whole table. Each column needs its own: use axis=0.": (
                lambda train, new: (new - train.min()) / np.ptp(train)
            ),
            "You pooled the new samples with the training set. Take the range of `train` alone.": (
                lambda train, new: _rescale(np.vstack([train, new]), new)
            ),
            "Divide by the range, maximum minus minimum, not by the maximum.": (
                lambda train, new: (new - train.min(axis=0)) / train.max(axis=0)
            ),
        },
        wrong=[
            lambda train, new: _rescale(train, new).clip(0, 1),
            lambda train, new: new / np.ptp(train, axis=0),
            lambda train, new: (new - train.mean(axis=0)) / np.ptp(train, axis=0),
            lambda train, new: (new - train[0]) / np.ptp(train, axis=0),
        ],
        hint="`train.min(axis=0)` is the minimum of each column. Whose range is the ruler?",
        solution="""
            def rescale(train, new):
                low, high = train.min(axis=0), train.max(axis=0)
                return (new - low) / (high - low)
        """,
        remark="A new sample beyond the training range lands outside 0 to 1, as it should.",
    ),
    "score": Function(
        _score,
        [
            (_X, _IS_POSITIVE, np.array(q), k)
            for q, k in [([1, 2], 3), ([4, 2.1], 5), ([4.4, 2], 1), ([3.3, 2.65], 1)]
        ],
        {
            "Those are the k farthest. np.argsort puts the smallest first.": (
                lambda X, y, query, k: y[np.argsort(-((X - query) ** 2).sum(axis=1))[:k]].mean()
            ),
            "You added the sizes of the differences. Euclidean distance adds their squares.": (
                lambda X, y, query, k: y[np.argsort(np.abs(X - query).sum(axis=1))[:k]].mean()
            ),
            "Square each difference before adding, or opposite signs cancel.": (
                lambda X, y, query, k: y[np.argsort((X - query).sum(axis=1) ** 2)[:k]].mean()
            ),
            "That is a count of positive neighbours. Divide by k to get their share.": (
                lambda X, y, query, k: k * _score(X, y, query, k)
            ),
            "That is the share in the whole training set. Keep only the k nearest.": (
                lambda X, y, query, k: y.mean()
            ),
        },
        wrong=[
            lambda X, y, query, k: _score(X, y, query, 3),
            lambda X, y, query, k: _score(X, y, query, k + 1),
            lambda X, y, query, k: 1 - _score(X, y, query, k),
            lambda X, y, query, k: round(_score(X, y, query, k)),
        ],
        hint="`((X - query) ** 2).sum(axis=1)` gives a squared distance for each row, and "
        "`np.argsort` gives row numbers from the smallest value up.",
        solution="""
            def knn_score(X, is_positive, query, k):
                squared_distance = ((X - query) ** 2).sum(axis=1)  # same order as the distance
                closest = np.argsort(squared_distance)[:k]
                return is_positive[closest].mean()
        """,
        remark="That is all of kNN, apart from ties.",
    ),
    "biopsies": Method(
        breast_cancer,
        "accuracy",
        needs={
            "Use nearest neighbours.": ("KNN", "KNeighborsClassifier"),
            "Area will swamp the other features. Put a scaler in a Pipeline with KNN.": SCALERS,
        },
        splits=5,
        at_least=0.94,
        mistakes={
            "training data": lambda X, y: _SCALED.fit(X, y).score(X, y),
            "MinMaxScaler was": lambda X, y: _accuracy(KNN(), MinMaxScaler().fit_transform(X), y),
            "Put a scaler": lambda X, y: _accuracy(KNN(), X, y),
            "Aim for": lambda X, y: _accuracy(Pipeline(MinMaxScaler(), KNN(400)), X, y),
        },
        hint="Make a `Pipeline` of a scaler and `KNN`, and give it to `cross_validate` with "
        '`positive="malignant"`. The result has an `accuracy`.',
        solution="""
            def knn_accuracy(X, y):
                model = Pipeline(StandardScaler(), KNN(k=9))
                return cross_validate(model, X, y, positive="malignant").accuracy
        """,
        remark="Calling everyone benign gets 0.627. Would the errors that remain matter more if "
        "they were all missed cancers? Lesson 03 takes that up.",
    ),
}

QUESTIONS = {
    "memory": Question(
        "A colleague reports that kNN with k = 1 gets every sample of its training set right. "
        "What does that tell you?",
        {
            "The features separate the classes well.": (
                "No. It would happen with labels drawn from a hat."
            ),
            "Next to nothing.": (
                "Yes. Each sample finds itself at distance 0. Only held-out samples test a model."
            ),
            "That 1 is the best k.": (
                "No. Training accuracy favours k = 1 even where it does worst on new samples."
            ),
        },
    ),
    "units": Question(
        "You convert one feature from millimetres to micrometres. Whose predictions can change?",
        {
            "Those of kNN on raw features.": (
                "Yes. That feature's differences grow a thousandfold, and swamp the others."
            ),
            "Those of kNN after min-max scaling.": (
                "No. The range grows a thousandfold too, and the factor cancels."
            ),
            "Neither: the information is the same.": (
                "No. The information is the same, but a raw distance depends on the units."
            ),
        },
    ),
}
