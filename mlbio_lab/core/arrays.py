"""Array types, and the habits that keep array code exact and within memory."""

from collections.abc import Iterator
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


def softmax(f: Array) -> Array:
    """Rows that sum to 1, in proportion to exp(f)."""
    f = np.ascontiguousarray(f.T)  # NumPy is slow along rows as short as two classes
    odds = np.exp(f - f.max(axis=0))
    return (odds / odds.sum(axis=0)).T
