"""Nearest neighbours and scaling."""

import numpy as np

from ...core.arrays import Array
from ...features.scaling import MinMaxScaler
from ...models.knn import KNN
from ..exercise import Function, Value

_X = np.array([[1.0, 1], [2, 1], [4, 4], [5, 3], [0, 3.5], [6, 0.5], [3.2, 1]])
_IS_POSITIVE = np.array([False, False, True, True, True, True, False])


def _score(X: Array, is_positive: Array, query: Array, k: int) -> float:
    return KNN(k).fit(X, is_positive).predict_proba([query])[0, 1]


def _rescale(train: Array, new: Array) -> Array:
    return MinMaxScaler().fit(train).transform(new)


EXERCISES = {
    "distance": Value(
        13,
        {
            "That is the squared distance: take its square root.": 169,
            "You added the differences. Square them, add, then take the root.": 19,
            "A negative difference must not cancel a positive one: square each first.": 11,
        },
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
    ),
    "rescale": Function(
        _rescale,
        [(np.array([[10.0, 1], [30, 2], [20, 5]]), np.array([[15.0, 3], [40, 1.5]]))],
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
        remark="That is all of kNN, apart from ties.",
    ),
}
