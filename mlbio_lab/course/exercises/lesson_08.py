"""SVM margins."""

from typing import Any

import numpy as np

from ...core.arrays import Labels, Table
from ...datasets import alzheimer
from ...evaluation.cross_validation import cross_validate
from ...evaluation.tuning import Tuned
from ...features.pipeline import Pipeline
from ...features.scaling import StandardScaler
from ...models.svm import SVM
from ..exercise import Function, Value
from ..method import SCALERS, Method
from ..questions import Question

_X = np.array([[3.0, 2], [1, 0.5], [0, 1], [-2, 1], [0.5, 0.5], [2, 0]])
_Y = np.array([1, 1, 1, -1, -1, -1])


def _scaled(C: float) -> Pipeline:
    return Pipeline(StandardScaler(), SVM(C, "linear"))


def _auc(model: Any, X: Table, y: Labels) -> float:
    return cross_validate(model, X, y, "impaired", folds=3).auc


EXERCISES = {
    "margin": Value(
        4,
        {
            "That is 2 / |w|². The margin is 2 / |w|, with no square.": 8,
            "That is from the boundary to one edge. The margin is the whole strip.": 2,
            "That is |w|. The margin is 2 / |w|.": 0.5,
            "The length of w is the root of the sum of squares, not the sum of sizes.": 2 / 0.7,
        },
        wrong=[20, 1, 0.25, 2 / np.sqrt(0.25 + 4), 2 / np.sqrt(0.07)],
        hint="Find the length of w by Pythagoras. The intercept moves the strip without changing "
        "its width.",
        solution="width = 2 / np.sqrt(0.3**2 + 0.4**2)",
    ),
    "support": Value(
        5,
        {
            "Those are the ones on an edge. Samples with slack push on the line too.": 2,
            "Those are the ones with slack. The samples on an edge count too.": 3,
            "That is the one error. A sample called correctly can be a support vector.": 1,
            "The sample on the wrong side counts too: it has the most slack of all.": 4,
        },
        wrong=[0, 6, 7],
        hint="Which samples could you delete without moving the line? Count the others.",
        solution="count = 5  # two on an edge, two inside the strip, and one on the wrong side",
    ),
    "slack": Function(
        lambda X, y, w, b: np.maximum(0, 1 - y * (X @ w + b)),
        [(_X, _Y, np.array([1.0, 0.5]), -1.0), (_X, _Y, np.array([0.2, 0.4]), 0.1)],
        {
            "Slack is never negative: a sample beyond its edge has 0.": (
                lambda X, y, w, b: 1 - y * (X @ w + b)
            ),
            "A negative sample's edge is at f = -1. Multiply f by y.": (
                lambda X, y, w, b: np.maximum(0, 1 - (X @ w + b))
            ),
            "You measured from the boundary. Slack starts at the edge, where y f = 1.": (
                lambda X, y, w, b: np.maximum(0, -y * (X @ w + b))
            ),
            "That is the total slack. Return one value for each sample.": (
                lambda X, y, w, b: np.maximum(0, 1 - y * (X @ w + b)).sum()
            ),
            "You left out the intercept b.": lambda X, y, w, b: np.maximum(0, 1 - y * (X @ w)),
        },
        wrong=[
            lambda X, y, w, b: np.abs(1 - y * (X @ w + b)),
            lambda X, y, w, b: np.maximum(0, 1 - np.abs(X @ w + b)),
            lambda X, y, w, b: np.clip(1 - y * (X @ w + b), 0, 1),
            lambda X, y, w, b: np.maximum(0, 1 - (y * (X @ w) + b)),
            lambda X, y, w, b: np.maximum(0, 1 - y * (X @ w + b)) / np.linalg.norm(w),
        ],
        hint="`X @ w + b` gives f for every row. `np.maximum(0, values)` replaces negative values "
        "by 0.",
        solution="""
            def slacks(X, y, w, b):
                return np.maximum(0, 1 - y * (X @ w + b))
        """,
    ),
    "price": Value(
        2.5,
        {
            "The objective has half of |w|², not all of it.": 5,
            "Square |w|: the objective is |w|² / 2 + C times the slack.": 0.5,
            "The margin is 2 / |w|, so |w| is 2 / margin.": 0.625,
            "The wide line has a cost of |w|² / 2 as well.": 8 / 3,
        },
        wrong=[7.5, 0.4, 1, 8.5 / 3, 7.5 / 9],
        hint="Turn each margin into |w|, and write |w|² / 2 + C × total slack for each line.",
        solution="""
            # The lengths of w are 1 and 4, so the objectives are 0.5 + 3 C and 8.
            even_C = (8 - 0.5) / 3
        """,
        remark="Below that price the SVM prefers the wide line; above it, the narrow one.",
    ),
    "spinal_fluid": Method(
        alzheimer,
        "auc",
        needs={
            "Use a support vector machine.": ("SVM", "SVC", "LinearSVC"),
            "A margin is a distance. Put a scaler in a Pipeline with the SVM.": SCALERS,
            "Let Tuned choose C inside each training set.": ("Tuned", "GridSearchCV"),
        },
        splits=3,
        at_least=0.8,
        mistakes={
            "training data": lambda X, y: _scaled(0.01).fit(X, y).score(X, y),
            "Let Tuned": lambda X, y: _auc(_scaled(0.01), X, y),
            "StandardScaler was": lambda X, y: _auc(
                Tuned(SVM(kernel="linear"), {"C": [0.001, 0.01]}, folds=2),
                StandardScaler().fit_transform(X),
                y,
            ),
        },
        wrong=[lambda X, y: max(_auc(_scaled(C), X, y) for C in (0.001, 0.01))],
        hint='Wrap a Pipeline in `Tuned(..., {"C": [0.001, 0.01, 0.1, 1]}, metric="auc")`, and '
        "cross-validate that.",
        solution="""
            def svm_auc(X, y):
                model = Pipeline(StandardScaler(), SVM(kernel="linear"))
                tuned = Tuned(model, {"C": [0.001, 0.01, 0.1, 1]}, folds=3, metric="auc")
                return cross_validate(tuned, X, y, positive="impaired", folds=5).auc
        """,
        remark="The lasso of lesson 07 reached about 0.9 on these people. Once tuned, linear "
        "classifiers often end up close together.",
    ),
}

QUESTIONS = {
    "delete": Question(
        "You delete a training sample that is not a support vector, and fit again. What happens "
        "to the strip?",
        {
            "It widens, since there is one condition fewer.": (
                "No. There is one fewer, but that condition was not holding the strip back."
            ),
            "It stays exactly as it was.": "Yes. The support vectors alone decide the solution.",
            "It shifts towards the class that lost a sample.": (
                "No. A method built on class means would shift. This sample has no part in w."
            ),
        },
    ),
    "overfitted": Question(
        "A linear SVM has a training accuracy of 1.00 and a cross-validated accuracy of 0.80. "
        "Which change is worth trying?",
        {
            "Lower C.": (
                "Yes. Once slack is cheap enough to use, the margin widens, and may overfit less."
            ),
            "Raise C, to punish errors harder.": (
                "No. C punishes slack in the training set, where there are no errors to remove."
            ),
            "Train on the support vectors only.": "No. That would give the very same model again.",
        },
    ),
}
