"""Linear discriminant analysis: each class is a Gaussian cloud, and all share one covariance."""

import numpy as np

from ..core.arrays import Array, Table, column_means, softmax
from ..core.estimator import Classifier
from ..solvers.covariance import covariance, solve


class LDA(Classifier):
    """With two classes, w = S^-1 (m1 - m0), where S is the pooled covariance (divisor n - 2).

    `shrinkage`, from 0 to 1, weakens the correlations in S. By default there is none unless
    samples are scarce (under two for each feature), when the amount is estimated from the data.
    """

    def __init__(self, shrinkage: float | None = None) -> None:
        self.shrinkage = shrinkage

    def _fit(self, X: Array, y: Array) -> None:
        prior = np.bincount(y) / len(y)
        m = np.array([column_means(X[y == c]) for c in range(len(prior))])  # a row for each class
        S = covariance(X - m[y], divisor=len(X) - len(m))  # the spread about each class's own mean
        if len(m) == 2:
            w, shrinkage = solve(S, m[1] - m[0], self.shrinkage)  # w = S^-1 (m1 - m0)
            b = np.log(prior[1] / prior[0]) - w @ (m[1] + m[0]) / 2  # even, half way between them
        else:  # the same, for each class against the centre of all the samples
            centre = column_means(X)
            w, shrinkage = solve(S, m - centre, self.shrinkage)
            b = np.log(prior) - np.sum(w * (m + centre), axis=1) / 2
        self.coef_, self.intercept_ = w, b
        self.prior_, self.means_, self.shrinkage_ = prior, m, shrinkage

    def decision_function(self, X: Table) -> Array:
        """The log-odds of the class that sorts last; with more classes, a column for each."""
        return self._read(X) @ self.coef_.T + self.intercept_

    def predict_proba(self, X: Table) -> Array:
        return softmax(self.decision_function(X))
