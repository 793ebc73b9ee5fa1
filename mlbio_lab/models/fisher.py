"""Fisher's discriminant: project on to the line along which the classes stand furthest apart."""

import numpy as np

from ..core.arrays import Array, column_means
from ..core.checks import as_scores
from ..solvers.covariance import covariance, solve
from .one_vs_rest import TwoClassModel


class FisherDiscriminant(TwoClassModel):
    """w = (S1 + S0)^-1 (m1 - m0), which maximises `fisher_criterion`. `shrinkage` is as in LDA.

    The criterion gives only a direction. The threshold is LDA's, with (S1 + S0) / 2 for S.
    """

    def __init__(self, shrinkage: float | None = None) -> None:
        self.shrinkage = shrinkage

    def _fit_two(self, X: Array, y: Array, weight: Array) -> None:
        X0, X1 = X[y == -1], X[y == +1]
        m0, m1 = column_means(X0), column_means(X1)
        S0 = covariance(X0 - m0, divisor=len(X0) - 1)
        S1 = covariance(X1 - m1, divisor=len(X1) - 1)
        w, self.shrinkage_ = solve(S1 + S0, m1 - m0, self.shrinkage)  # w = (S1 + S0)^-1 (m1 - m0)
        middle = (m0 + m1) / 2
        lean = np.log(len(X1) / len(X0)) / 2  # in favour of the commoner class
        b = lean - w @ middle  # for classes of one size, the boundary passes through the middle
        self.coef_, self.intercept_ = w, float(b)


def fisher_criterion(z1: Array, z0: Array) -> float:
    """J = (m1 - m0)^2 / (s1^2 + s0^2), for the projections of the two classes on to a line."""
    z1, z0 = as_scores(z1, name="z1"), as_scores(z0, name="z0")
    between = (np.mean(z1) - np.mean(z0)) ** 2
    within = sum(np.var(z, ddof=1) for z in (z1, z0) if len(z) > 1)
    return float(between / within) if within else np.inf if between else 0.0
