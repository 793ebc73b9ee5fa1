"""Two ways to estimate P(x_j | class), for all features at once. A gap (NaN) is left out."""

import numpy as np

from ..core.arrays import Array

LEAST_VARIANCE = 1e-9  # as a share of the feature's own variance, so that units do not matter


class CountedFactors:
    """Features that take the values 0, 1, 2, ... Feature j has n_values[j] of them."""

    def __init__(self, X: Array, y: Array, n_values: Array, smoothing: float) -> None:
        # One long table, with a cell for each value of each feature and a last one for gaps.
        self.first, self.gap = np.cumsum(n_values) - n_values, int(n_values.sum())
        cells, V = self._cells(X), np.repeat(n_values, n_values)
        self.probability = np.ones((y.max() + 1, self.gap + 1))
        for c, row in enumerate(self.probability):
            count = np.bincount(cells[y == c].ravel(), minlength=self.gap)[: self.gap]
            known = np.repeat(np.add.reduceat(count, self.first), n_values)
            total = known + smoothing * V
            row[:-1] = np.divide(count + smoothing, total, out=1 / V, where=total > 0)
        with np.errstate(divide="ignore"):  # the log of a zero count is -inf
            self.log_probability = np.log(self.probability)

    def log_factors(self, X: Array) -> Array:
        """[class, sample, feature]; 0 for a gap, or for a value that training never met."""
        return self.log_probability.take(self._cells(X), axis=1)

    def _cells(self, X: Array) -> Array:
        return np.where(X >= 0, self.first + X, self.gap).astype(np.intp)


class GaussianFactors:
    """A bell curve for each class and feature. No feature may be constant."""

    def __init__(self, X: Array, y: Array) -> None:
        n, mean, squares = map(np.array, zip(*(_moments(X[y == c]) for c in range(y.max() + 1))))
        overall_mean = (n * mean).sum(axis=0) / n.sum(axis=0)
        overall = (squares + n * (mean - overall_mean) ** 2).sum(axis=0) / (n.sum(axis=0) - 1)
        # A class with too few values for a mean or a variance borrows that of all the samples.
        self.mean = np.where(n > 0, mean, overall_mean)
        variance = np.where(n > 1, squares / np.maximum(n - 1, 1), overall)
        self.variance = np.maximum(variance, LEAST_VARIANCE * overall + np.finfo(float).tiny)
        self.log_peak = -np.log(2 * np.pi * self.variance) / 2

    def log_factors(self, X: Array) -> Array:
        """[class, sample, feature]: the log of the density; 0 for a gap."""
        log = X - self.mean[:, None]
        with np.errstate(over="ignore"):  # absurdly far from the mean, the density is 0
            log *= log
            log /= -2 * self.variance[:, None]
        log += self.log_peak[:, None]
        np.copyto(log, 0, where=np.isnan(X))
        return log


def _moments(X: Array) -> tuple[Array, Array, Array]:
    """Each column's number of known values, their mean, and their sum of squares about it."""
    gaps = np.isnan(X)
    n = len(X) - gaps.sum(axis=0) if gaps.any() else np.full(X.shape[1], len(X))
    np.copyto(X, 0, where=gaps)  # X is the caller's own copy of one class
    mean = X.sum(axis=0) / np.maximum(n, 1)
    X -= mean
    np.copyto(X, 0, where=gaps)
    return n, mean, np.einsum("ij,ij->j", X, X)
