"""Feature selection and leakage."""

from typing import Any

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...datasets import srbct
from ...evaluation.cross_validation import cross_validate
from ...features.pipeline import Pipeline
from ...features.selection import SelectByT, largest, welch_t
from ...models.knn import KNN
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question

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


def _auc(model: Any, X: Table, y: Labels) -> float:
    return cross_validate(model, X, y, "EWS", folds=5).auc


def _best_of_sizes(X: Table, y: Labels) -> float:
    return max(_auc(Pipeline(SelectByT(n), KNN()), X, y) for n in (5, 20))


EXERCISES = {
    "chance": Value(
        20_000 * 0.001,
        {
            "That is for a cut-off of 0.05. Here it is 0.001.": 1000,
            "With no real effect, p-values are spread evenly from 0 to 1: some are tiny.": 0,
            "It is the number of genes that counts, not the number of samples.": 0.06,
        },
        wrong=[20_000 * 0.01, 20_000 * 0.002, 20_000 * 0.001 / 60, 1],
        hint="When there is no effect, what is the chance that one gene's p-value is below 0.001?",
        solution="lucky = 20_000 * 0.001",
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
        wrong=[
            lambda X, is_ill: _t(X, is_ill) ** 2,
            lambda X, is_ill: -_t(X, is_ill),
            lambda X, is_ill: np.abs(_t(X, is_ill)) / np.sqrt(is_ill.sum()),
            lambda X, is_ill: np.abs(X[is_ill].mean(0) - X[~is_ill].mean(0)) / X.std(0, ddof=1),
        ],
        hint="`X[is_ill]` and `X[~is_ill]` are the two classes. `.var(axis=0, ddof=1)` gives each "
        "column's variance, with divisor n − 1.",
        solution="""
            def t_statistic(X, is_ill):
                a, b = X[is_ill], X[~is_ill]
                error = np.sqrt(a.var(axis=0, ddof=1) / len(a) + b.var(axis=0, ddof=1) / len(b))
                return np.abs(a.mean(axis=0) - b.mean(axis=0)) / error
        """,
    ),
    "choose": Function(
        _choose,
        [
            (_X, _ILL, np.arange(7), 3),
            (_X, _ILL, np.array([0, 2, 3, 4, 7]), 2),
            (_X, _ILL, np.arange(1, 9), 4),
        ],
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
        wrong=[
            lambda X, is_ill, train, n: np.arange(n),
            lambda X, is_ill, train, n: _choose(X, is_ill, train, 3),
            lambda X, is_ill, train, n: _choose(X, is_ill, np.arange(len(train)), n),
            lambda X, is_ill, train, n: np.argsort(-_t(X[train], is_ill[train]))[:n],
            lambda X, is_ill, train, n: np.argsort(-X[train].var(axis=0))[:n],
        ],
        hint="`SelectByT(n).fit(X, is_ill).selected_` gives column numbers, best first. Which rows "
        "may it see?",
        solution="""
            def choose(X, is_ill, train, n):
                return SelectByT(n).fit(X[train], is_ill[train]).selected_
        """,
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
        wrong=[{"A", "B"}, {"C", "D"}, {"A", "D"}, {"D"}],
        hint="Pick one test biopsy. At which steps could its label, or its patient, have reached "
        "the model?",
        solution='leaks = ["B", "C"]',
        remark="B uses every label before the split. C puts one patient on both sides.",
    ),
    "signature": Method(
        lambda: srbct("EWS"),
        "auc",
        needs={"Select the genes with SelectByT.": ("SelectByT", "SelectKBest", "SelectByGA")},
        splits=5,
        at_least=0.85,
        mistakes={
            "SelectByT selected": lambda X, y: _auc(KNN(), SelectByT(20).fit_transform(X, y), y),
            "Select the genes": lambda X, y: _auc(KNN(), X, y),
            "tuned on the test": _best_of_sizes,
        },
        hint="The selector and the classifier go in one `Pipeline`. Give that to `cross_validate`, "
        'with `positive="EWS"`.',
        solution="""
            def signature_auc(X, y):
                model = Pipeline(SelectByT(20), KNN(k=5))
                return cross_validate(model, X, y, positive="EWS").auc
        """,
        remark="A leaky analysis gives much the same figure here. The difference is that this one "
        "would have fallen to about 0.5 if there had been nothing to find.",
    ),
}

QUESTIONS = {
    "locked": Question(
        "A colleague picks 20 genes using all 100 patients, then locks 30 patients away, trains on "
        "70 and tests once. Is that test honest?",
        {
            "It is: the classifier never saw those 30 patients.": (
                "No. The classifier did not, but the choice of genes did."
            ),
            "It is not: the 30 helped to choose the genes.": (
                "Yes. The split has to come before the first step that learns from the data."
            ),
            "It is not, but leave-one-out would make it so.": (
                "No. However you split afterwards, every test patient has already had a say."
            ),
        },
    ),
    "final": Question(
        "Honest cross-validation chose a different gene list in each of ten folds. Which list goes "
        "into the final model?",
        {
            "That of the fold with the highest accuracy.": (
                "No. That fold probably had the easiest test patients."
            ),
            "None: ten different lists mean that the estimate is invalid.": (
                "No. The estimate is valid for the recipe. Correlated genes often stand in for "
                "each other."
            ),
            "A new one, selected on all the patients.": (
                "Yes. Fit the pipeline to everything, and quote the honest estimate for it. "
                "Selecting on all the data is wrong only if you then test on the same data."
            ),
        },
    ),
}
