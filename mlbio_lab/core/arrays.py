"""Array types, and the habits that keep array code exact and within memory."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Table = Any  # samples in rows: a DataFrame, a 2-D array or a list of rows
type Labels = Any  # one string or number for each sample


CACHE = 2**16  # this many numbers, and a few temporary copies, stay in the processor's cache


def chunks(n: int, width: int, budget: int = CACHE) -> Iterator[slice]:
    """Cut n things of `width` numbers each into slices, of one each if need be."""
    step = max(1, budget // max(width, 1))
    return (slice(start, min(start + step, n)) for start in range(0, n, step))


def blocks(n: int, width: int) -> Iterator[slice]:
    """Cut `n` rows into slices, so that `width` numbers for each row fit the processor's cache."""
    return chunks(n, width, max(CACHE, 64 * width))


def column_means(X: Array) -> Array:
    """Means that are exact for a constant column, which must centre to 0 and not to noise."""
    return X[0] + (X - X[0]).mean(axis=0)


def one_hot(y: Array, n_classes: int) -> Array:
    """A row for each sample, with 1 in the column of its class and 0 in the others."""
    return np.eye(n_classes).take(y, axis=0)


def cross_table(rows: Array, columns: Array, shape: tuple[int, int]) -> Array:
    """How many samples there are with each pair of these two codes."""
    return np.bincount(rows * shape[1] + columns, minlength=shape[0] * shape[1]).reshape(shape)


def ratio(top: Array, bottom: Array, otherwise: Any) -> Array:
    """top / bottom, with `otherwise` for 0 / 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where((top == 0) & (bottom == 0), otherwise, top / bottom)


def sigmoid(f: Array) -> Array:
    """1 / (1 + exp(-f)), in a form that is quick and cannot overflow."""
    return 0.5 + 0.5 * np.tanh(f / 2)


def softmax(f: Array) -> Array:
    """Rows that sum to 1, in proportion to exp(f). One number a sample is a log-odds."""
    # NumPy is slow along rows as short as two classes.
    f = np.array([np.zeros(len(f)), f]) if f.ndim == 1 else np.ascontiguousarray(f.T)
    odds = np.exp(f - f.max(axis=0))
    return (odds / odds.sum(axis=0)).T


def in_blocks(function: Callable[[Array], Array], X: Array, width: int) -> Array:
    """function(X), a few rows at a time, where each row takes `width` numbers to work out."""
    return np.concatenate([function(X[rows]) for rows in blocks(len(X), width)])
