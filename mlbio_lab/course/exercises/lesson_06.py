"""Linear classifiers."""

from typing import Any

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...datasets import alzheimer
from ...evaluation.cross_validation import cross_validate
from ...features.pipeline import Pipeline
from ...features.scaling import StandardScaler
from ...models.fisher import FisherDiscriminant
from ...models.knn import KNN
from ...models.logistic import LogisticRegression
from ..exercise import Function, Value
from ..method import SCALERS, Method
from ..questions import Question

_X1 = np.array([[3.0, 0], [4, 2], [5, 1], [7, 4], [6, -1]])
_X0 = np.array([[0.0, 0], [1, 3], [2, 4]])
_GAP = _X1.mean(axis=0) - _X0.mean(axis=0)


def _fisher(X1: Array, X0: Array) -> Array:
    return FisherDiscriminant(0).fit(np.vstack([X1, X0]), [1] * len(X1) + [0] * len(X0)).coef_


def _auc(model: Any, X: Table, y: Labels) -> float:
    return cross_validate(model, X, y, "impaired", folds=5).auc


_SCALED = Pipeline(StandardScaler(), LogisticRegression())

EXERCISES = {
    "probability": Value(
        1 / (1 + np.exp(-1.5)),
        {
            "That is f(x), the log-odds. Put it through 1 / (1 + exp(-f)).": 1.5,
            "Those are the odds. The probability is odds / (1 + odds).": np.exp(1.5),
            "That is the other class's probability: mind the minus sign.": 1 / (1 + np.exp(1.5)),
            "You left out the intercept.": 1 / (1 + np.exp(-2.5)),
        },
        wrong=[1 / (1 + np.exp(-3.5)), 1 / (1 + np.exp(-2)), 1 - np.exp(-1.5), np.exp(-1.5), 0.75],
        hint="Work out f(x) first, then put it through the sigmoid. `np.exp` is the exponential.",
        solution="""
            f = 2 * 1.5 - 0.5 * 1 - 1
            probability = 1 / (1 + np.exp(-f))
        """,
    ),
    "odds": Value(
        np.exp(0.7 * 2),
        {
            "That is what the log-odds gain. The odds are multiplied by exp of it.": 1.4,
            "That is for one standard deviation, and the question has two.": np.exp(0.7),
            "Each step multiplies the odds, so square the factor, do not double it.": (
                2 * np.exp(0.7)
            ),
        },
        tolerance=0.007,
        wrong=[np.exp(0.7**2), np.exp(-1.4), 1 / (1 + np.exp(-1.4)), 10**1.4, 2**1.4],
        hint="How much do the log-odds differ? Adding to a logarithm multiplies the number.",
        solution="factor = np.exp(2 * 0.7)",
    ),
    "likelihood": Function(
        lambda p, is_positive: np.log(np.where(is_positive, p, 1 - p)).sum(),
        [
            (np.array([0.9, 0.2, 0.6, 0.7]), np.array([True, False, True, False])),
            (np.array([0.1, 0.3, 0.8]), np.array([True, True, False])),
        ],
        {
            "A negative sample's true class got the probability 1 - p.": (
                lambda p, is_positive: np.log(p).sum()
            ),
            "The negative samples count too, each with log(1 - p).": (
                lambda p, is_positive: np.log(p[is_positive]).sum()
            ),
            "LL is the sum over the samples, not the mean.": (
                lambda p, is_positive: np.log(np.where(is_positive, p, 1 - p)).mean()
            ),
            "That is -LL. The log of a probability is negative: leave it so.": (
                lambda p, is_positive: -np.log(np.where(is_positive, p, 1 - p)).sum()
            ),
            "That is the likelihood itself. Take logs, and add.": (
                lambda p, is_positive: np.where(is_positive, p, 1 - p).prod()
            ),
        },
        wrong=[
            lambda p, is_positive: np.log(np.maximum(p, 1 - p)).sum(),
            lambda p, is_positive: np.log(np.where(is_positive, 1 - p, p)).sum(),
            lambda p, is_positive: np.log10(np.where(is_positive, p, 1 - p)).sum(),
            lambda p, is_positive: np.log(np.where(is_positive, p, 1 - p).sum()),
        ],
        hint="`p[is_positive]` picks out the positives, and `p[~is_positive]` the rest. What "
        "probability did a negative sample's true class get?",
        solution="""
            def log_likelihood(p, is_positive):
                return np.log(p[is_positive]).sum() + np.log(1 - p[~is_positive]).sum()
        """,
    ),
    "spinal_fluid": Method(
        alzheimer,
        "auc",
        needs={
            "Use logistic regression or LDA.": (
                "LogisticRegression",
                "LDA",
                "LinearDiscriminantAnalysis",
                "FisherDiscriminant",
            ),
            "Put a scaler in a Pipeline with the classifier.": SCALERS,
        },
        splits=5,
        at_least=0.75,
        mistakes={
            "training data": lambda X, y: _SCALED.fit(X, y).score(X, y),
            "StandardScaler was": lambda X, y: _auc(
                LogisticRegression(), StandardScaler().fit_transform(X), y
            ),
            "Use logistic": lambda X, y: _auc(Pipeline(StandardScaler(), KNN()), X, y),
            "that is the accuracy": lambda X, y: (
                cross_validate(_SCALED, X, y, "impaired", 5).accuracy
            ),
        },
        hint="Give `cross_validate` a `Pipeline` of `StandardScaler()` and the classifier, with "
        '`positive="impaired"`. The result has an `auc`.',
        solution="""
            def linear_auc(X, y):
                model = Pipeline(StandardScaler(), LogisticRegression())
                return cross_validate(model, X, y, positive="impaired").auc
        """,
        remark="That is how often an impaired person outranks a control. Now try "
        "LogisticRegression(l2=10): lesson 07 explains the change.",
    ),
    "fisher": Function(
        _fisher,
        [(_X1, _X0)],
        {
            "That joins the two means, and ignores the shape of the clouds.": lambda X1, X0: _GAP,
            "That points the wrong way: the difference is m1 - m0.": lambda X1, X0: _fisher(X0, X1),
            "Multiply by the inverse of S1 + S0, not by the matrix itself.": (
                lambda X1, X0: (np.cov(X1.T) + np.cov(X0.T)) @ _GAP
            ),
            "The direction is right, but Fisher adds the covariances and you averaged them.": (
                lambda X1, X0: 2 * _fisher(X1, X0)
            ),
            "The inverse needs a matrix product, @. With * each entry is treated alone.": (
                lambda X1, X0: np.linalg.inv(np.cov(X1.T) + np.cov(X0.T)) * _GAP
            ),
            "Dividing by the variances alone ignores the correlation, as naive Bayes does.": (
                lambda X1, X0: _GAP / (X1.var(axis=0, ddof=1) + X0.var(axis=0, ddof=1))
            ),
        },
        wrong=[
            lambda X1, X0: np.linalg.solve(np.cov(X1.T, ddof=0) + np.cov(X0.T, ddof=0), _GAP),
            lambda X1, X0: np.linalg.solve(np.cov(np.vstack([X1, X0]).T), _GAP),
            lambda X1, X0: np.linalg.solve(2 * np.cov(X1.T), _GAP),
            lambda X1, X0: 1 / (np.cov(X1.T) + np.cov(X0.T)) @ _GAP,
        ],
        hint="`np.cov(X1.T)` is a covariance matrix, and `np.linalg.solve(S, gap)` is the inverse "
        "of `S` times `gap`.",
        solution="""
            def fisher_weights(X1, X0):
                gap = X1.mean(axis=0) - X0.mean(axis=0)
                return np.linalg.solve(np.cov(X1.T) + np.cov(X0.T), gap)
        """,
        remark="No search is needed: one linear system gives the best of all directions.",
    ),
}

QUESTIONS = {
    "tenfold": Question(
        "You multiply all the weights and the intercept of a logistic regression by 10. What "
        "changes?",
        {
            "The boundary moves towards the negative class.": (
                "No. The boundary is where f = 0, and ten times 0 is still 0."
            ),
            "The AUC rises, since the classes are further apart.": (
                "No. The samples stay in the same order, and AUC depends on nothing else."
            ),
            "The probabilities move towards 0 and 1.": (
                "Yes. Every log-odds is ten times as large: the same calls, with more confidence."
            ),
        },
    ),
    "helper": Question(
        "A gene has the same mean in patients and controls. Can it improve a linear classifier?",
        {
            "It can, if it is correlated with a gene that differs.": (
                "Yes. Subtracting it cancels shared noise, as gene 2 did in our six samples."
            ),
            "It cannot: a gene that does not differ carries no information.": (
                "No. It is useless alone, but it can say how much of another gene's level is noise."
            ),
            "Only in naive Bayes.": (
                "No. Naive Bayes ignores correlations, so it cannot use a gene in this way."
            ),
        },
    ),
}
