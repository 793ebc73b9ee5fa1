"""The curse of dimensionality."""

import numpy as np

from ...core.arrays import Array
from ...evaluation.dimensions import edge_length, nearest_and_farthest
from ..exercise import Function, Value

_X = np.array([[1.0, 2, 0], [4, 6, 1], [0, 1, 5], [3, 3, 3]])


def _ratio(X: Array, query: Array) -> float:
    return nearest_and_farthest([query], X)["ratio"]


EXERCISES = {
    "edge": Value(
        edge_length(0.05, 10),
        {
            "That edge would do in one dimension. In ten, the box holds edge ** 10.": 0.05,
            "That is the square root, for two dimensions. Take the tenth root.": 0.05**0.5,
            "The power is (1 / 10), in brackets. Do not divide by 10, or raise to it.": 0.004,
        },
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
    ),
}
