"""The support vector machine: minimise |w|^2 / 2 + C sum(xi), with y f(x) >= 1 - xi."""

from collections.abc import Callable
from inspect import unwrap
from typing import Any

import numpy as np

from ..core.arrays import Array, column_means, in_blocks
from ..core.checks import check_choice, check_number
from ..solvers.svm_dual import solve_dual
from . import kernels
from .one_vs_rest import TwoClassModel

KERNELS = ["linear", "polynomial", "rbf", "pearson", "precomputed"]


class SVM(TwoClassModel):
    """f(x) = sum of alpha_i y_i K(x, x_i) + b, over the support vectors.

    `width` is the RBF kernel's sigma; None takes it from the spread of the training data.
    """

    def __init__(
        self,
        C: float = 1.0,
        kernel: str | Callable[[Array, Array], Array] = "rbf",
        width: float | None = None,
        degree: int = 2,
        class_weight: Any = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.width = width
        self.degree = degree
        self.class_weight = class_weight

    def _fit_two(self, X: Array, y: Array, weight: Array) -> None:
        """Find each sample's say, alpha. The widest margin comes from solving the dual:

        maximise   sum(alpha_i) - 1/2 sum(alpha_i alpha_j y_i y_j K(x_i, x_j))
        such that  0 <= alpha_i <= C  and  sum(alpha_i y_i) = 0
        """
        K = self._kernel_for(X)  # how alike two samples are; x.z for a straight boundary
        C = self.C * weight  # the same for every sample, unless the classes are weighted
        alpha, b, f = solve_dual(K, X, y, C)  # f holds each training sample's f(x)
        support = np.flatnonzero(alpha > 0)  # the only samples that hold the boundary
        inside = (alpha == C) & (y * f < 1 - 1e-5)  # of the margin, by more than rounding
        slack = np.where(inside, 1 - y * f, 0)  # xi: how far each falls short of its edge
        length = _length_of_w(alpha, y, f, b)
        self.margin_ = 2 / length if length > 0 else np.inf
        self._keep(X, y, alpha, b, support, slack)

    def _weighted_similarity(self, X: Array) -> Array:
        """f(x) = sum of alpha_i y_i K(x, x_i) + b, over the support vectors x_i."""
        K = self._K(X, self.support_vectors_, self.support_)  # a column for each support vector
        return K @ self.dual_coef_ + self.b_  # dual_coef_ holds each one's alpha_i y_i

    def _decide(self, X: Array) -> Array:
        if self.kernel == "linear":
            return X @ self.coef_ + self.intercept_
        return in_blocks(self._weighted_similarity, X, len(self.support_))

    def _keep(
        self, X: Array, y: Array, alpha: Array, b: float, support: Array, slack: Array
    ) -> None:
        self.alpha_, self.b_, self.support_ = alpha, b, support
        self.support_vectors_, self.dual_coef_ = X[support], (alpha * y)[support]
        self.slack_ = slack
        if self.kernel == "linear":  # only here is w a direction among the features
            self.coef_ = self.dual_coef_ @ (self.support_vectors_ - self.centre_)
            self.intercept_ = float(b - self.coef_ @ self.centre_)

    def _kernel_for(self, X: Array) -> Callable[[Array, Array, Array], Array]:
        if self.kernel == "linear":
            self.centre_ = column_means(X)
        if self.kernel == "rbf":
            self.width_ = _spread(X) if self.width is None else self.width
        return self._K

    def _K(self, X: Array, Z: Array, rows: Array) -> Array:
        """The kernel between X and Z, which is these `rows` of the training set."""
        match self.kernel:  # X and Z have been checked already, so the bare formulas will do
            case "linear":  # centring moves only b, and keeps the digits of data far from 0
                centred = X - self.centre_
                return unwrap(kernels.linear)(centred, centred if Z is X else Z - self.centre_)
            case "polynomial":
                return unwrap(kernels.polynomial)(X, Z, self.degree)
            case "rbf":
                return unwrap(kernels.rbf)(X, Z, self.width_)
            case "pearson":
                return unwrap(kernels.pearson)(X, Z)
            case str():
                return X[:, rows]
        K = np.asarray(self.kernel(X, Z), dtype=float)
        if K.shape != (len(X), len(Z)) or not np.isfinite(K).all():
            raise ValueError("kernel(X, Z) must give a finite matrix of len(X) rows by len(Z).")
        return K

    def _check(self, X: Array) -> None:
        check_number("C", self.C, above=0)
        if not callable(self.kernel):
            check_choice("kernel, unless a function,", self.kernel, KERNELS)
        if self.kernel == "polynomial":
            check_number("degree", self.degree, 1, whole=True)
        if self.kernel == "rbf" and self.width is not None:
            check_number("width", self.width, above=0)
        if self.kernel == "precomputed" and not (len(X) == X.shape[1] and np.allclose(X, X.T)):
            raise ValueError("A precomputed kernel must be square and symmetric in fit.")


def _length_of_w(alpha: Array, y: Array, f: Array, b: float) -> float:
    """w is the sum of alpha_i y_i x_i, and w.x_i = f_i - b. So w.w needs no w."""
    return float(np.sqrt(max(np.sum(alpha * y * (f - b)), 0)))


def _spread(X: Array) -> float:
    """On scaled data, this width is scikit-learn's gamma="scale"."""
    x = X - X[0]  # which makes constant features exactly 0
    mean = x.mean(axis=0)
    return float(np.sqrt((np.vdot(x, x) / len(x) - mean @ mean) / 2)) or 1.0
