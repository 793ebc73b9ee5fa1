"""Means and variances of thousands of columns at once."""

import numpy as np

from ..core.arrays import Array, blocks, column_means

LEAST_VARIANCE = 1e-9  # as a share of the feature's own variance, so that units do not matter


def describe(X: Array, *masks: Array) -> list[tuple[Array, Array, Array]]:
    """For each mask's rows: their number, and each column's mean and variance (divisor n - 1).

    Masks with several rows (one for each fold, say) give a row of figures for each.
    """
    member = np.array(masks)
    rows = member.reshape(-1, len(X))
    n = rows.sum(axis=1, keepdims=True)
    mean, variance = np.empty((2, len(rows), X.shape[1]))
    share = rows / n
    for part in blocks(X.shape[1], len(X)):
        variance[:, part] = share @ np.square(X[:, part])
        mean[:, part] = share @ X[:, part]
    for chosen, m, v in zip(rows, mean, variance):
        v -= m**2
        # That subtraction loses the digits of a tiny spread, so those are measured directly.
        tiny = np.flatnonzero(v < 1e-4 * m**2)
        x = X[np.ix_(chosen, tiny)]
        m[tiny] = column_means(x)
        v[tiny] = np.square(x - m[tiny]).mean(axis=0)
    variance *= n / (n - 1)
    return list(zip(*(a.reshape(*member.shape[:-1], -1) for a in (n, mean, variance))))


def bell_curves(X: Array, y: Array) -> tuple[Array, Array]:
    """Each class's mean and variance (divisor n - 1) of each column, gaps left out.

    A class with too few values borrows those of all the samples. No variance is quite 0.
    """
    n, mean, squares = map(np.array, zip(*(_moments(X[y == c]) for c in range(y.max() + 1))))
    overall_mean = (n * mean).sum(axis=0) / n.sum(axis=0)
    overall = (squares + n * (mean - overall_mean) ** 2).sum(axis=0) / (n.sum(axis=0) - 1)
    variance = np.where(n > 1, squares / np.maximum(n - 1, 1), overall)
    least = LEAST_VARIANCE * overall + np.finfo(float).tiny
    return np.where(n > 0, mean, overall_mean), np.maximum(variance, least)


def _moments(X: Array) -> tuple[Array, Array, Array]:
    """Each column's number of known values, their mean, and their sum of squares about it."""
    gaps = np.isnan(X)
    n = len(X) - gaps.sum(axis=0) if gaps.any() else np.full(X.shape[1], len(X))
    np.copyto(X, 0, where=gaps)  # X is the caller's own copy of one class
    mean = X.sum(axis=0) / np.maximum(n, 1)
    X -= mean
    np.copyto(X, 0, where=gaps)
    return n, mean, np.einsum("ij,ij->j", X, X)
