"""Linear discriminant analysis: each class is a Gaussian cloud, and all share one covariance."""

import numpy as np

from ..core.arrays import Array, Table, column_means, softmax
from ..core.estimator import Classifier
from ..core.threads import one_thread
from .covariance import solve_covariance


class LDA(Classifier):
    """With two classes, w = S^-1 (m1 - m0), where S is the pooled covariance (divisor n - 2).

    `shrinkage`, from 0 to 1, weakens the correlations in S. By default there is none unless
    samples are scarce (under two for each feature), when the amount is estimated from the data.
    """

    def __init__(self, shrinkage: float | None = None) -> None:
        self.shrinkage = shrinkage

    def _fit(self, X: Array, y: Array) -> None:
        self.centre_, self.prior_ = column_means(X), np.bincount(y) / len(y)
        X = X - self.centre_
        m = np.array([column_means(X[y == c]) for c in range(len(self.classes_))])
        dof = max(len(X) - len(m), 1)
        R = (X - m[y]) / np.sqrt(dof)  # S = R'R: each sample's deviation from its own class mean
        with one_thread():
            W, self.shrinkage_ = solve_covariance(R, m.T, self.shrinkage, dof)
        # Class c scores log(prior) - (Mahalanobis distance to m_c)^2 / 2. The part that is
        # quadratic in x is the same for every class, which leaves x.W_c + b_c.
        b = np.log(self.prior_) - np.sum(m.T * W, axis=0) / 2
        self.coef_, self.b_ = (W[:, 1] - W[:, 0], b[1] - b[0]) if len(m) == 2 else (W.T, b)
        self.means_, self.intercept_ = m + self.centre_, self.b_ - self.coef_ @ self.centre_

    def decision_function(self, X: Table) -> Array:
        """The log-odds of the class that sorts last; with more classes, a column for each."""
        return (self._read(X) - self.centre_) @ self.coef_.T + self.b_

    def predict_proba(self, X: Table) -> Array:
        f = self.decision_function(X)
        return softmax(np.column_stack([np.zeros_like(f), f]) if f.ndim == 1 else f)
