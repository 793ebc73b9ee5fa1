"""Find nearest neighbours quickly, in bounded memory, and fairly where distances tie."""

from collections.abc import Callable
from typing import Any

import numpy as np
lazy from scipy.spatial import KDTree

from ..core.arrays import Array, chunks
from .distances import Targets

TIE = 1 + 1e-9  # squared distances this close differ only by rounding

type Nearest = Callable[[Array, Any, int], tuple[Array, Array]]


def smallest(D: Array, k: int) -> tuple[Array, Array]:
    """The k smallest values of each row, in order, and the columns in which they stand."""
    rows, n = np.arange(len(D))[:, None], D.shape[1]
    depth = int((n / k) ** 0.5 / 2)
    if depth < 3 or D.size < 2**14:
        columns = D.argpartition(k - 1, axis=1)[:, :k]
    else:  # Deal each row into piles: its k smallest lie in the k piles with the lowest minima.
        piles = n // depth
        lowest = D[:, : piles * depth].reshape(len(D), depth, piles).min(axis=1)
        best = lowest.argpartition(k - 1, axis=1)[:, None, :k]
        dealt = (best + piles * np.arange(depth)[:, None]).reshape(len(D), -1)
        columns = np.hstack([dealt, np.arange(piles * depth, n) + 0 * rows])
    values = D.take(rows * n + columns)
    order = values.argsort(axis=1)[:, :k]
    return values[rows, order], columns[rows, order]


def search(nearest: Nearest, queries: Array, X: Array, k: int) -> tuple[Array, Array]:
    """nearest(queries, X, k), a block at a time. A k-d tree gives the same for a large job with
    few features, without measuring every distance."""
    if X.shape[1] <= 6 and len(queries) > 100 and len(X) > 60 * k:
        distance, index = KDTree(X).query(queries, range(1, k + 1))
        return distance**2, index
    rows = min(max(32, 2 * X.shape[1]), 128)  # with fewer, a matrix product is slow
    parts = chunks(len(queries), len(X), max(2**19, min(rows * len(X), 2**23)))
    targets = Targets(X)
    d2, index = zip(*(nearest(queries[part], targets, k) for part in parts))
    return np.concatenate(d2), np.concatenate(index)


def fill_places(
    nearest: Nearest, queries: Array, X: Array, ballots: Array, k: int
) -> tuple[Array, Array, Array]:
    """For each query and each of k places: the squared distance, the row of X, and its ballot.

    Rows at the same distance pool their ballots, so that none is favoured by its position in X.
    """
    d2, index = search(nearest, queries, X, min(k + 1, len(X)))
    cast = ballots.take(index[:, :k], axis=0)
    tied = np.flatnonzero((d2[:, 1:] <= d2[:, :-1] * TIE).any(axis=1))
    if len(tied):
        # Copies of a row count as one point, or a tie could be thousands deep.
        rows = np.ascontiguousarray(X + 0.0).view(f"V{X[0].nbytes}")[:, 0]
        _, first, point = np.unique(rows, return_index=True, return_inverse=True)
        totals = np.column_stack([np.bincount(point, column) for column in ballots.T])
        cast[tied] = _pooled(nearest, queries[tied], X[first], totals, k, depth=k + 2)
    return d2[:, :k], index[:, :k], cast


def _pooled(
    nearest: Nearest, queries: Array, points: Array, totals: Array, k: int, depth: int
) -> Array:
    """Look `depth` points deep, and then deeper where the tie at place k may run on."""
    depth, pooled = min(depth, len(points)), []
    sizes = totals.sum(axis=1).round().astype(int)
    for part in chunks(len(queries), depth, 2**18):
        d2, index = search(nearest, queries[part], points, depth)
        opens_a_tie = np.diff(d2, axis=1, prepend=-1) > d2 * (TIE - 1)
        tie = opens_a_tie.cumsum().reshape(d2.shape) - 1
        pool = np.add.reduceat(totals.take(index.ravel(), axis=0), np.flatnonzero(opens_a_tie))
        places = np.diff(sizes[index].cumsum(axis=1).clip(0, k), axis=1, prepend=0)
        tie_at_place = tie.repeat(places.ravel()).reshape(-1, k)
        cast = (pool / pool.sum(axis=1, keepdims=True)).take(tie_at_place, axis=0)
        runs_on = tie_at_place[:, -1] == tie[:, -1]
        if depth < len(points) and runs_on.any():
            cast[runs_on] = _pooled(nearest, queries[part][runs_on], points, totals, k, 4 * depth)
        pooled.append(cast)
    return np.concatenate(pooled)
