"""Linear discriminant analysis: each class is a Gaussian cloud, and all share one covariance."""

import numpy as np

from ..core.arrays import Array, Table, column_means, softmax
from ..core.estimator import Classifier
from ..solvers.covariance import Covariance, covariance, solve


class LDA(Classifier):
    """With two classes, w = S^-1 (m1 - m0), where S is the pooled covariance (divisor n - 2).

    `shrinkage`, from 0 to 1, weakens the correlations in S. By default there is none unless
    samples are scarce (under two for each feature), when the amount is estimated from the data.
    """

    def __init__(self, shrinkage: float | None = None) -> None:
        self.shrinkage = shrinkage

    def _fit(self, X: Array, y: Array) -> None:
        self.prior_ = np.bincount(y) / len(y)
        self.means_ = m = np.array([column_means(X[y == c]) for c in range(len(self.prior_))])
        S = covariance(X - m[y], divisor=len(X) - len(m))  # the spread about each class's own mean
        if len(m) == 2:
            self._two_classes(m[0], m[1], S)
        else:
            self._more_classes(m, column_means(X), S)

    def _two_classes(self, m0: Array, m1: Array, S: Covariance) -> None:
        """From the classes' means and their pooled covariance to f(x) = w.x + b."""
        w, self.shrinkage_ = solve(S, m1 - m0, self.shrinkage)  # w = S^-1 (m1 - m0)
        middle = (m0 + m1) / 2
        prior_log_odds = np.log(self.prior_[1] / self.prior_[0])
        b = prior_log_odds - w @ middle  # half way between the means, only the priors count
        self.coef_, self.intercept_ = w, b

    def _more_classes(self, m: Array, centre: Array, S: Covariance) -> None:
        """The same, for each class against the centre of all the samples."""
        self.coef_, self.shrinkage_ = solve(S, m - centre, self.shrinkage)
        self.intercept_ = np.log(self.prior_) - np.sum(self.coef_ * (m + centre) / 2, axis=1)

    def decision_function(self, X: Table) -> Array:
        """The log-odds of the class that sorts last; with more classes, a column for each."""
        return self._read(X) @ self.coef_.T + self.intercept_

    def predict_proba(self, X: Table) -> Array:
        return softmax(self.decision_function(X))
