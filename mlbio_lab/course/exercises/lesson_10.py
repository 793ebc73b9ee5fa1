"""Decision trees."""

from collections.abc import Callable

import numpy as np

from ...core.arrays import Array
from ...models.impurity import entropy, gini
from ..exercise import Function, Value


def _gini(ill: Array) -> float:
    return float(gini(np.array([ill.mean(), 1 - ill.mean()])))


def _after(x: Array, ill: Array, t: float, impurity: Callable[[Array], float] = _gini) -> float:
    return sum(side.mean() * impurity(ill[side]) for side in (x <= t, x > t))


def _best(x: Array, ill: Array, pick: Callable[..., float] = min) -> float:
    values = np.unique(x)
    return pick((values[1:] + values[:-1]) / 2, key=lambda t: _after(x, ill, t))


_X = np.array([52.0, 38, 70, 45, 61, 58, 41, 66])
_ILL = np.array([True, False, True, False, True, False, False, True])
_DOSE = np.array([3.0, 1, 8, 2, 8, 5, 13])
_DIED = np.array([True, False, True, False, True, True, False])
_LEVEL = np.array([9.0, 1, 4, 12, 7, 2, 15])

EXERCISES = {
    "entropy": Value(
        float(entropy(np.array([0.25, 0.75]))),
        {
            "That is the Gini impurity. Entropy uses q log2(q).": 0.375,
            "You used the natural logarithm. Bits need np.log2.": 0.5623,
            "The logarithms are negative: the formula starts with a minus.": -0.8113,
            "That is the term of the 3 with disease. Add the term of the 9 without.": 0.5,
        },
    ),
    "split": Function(
        _after,
        [(_X, _ILL, 43), (_X, _ILL, 63.5), (_DOSE, _DIED, 6.5)],
        {
            "You gave the two sides equal weight. Weight each by its share of the samples.": (
                lambda x, ill, t: (_gini(ill[x <= t]) + _gini(ill[x > t])) / 2
            ),
            "You added the two impurities. Take their mean, weighted by size.": (
                lambda x, ill, t: _gini(ill[x <= t]) + _gini(ill[x > t])
            ),
            "That is the gain. Return the impurity that is left after the split.": (
                lambda x, ill, t: _gini(ill) - _after(x, ill, t)
            ),
            "You left out a class: for two classes, Gini is 2 q (1 - q).": (
                lambda x, ill, t: _after(x, ill, t) / 2
            ),
        },
    ),
    "threshold": Function(
        _best,
        [(_X[:7], _ILL[:7]), (_DOSE, _DIED), (_LEVEL, _LEVEL > 5)],
        {
            "That is the worst threshold. The best leaves the least impurity.": (
                lambda x, ill: _best(x, ill, max)
            ),
            "That is the impurity. Return the threshold that achieves it.": (
                lambda x, ill: _after(x, ill, _best(x, ill))
            ),
            "Sort the values before you take midpoints: neighbours in size, not in the array.": (
                lambda x, ill: min((x[1:] + x[:-1]) / 2, key=lambda t: _after(x, ill, t))
            ),
            "The right cut, but at a sample. Put the threshold half way to the next value.": (
                lambda x, ill: x[x <= _best(x, ill)].max()
            ),
        },
        remark="Do that for every feature, then again on each side, and you have written CART.",
    ),
    "prune": Value(
        3,
        {
            "That tree has the least impurity, but add 0.02 for each of its leaves.": 12,
            "Close: 0.26 + 6 x 0.02 = 0.38. One tree does better still.": 6,
            "That tree pays least for leaves, but its impurity counts too.": 1,
            "That is the best tree's cost. Give its number of leaves.": 0.36,
        },
    ),
}
