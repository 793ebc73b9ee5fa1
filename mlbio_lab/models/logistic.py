"""Logistic regression: P(y = +1 | x) = 1 / (1 + exp(-(theta.x + b)))."""

from typing import Any

import numpy as np
from scipy.special import log_expit

from ..core.arrays import Array, column_means
from ..core.checks import check_number
from .logistic_newton import maximise
from .one_vs_rest import LogOddsModel


class LogisticRegression(LogOddsModel):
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
        l1 = 0 if self.l1 is None else self.l1
        l2 = (0.5 if self.l1 is None else 0) if self.l2 is None else self.l2
        check_number("l1", l1, 0)
        check_number("l2", l2, 0)
        self.centre_ = column_means(X)
        X = X - self.centre_
        self.coef_, self.b_ = maximise(X, y, weight, l1, l2)
        self.intercept_ = float(self.b_ - self.coef_ @ self.centre_)
        self.log_likelihood_ = float(weight @ log_expit(y * (X @ self.coef_ + self.b_)))
        K = np.count_nonzero(self.coef_) + 1  # the weights in use, and the intercept
        self.aic_ = float(2 * K - 2 * self.log_likelihood_)
        self.bic_ = float(K * np.log(len(y)) - 2 * self.log_likelihood_)

    def _decide(self, X: Array) -> Array:
        return (X - self.centre_) @ self.coef_ + self.b_
