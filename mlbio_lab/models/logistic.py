"""Logistic regression: P(y = +1 | x) = 1 / (1 + exp(-theta.x)), where x begins with a 1."""

from typing import Any

import numpy as np
from scipy.special import expit, log_expit

from ..core.arrays import Array, Table, softmax
from ..core.checks import check_number
from ..solvers.newton import Centred, Problem, is_lower, newton_step, stopping_rule
from .one_vs_rest import TwoClassModel


def objective(problem: Problem, theta: Array) -> float:
    """What fitting makes as large as it can: the log-likelihood, less the penalties."""
    X, y, times, l1, l2 = problem  # y is -1 or +1; a sample counts `times` times, usually once
    log_p = log_expit(y * (X @ theta))  # the log of the probability given to the true class
    LL = (times * log_p).sum()
    w = theta[1:]  # theta[0] is the intercept b, which is not penalised
    return LL - l1 * np.abs(w).sum() - l2 * (w**2).sum()


def gradient(problem: Problem, theta: Array) -> Array:
    """The log-likelihood's slope along each weight. Each sample pulls as hard as it is wrong."""
    X, y, times, _, _ = problem
    wrong = expit(-y * (X @ theta))  # the probability given to the other class
    return (times * wrong * y) @ X  # for each feature, add up the samples' pulls


def maximise(problem: Problem, theta: Array) -> Array:
    """Climb the objective from theta: find the slope, step uphill, and repeat."""
    at_the_top = stopping_rule(problem)
    height = objective(problem, theta)
    while not at_the_top(theta, height):
        slope = gradient(problem, theta)
        step = newton_step(problem, theta, slope)  # allows for the hill's curve and the penalties
        new_height = objective(problem, theta + step)
        while is_lower(new_height, height):  # it went over the top and down the other side
            step = step / 2
            new_height = objective(problem, theta + step)
        theta, height = theta + step, new_height
    return theta


def information_criteria(LL: float, K: int, N: int) -> tuple[float, float]:
    """AIC and BIC of a fit with log-likelihood LL, K parameters and N samples. Lower is better."""
    return 2 * K - 2 * LL, K * float(np.log(N)) - 2 * LL


class LogisticRegression(TwoClassModel):
    """Maximises LL - l1 sum|theta| - l2 sum theta^2, with the intercept unpenalised.

    With neither penalty given, l2 is 0.5 (scikit-learn's C = 1). With one given, the other is 0.
    """

    def __init__(
        self, l1: float | None = None, l2: float | None = None, class_weight: Any = None
    ) -> None:
        self.l1 = l1
        self.l2 = l2
        self.class_weight = class_weight

    def _fit_two(self, X: Array, y: Array, weight: Array) -> None:
        l1, l2 = self._penalties()
        table = Centred(X, l1 > 0)
        theta = maximise(Problem(table.X, y, weight, l1, l2), table.start(y, weight))
        self.coef_, self.intercept_ = table.coefficients(theta)
        self.log_likelihood_ = float(objective(Problem(table.X, y, weight, 0, 0), theta))
        K = int(np.count_nonzero(self.coef_)) + 1  # the weights in use, and the intercept
        self.aic_, self.bic_ = information_criteria(self.log_likelihood_, K, len(y))

    def predict_proba(self, X: Table) -> Array:
        """With more than two classes, each one's probability against the rest, rescaled."""
        f = self.decision_function(X)
        return softmax(f if f.ndim == 1 else log_expit(f))

    def _penalties(self) -> tuple[float, float]:
        usual_l2 = 0.5 if self.l1 is None else 0
        return 0 if self.l1 is None else self.l1, usual_l2 if self.l2 is None else self.l2

    def _check(self, X: Array) -> None:
        for name, penalty in zip(["l1", "l2"], self._penalties()):
            check_number(name, penalty, 0)
