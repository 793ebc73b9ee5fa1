"""The support vector machine: minimise |w|^2 / 2 + C sum(xi), with y f(x) >= 1 - xi."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..core.arrays import Array, blocks, column_means
from ..core.checks import check_choice, check_number
from . import kernels
from .one_vs_rest import TwoClassModel
from .svm_dual import solve_dual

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
        self._prepare_kernel(X)
        # Centring moves only b, and keeps the digits of data that lie far from the origin.
        Z = X - self.centre_ if self.kernel == "linear" else X
        alpha_y, self.b_, f = solve_dual(self._K, Z, y, self.C * weight)
        self.alpha_ = np.abs(alpha_y)
        self.support_ = np.flatnonzero(alpha_y)
        self.support_vectors_, self.dual_coef_ = X[self.support_], alpha_y[self.support_]
        self.slack_ = np.where(y * f < 1 - 1e-5, 1 - y * f, 0)  # xi, without the rounding error
        w_squared = alpha_y @ (f - self.b_)
        self.margin_ = float(2 / np.sqrt(w_squared)) if w_squared > 0 else np.inf
        if self.kernel == "linear":  # only here is w a direction among the features
            self.coef_ = alpha_y @ Z
            self.intercept_ = float(self.b_ - self.coef_ @ self.centre_)

    def _decide(self, X: Array) -> Array:
        if self.kernel == "linear":
            return (X - self.centre_) @ self.coef_ + self.b_
        parts = blocks(len(X), len(self.support_))
        K = (self._K(X[part], self.support_vectors_, self.support_) for part in parts)
        return np.concatenate([block @ self.dual_coef_ for block in K]) + self.b_

    def _K(self, X: Array, Z: Array, rows: Array) -> Array:
        """The kernel between X and Z, which is these `rows` of the training set."""
        match self.kernel:
            case "linear":
                return kernels.linear(X, Z)
            case "polynomial":
                return kernels.polynomial(X, Z, self.degree)
            case "rbf":
                return kernels.rbf(X, Z, self.width_)
            case "pearson":
                return kernels.pearson(X, Z)
            case str():
                return X[:, rows]
        K = np.asarray(self.kernel(X, Z), dtype=float)
        if K.shape != (len(X), len(Z)) or not np.isfinite(K).all():
            raise ValueError("kernel(X, Z) must give a finite matrix of len(X) rows by len(Z).")
        return K

    def _prepare_kernel(self, X: Array) -> None:
        check_number("C", self.C, above=0)
        if not callable(self.kernel):
            check_choice("kernel, unless a function,", self.kernel, KERNELS)
        if self.kernel == "precomputed" and not (len(X) == X.shape[1] and np.allclose(X, X.T)):
            raise ValueError("A precomputed kernel must be square and symmetric in fit.")
        if self.kernel == "linear":
            self.centre_ = column_means(X)
        if self.kernel == "rbf":
            self.width_ = _spread(X) if self.width is None else self.width


def _spread(X: Array) -> float:
    """On scaled data, this width is scikit-learn's gamma="scale"."""
    x = X - X[0]  # which makes constant features exactly 0
    mean = x.mean(axis=0)
    return float(np.sqrt((np.vdot(x, x) / len(x) - mean @ mean) / 2)) or 1.0
