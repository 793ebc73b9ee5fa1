"""Linear classifiers."""

import numpy as np

from ...core.arrays import Array
from ...models.fisher import FisherDiscriminant
from ..exercise import Function, Value

_X1 = np.array([[3.0, 0], [4, 2], [5, 1], [7, 4], [6, -1]])
_X0 = np.array([[0.0, 0], [1, 3], [2, 4]])
_GAP = _X1.mean(axis=0) - _X0.mean(axis=0)


def _fisher(X1: Array, X0: Array) -> Array:
    return FisherDiscriminant(0).fit(np.vstack([X1, X0]), [1] * len(X1) + [0] * len(X0)).coef_


EXERCISES = {
    "probability": Value(
        1 / (1 + np.exp(-1.5)),
        {
            "That is f(x), the log-odds. Put it through 1 / (1 + exp(-f)).": 1.5,
            "Those are the odds. The probability is odds / (1 + odds).": np.exp(1.5),
            "That is the other class's probability: mind the minus sign.": 1 / (1 + np.exp(1.5)),
            "You left out the intercept.": 1 / (1 + np.exp(-2.5)),
        },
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
    ),
    "likelihood": Function(
        lambda p, is_positive: np.log(np.where(is_positive, p, 1 - p)).sum(),
        [(np.array([0.9, 0.2, 0.6, 0.7]), np.array([True, False, True, False]))],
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
        remark="No search is needed: one linear system gives the best of all directions.",
    ),
}
