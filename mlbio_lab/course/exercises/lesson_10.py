"""Decision trees."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...core.dataset import Dataset
from ...datasets import splice
from ...evaluation.cross_validation import cross_validate
from ...models.impurity import entropy, gini
from ...models.tree import DecisionTree
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question


def _gini(ill: Array) -> float:
    return float(gini(np.array([ill.mean(), 1 - ill.mean()])))


def _entropy(ill: Array) -> float:
    return float(entropy(np.array([ill.mean(), 1 - ill.mean()])))


def _errors(ill: Array) -> float:
    return min(ill.mean(), 1 - ill.mean())


def _after(x: Array, ill: Array, t: float, impurity: Callable[[Array], float] = _gini) -> float:
    return sum(side.mean() * impurity(ill[side]) for side in (x <= t, x > t))


def _unweighted(x: Array, ill: Array, t: float) -> float:
    return (_gini(ill[x <= t]) + _gini(ill[x > t])) / 2


def _midpoints(x: Array) -> Array:
    values = np.unique(x)
    return (values[1:] + values[:-1]) / 2


def _best(x: Array, ill: Array, impurity: Callable[[Array], float] = _gini) -> float:
    return min(_midpoints(x), key=lambda t: _after(x, ill, t, impurity))


def _donors() -> Dataset:
    data = splice(positive="donor")
    return replace(data, X=data.X[data.X.columns[24:36]][::4], y=data.y.iloc[::4])


def _tested(model: Any, X: Table, y: Labels) -> Any:
    return cross_validate(model, X, y, "donor", folds=5)


_X = np.array([52.0, 38, 70, 45, 61, 58, 41, 66])
_ILL = np.array([True, False, True, False, True, False, False, True])
_DOSE = np.array([3.0, 1, 8, 2, 8, 5, 13])
_DIED = np.array([True, False, True, False, True, True, False])
_LEVEL = np.array([9.0, 1, 4, 12, 7, 2, 15])
# Here the least Gini impurity, the least entropy and the fewest errors are at three thresholds.
_RANK = np.arange(1.0, 15)
_MIXED = np.array([0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0], dtype=bool)

EXERCISES = {
    "entropy": Value(
        float(entropy(np.array([0.25, 0.75]))),
        {
            "That is the Gini impurity. Entropy uses q log2(q).": 0.375,
            "You used the natural logarithm. Bits need np.log2.": 0.5623,
            "The logarithms are negative: the formula starts with a minus.": -0.8113,
            "That is the term of the 3 with disease. Add the term of the 9 without.": 0.5,
            "You used logarithms to base 10. Bits need np.log2.": 0.2442,
        },
        wrong=[0.3113, 0.25, 0.75, 2.415, 1.2075],
        hint="The shares are 1/4 and 3/4. Each has a term, and `np.log2` is the logarithm.",
        solution="bits = -(0.25 * np.log2(0.25) + 0.75 * np.log2(0.75))",
    ),
    "split": Function(
        _after,
        [(_X, _ILL, 43), (_X, _ILL, 63.5), (_DOSE, _DIED, 6.5)],
        {
            "You gave the two sides equal weight. Weight each by its share of the samples.": (
                _unweighted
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
        wrong=[
            lambda x, ill, t: _after(x, ill, t, _entropy),
            lambda x, ill, t: _after(x, ill, t, _errors),
            lambda x, ill, t: _after(x, ill, t) * len(x),
            lambda x, ill, t: 1 - _after(x, ill, t),
            lambda x, ill, t: _gini(ill),
            lambda x, ill, t: _gini(ill[x > t]) * np.mean(x > t),
            lambda x, ill, t: _gini(ill[x <= t]) * np.mean(x <= t),
        ],
        hint="`side = x <= t` marks one side. `side.mean()` is its share of the samples, and "
        "`ill[side].mean()` is the share of it that is ill.",
        solution="""
            def impurity_after(x, ill, t):
                total = 0
                for side in [x <= t, x > t]:
                    q = ill[side].mean()
                    total = total + side.mean() * (1 - q**2 - (1 - q) ** 2)
                return total
        """,
    ),
    "threshold": Function(
        _best,
        [
            (_X[:7], _ILL[:7]),
            (_DOSE, _DIED),
            (_LEVEL, _LEVEL > 5),
            (_RANK, _MIXED),
            (-_RANK, _MIXED),
        ],
        {
            "That is the worst threshold. The best leaves the least impurity.": (
                lambda x, ill: max(_midpoints(x), key=lambda t: _after(x, ill, t))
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
            "That threshold makes the fewest errors. Judge by Gini impurity, which can differ.": (
                lambda x, ill: _best(x, ill, _errors)
            ),
            "That threshold leaves the least entropy. Judge by Gini impurity, which can differ.": (
                lambda x, ill: _best(x, ill, _entropy)
            ),
            "Weight each side's impurity by its share of the samples.": (
                lambda x, ill: min(_midpoints(x), key=lambda t: _unweighted(x, ill, t))
            ),
        },
        wrong=[
            lambda x, ill: min(_midpoints(x), key=lambda t: np.sum((x > t) != ill)),
            lambda x, ill: min(_midpoints(x)[::-1], key=lambda t: _after(x, ill, t, _errors)),
            lambda x, ill: min(_midpoints(x), key=lambda t: _gini(ill[x <= t])),
            lambda x, ill: (x[ill].mean() + x[~ill].mean()) / 2,
            lambda x, ill: np.median(x),
        ],
        hint="`np.unique(x)` gives the distinct values in order. List the impurity that each "
        "midpoint leaves; `np.argmin` finds the position of the lowest.",
        solution="""
            def best_threshold(x, ill):
                values = np.unique(x)
                midpoints = (values[:-1] + values[1:]) / 2
                left_over = []
                for t in midpoints:
                    total = 0  # these four lines are exercise 2
                    for side in [x <= t, x > t]:
                        q = ill[side].mean()
                        total = total + side.mean() * (1 - q**2 - (1 - q) ** 2)
                    left_over.append(total)
                return midpoints[np.argmin(left_over)]
        """,
        remark="Do that for every feature, then again on each side, and you have written CART.",
    ),
    "prune": Value(
        3,
        {
            "That tree has the least impurity, but add 0.02 for each of its leaves.": 12,
            "That tree costs 0.26 + 6 × 0.02 = 0.38. One tree does better still.": 6,
            "That tree pays least for leaves, but its impurity counts too.": 1,
            "That is the best tree's cost. Give its number of leaves.": 0.36,
        },
        wrong=[2, 4, 0.3],
        hint="Work out impurity + 0.02 × leaves for each of the four.",
        solution="leaves = 3  # the costs are 0.52, 0.36, 0.38 and 0.42",
    ),
    "donors": Method(
        _donors,
        "accuracy",
        needs={"Use a decision tree.": ("DecisionTree", "DecisionTreeClassifier")},
        splits=5,
        at_least=0.9,
        mistakes={
            "training data": lambda X, y: DecisionTree().fit(X, y).score(X, y),
            "tuned on the test": lambda X, y: max(
                _tested(DecisionTree(leaf_cost=cost), X, y).accuracy for cost in (0.01, 0.05)
            ),
            "Aim for": lambda X, y: _tested(DecisionTree(max_depth=1), X, y).accuracy,
        },
        hint="Fix `leaf_cost` beforehand, or let `Tuned` choose it inside `cross_validate`. Do "
        "not try several yourself and return the best.",
        solution="""
            def donor_accuracy(X, y):
                model = Tuned(DecisionTree(), {"leaf_cost": [0, 0.01, 0.05]}, folds=3)
                accuracy = cross_validate(model, X, y, positive="donor", folds=5).accuracy
                print(model.fit(X, y).best_model_.rules())
                return accuracy
        """,
        remark="Nearly every intron begins with GT, at +1 and +2. Do your rules say so? A motif "
        "needs this base and that one together, which is just what a path through a tree asks.",
    ),
}

QUESTIONS = {
    "logarithm": Question(
        "You replace cholesterol by its logarithm, and grow the tree again. What happens to the "
        "training patients?",
        {
            "They share leaves exactly as before.": (
                "Yes. The logarithm keeps the order, so the same divisions are on offer with the "
                "same gains. Only the printed thresholds change."
            ),
            "Those with extreme values have less influence.": (
                "No. The highest value was only ever the last in order, however far out it lay."
            ),
            "More of them are split on cholesterol, now that it is less skewed.": (
                "No. A gain comes from the classes on each side, and the shape of the "
                "distribution plays no part."
            ),
        },
    ),
    "twins": Question(
        "Two genes have almost identical expression. A tree splits on the first, and never uses "
        "the second. What follows?",
        {
            "The second gene says nothing about the class.": (
                "No. On its own it would have done almost exactly as well."
            ),
            "The first gene acts upstream of the second in a pathway.": (
                "No. The order of the questions is an order of gains, and says nothing of cause."
            ),
            "The second adds little once the first is known.": (
                "Yes. The first won by a hair, and left nothing for its twin to gain. With other "
                "patients the twin might win."
            ),
        },
    ),
}
