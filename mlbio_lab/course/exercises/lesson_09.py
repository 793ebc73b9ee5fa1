"""Kernels."""

from dataclasses import replace
from typing import Any

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...core.dataset import Dataset
from ...datasets import yeast_expression
from ...evaluation.cross_validation import cross_validate
from ...evaluation.tuning import Tuned
from ...models.kernels import rbf
from ...models.svm import SVM
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question

_SUPPORT = np.array([[0.0, 0], [1, 2], [3, 1]])
_ALPHA, _Y = np.array([0.5, 2, 1.5]), np.array([1, -1, 1])
_TABLES = [
    [[2, 1], [1, 2]],
    [[1, 2], [2, 1]],
    [[1, -1], [-1, 1]],
    [[2, 0], [1, 2]],
    [[1, 1, 0], [1, 1, 1], [0, 1, 1]],
    [[-1, 0], [0, -1]],  # two negative eigenvalues make a positive determinant
    [[1, 2, 2], [2, 1, 2], [2, 2, 1]],  # as they do here, under a positive diagonal
    [[1, 2], [2, 5]],  # a sample may be more like another than like itself
    [[1, 1 + 1e-12], [1 + 1e-12, 1]],  # below 0 by rounding alone
]
_GRID = {"C": [1, 10], "width": [1, 3, 10]}


def _f(x: Array, support: Array, alpha: Array, y: Array, b: float, width: float) -> float:
    return rbf([x], support, width)[0] @ (alpha * y) + b


def _symmetric(K: Array) -> bool:
    return np.allclose(K, K.T)


def _lowest(K: Array) -> float:
    return np.linalg.eigvalsh(K).min()


def _proteasome() -> Dataset:
    yeast = yeast_expression(positive="proteasome")
    others = yeast.y[yeast.y == "other"].sample(200, random_state=0).index
    keep = (yeast.y == "proteasome") | yeast.y.index.isin(others)
    return replace(yeast, X=yeast.X[keep], y=yeast.y[keep])


def _tested(model: Any, X: Table, y: Labels) -> Any:
    return cross_validate(model, X, y, "proteasome", folds=5)


EXERCISES = {
    "polynomial": Value(
        36,
        {
            "That is the homogeneous kernel. Add 1 before you square.": 25,
            "Add the 1 before squaring, not after.": 26,
            "That is x·z + 1. Now square it.": 6,
        },
        wrong=[5, 12, 14, 64, 169],
        hint="Take the dot product first, then add 1, and square last.",
        solution="value = (2 * 1 + 1 * 3 + 1) ** 2",
    ),
    "gamma": Value(
        5,
        {
            "That is σ². Take its square root.": 25,
            "That is s, from exp(-D² / s²). Our formula has 2σ².": 50**0.5,
            "That is 2σ². Halve it, and take the square root.": 50,
            "Gamma is not a width: it is 1 / (2σ²).": 0.02,
        },
        wrong=[10, 0.1, 0.2, 1250, 50**0.5 / 2],
        hint="Solve γ = 1 / (2σ²) for σ.",
        solution="sigma = np.sqrt(1 / (2 * 0.02))",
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
        wrong=[
            lambda x, support, alpha, y, b, width: np.sign(_f(x, support, alpha, y, b, width)),
            lambda x, support, alpha, y, b, width: _f(x, support, alpha, y, -b, width),
            lambda x, support, alpha, y, b, width: _f(x, support, alpha, y, b, 1),
            lambda x, support, alpha, y, b, width: _f(x, support, alpha / len(y), y, b, width),
            lambda x, support, alpha, y, b, width: (support @ x) @ (alpha * y) + b,
            lambda x, support, alpha, y, b, width: (
                np.exp(-np.linalg.norm(support - x, axis=1) / (2 * width**2)) @ (alpha * y) + b
            ),
        ],
        hint="`((support - x) ** 2).sum(axis=1)` gives the squared distances. Turn them into "
        "similarities with `np.exp`, and add up the votes.",
        solution="""
            def discriminant(x, support, alpha, y, b, width):
                squared_distance = ((support - x) ** 2).sum(axis=1)
                K = np.exp(-squared_distance / (2 * width**2))
                return (alpha * y * K).sum() + b
        """,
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
            "The determinant is the eigenvalues' product, so two negative ones hide in it.": (
                lambda K: _symmetric(K) and np.linalg.det(K) >= -1e-9
            ),
            "Allow for rounding: compare with -1e-9, not with 0.": (
                lambda K: _symmetric(K) and _lowest(K) >= 0
            ),
        },
        wrong=[
            lambda K: _symmetric(K) and np.linalg.det(K) >= -1e-9 and np.diag(K).min() >= 0,
            lambda K: _symmetric(K) and np.linalg.eigvalsh(K).max() >= -1e-9,
            lambda K: _symmetric(K) and np.trace(K) >= 0,
            lambda K: _symmetric(K) and K.sum() >= 0,
            lambda K: _symmetric(K) or _lowest(K) >= -1e-9,
            lambda K: np.linalg.eigvals(K).real.min() >= -1e-9,
        ],
        hint="`np.allclose(K, K.T)` compares the table with its mirror image. "
        "`np.linalg.eigvalsh` takes symmetry for granted, so you need both.",
        solution="""
            def is_kernel(K):
                return np.allclose(K, K.T) and np.linalg.eigvalsh(K).min() >= -1e-9
        """,
        remark="One bad table rules a similarity out. A good one clears it only for those samples.",
    ),
    "proteasome": Method(
        _proteasome,
        "auc",
        needs={
            "Use a support vector machine.": ("SVM", "SVC"),
            "Let Tuned choose C and the width.": ("Tuned", "GridSearchCV", "RandomizedSearchCV"),
        },
        splits=5,
        at_least=0.8,
        mistakes={
            "Tuned": lambda X, y: _tested(SVM(), X, y).auc,
            "tuned on the test": lambda X, y: Tuned(SVM(), _GRID).fit(X, y).results_["auc"].max(),
            "that is the accuracy": lambda X, y: _tested(Tuned(SVM(), {"C": [10]}), X, y).accuracy,
        },
        hint="Make a `Tuned` SVM with a small grid, and hand it to `cross_validate` with "
        '`positive="proteasome"`. The best figure in `results_` is not the one to return.',
        solution="""
            def proteasome_auc(X, y):
                search = Tuned(SVM(kernel="rbf"), {"C": [1, 10], "width": [1, 3, 10]})
                return cross_validate(search, X, y, positive="proteasome", folds=5).auc
        """,
        remark="That is the chance that a proteasome gene outranks another gene. It rests on only "
        "28 positives, so do not trust its last digits.",
    ),
}

QUESTIONS = {
    "narrow": Question(
        "An RBF SVM gets every training sample right, nearly all of them are support vectors, "
        "and it gives every new sample the same class. What is the likely cause?",
        {
            "The width is much too large.": (
                "No. A very wide kernel gives a nearly straight boundary, which rarely gets "
                "every training sample right."
            ),
            "The width is much too small.": (
                "Yes. A new sample's similarity to every support vector is near 0, so f(x) is b."
            ),
            "C is much too small.": (
                "No. A tiny C can give everyone one class, but it does so in training too."
            ),
        },
    ),
    "double": Question(
        "You double every value in one gene's profile. Which kernel still gives it the same "
        "similarity to every other gene?",
        {
            "The linear kernel.": "No. Every dot product with that gene doubles.",
            "The RBF kernel.": "No. The gene has moved, so its distances to the others change.",
            "The Pearson kernel.": (
                "Yes. Correlation sees only shape. The price is that it cannot tell a strong "
                "response from a faint one."
            ),
        },
    ),
}
