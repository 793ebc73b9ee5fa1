"""Feature selection and leakage."""

import numpy as np

from ...core.arrays import Array
from ...features.selection import largest, welch_t
from ..exercise import Function, Value

_X = np.array(
    [
        [5.0, 1, 10, 3],
        [6, 2, 30, 3.5],
        [7, 3, 20, 2],
        [1, 8, 40, 3],
        [2, 9, 90, 1],
        [4, 8.5, 50, 2.5],
        [3, 7, 70, 4],
        [20, 1, 60, 9],
        [0, 15, 10, -5],
    ]
)
_ILL = np.array([True, True, True, False, False, False, False, True, False])


def _t(X: Array, is_ill: Array, ddof: int = 1) -> Array:
    """With its sign, and with a choice of divisor: the usual slips."""
    a, b = X[is_ill], X[~is_ill]
    squared_error = a.var(axis=0, ddof=ddof) / len(a) + b.var(axis=0, ddof=ddof) / len(b)
    return (a.mean(axis=0) - b.mean(axis=0)) / np.sqrt(squared_error)


def _pooled_t(X: Array, is_ill: Array) -> Array:
    a, b = X[is_ill], X[~is_ill]
    pooled = (len(a) * a.var(axis=0) + len(b) * b.var(axis=0)) / (len(X) - 2)
    return np.abs(a.mean(axis=0) - b.mean(axis=0)) / np.sqrt(pooled * (1 / len(a) + 1 / len(b)))


def _choose(X: Array, is_ill: Array, train: Array, n: int) -> Array:
    return largest(welch_t(X[train], is_ill[train]), n)


EXERCISES = {
    "chance": Value(
        20_000 * 0.001,
        {
            "That is for a cut-off of 0.05. Here it is 0.001.": 1000,
            "With no real effect, p-values are spread evenly from 0 to 1: some are tiny.": 0,
            "It is the number of genes that counts, not the number of samples.": 0.06,
        },
        remark="Just enough for a convincing 20-gene signature.",
    ),
    "t": Function(
        welch_t,
        [(_X, _ILL), (_X[:7], _ILL[:7])],
        {
            "Take the absolute value: a gene that falls is as useful as one that rises.": _t,
            "NumPy divides a variance by n unless told ddof=1. The formula needs n - 1.": (
                lambda X, is_ill: np.abs(_t(X, is_ill, ddof=0))
            ),
            "That is Student's t, which pools the variances. Welch's keeps them apart.": _pooled_t,
            "That is the difference of the means. Divide it by its standard error.": (
                lambda X, is_ill: np.abs(X[is_ill].mean(axis=0) - X[~is_ill].mean(axis=0))
            ),
        },
    ),
    "choose": Function(
        _choose,
        [(_X, _ILL, np.arange(7), 3), (_X, _ILL, np.array([0, 2, 3, 4, 7]), 2)],
        {
            "That is the leak: your t saw the test rows. Use only the rows in `train`.": (
                lambda X, is_ill, train, n: _choose(X, is_ill, np.arange(len(X)), n)
            ),
            "Those have the smallest t. np.argsort puts the smallest first.": (
                lambda X, is_ill, train, n: _choose(X, is_ill, train, X.shape[1])[::-1][:n]
            ),
            "The right features, in the wrong order: put the best first.": (
                lambda X, is_ill, train, n: _choose(X, is_ill, train, n)[::-1]
            ),
        },
        remark="That is what a Pipeline does in every fold.",
    ),
    "leaks": Value(
        {"B", "C"},
        {
            "One more. Can one patient be on both sides of a split?": {"B"},
            "One more. Which step looked at everybody's response?": {"C"},
            "A logarithm learns nothing from other samples, so it cannot leak.": {"A", "B", "C"},
            "D learns from each training set alone, as it should.": {"B", "C", "D"},
            "D learns from training sets alone. But can a patient be on both sides?": {"B", "D"},
            "Two are innocent: which steps learn nothing from a test biopsy?": {"A", "B", "C", "D"},
        },
    ),
}
