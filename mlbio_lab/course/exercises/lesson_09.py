"""Kernels."""

import numpy as np

from ...core.arrays import Array
from ...models.kernels import rbf
from ..exercise import Function, Value

_SUPPORT = np.array([[0.0, 0], [1, 2], [3, 1]])
_ALPHA, _Y = np.array([0.5, 2, 1.5]), np.array([1, -1, 1])
_TABLES = [
    [[2, 1], [1, 2]],
    [[1, 2], [2, 1]],
    [[1, -1], [-1, 1]],
    [[2, 0], [1, 2]],
    [[1, 1, 0], [1, 1, 1], [0, 1, 1]],
]


def _f(x: Array, support: Array, alpha: Array, y: Array, b: float, width: float) -> float:
    return rbf([x], support, width)[0] @ (alpha * y) + b


def _symmetric(K: Array) -> bool:
    return np.allclose(K, K.T)


def _lowest(K: Array) -> float:
    return np.linalg.eigvalsh(K).min()


EXERCISES = {
    "polynomial": Value(
        36,
        {
            "That is the homogeneous kernel. Add 1 before you square.": 25,
            "Add the 1 before squaring, not after.": 26,
            "That is x·z + 1. Now square it.": 6,
        },
    ),
    "gamma": Value(
        5,
        {
            "That is σ². Take its square root.": 25,
            "That is s, from exp(-d² / s²). Our formula has 2σ².": 50**0.5,
            "That is 2σ². Halve it, and take the square root.": 50,
            "Gamma is not a width: it is 1 / (2σ²).": 0.02,
        },
    ),
    "discriminant": Function(
        _f,
        [
            (np.array([1.0, 1]), _SUPPORT, _ALPHA, _Y, 0.3, 1.5),
            (np.array([2.5, 0]), _SUPPORT, _ALPHA, _Y, -0.2, 0.8),
        ],
        {
            "Every support vector is voting positive. Multiply by y.": (
                lambda x, support, alpha, y, b, width: _f(x, support, alpha, y**2, b, width)
            ),
            "You left out the intercept b.": (
                lambda x, support, alpha, y, b, width: _f(x, support, alpha, y, 0, width)
            ),
            "Each vote has a weight: multiply by alpha.": (
                lambda x, support, alpha, y, b, width: _f(x, support, alpha**0, y, b, width)
            ),
            "Add b once, after the sum, and not to every vote.": (
                lambda x, support, alpha, y, b, width: _f(x, support, alpha, y, len(y) * b, width)
            ),
            "Divide the squared distance by 2σ², not by σ².": (
                lambda x, support, alpha, y, b, width: _f(x, support, alpha, y, b, width / 2**0.5)
            ),
            "Square the width: the divisor is 2σ².": (
                lambda x, support, alpha, y, b, width: _f(x, support, alpha, y, b, width**0.5)
            ),
        },
        remark="That is all that a fitted SVM does with a new sample.",
    ),
    "valid": Function(
        lambda K: _symmetric(K) and _lowest(K) >= -1e-9,
        [(np.array(table, dtype=float),) for table in _TABLES],
        {
            "Symmetry is not enough: look at the eigenvalues too.": _symmetric,
            "Test symmetry too: eigvalsh reads only half of the table.": (
                lambda K: _lowest(K) >= -1e-9
            ),
            "It is the eigenvalues that must not be negative. The entries may be.": (
                lambda K: _symmetric(K) and K.min() >= 0
            ),
            "An eigenvalue of 0 is allowed: that is the 'semi' in semi-definite.": (
                lambda K: _symmetric(K) and _lowest(K) > 1e-9
            ),
        },
    ),
}
