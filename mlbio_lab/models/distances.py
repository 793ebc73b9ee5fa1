"""Euclidean distances between two sets of samples, and the smallest of them."""

from collections.abc import Callable

import numpy as np

from ..core.arrays import Array, blocks


def squared_distances(A: Array, B: Array) -> Array:
    """D[i, j] = |A[i] - B[j]|^2"""
    return squared_distances_to(B)(A)


def squared_distances_to(B: Array) -> Callable[[Array], Array]:
    """A function of A that takes one matrix product: |a - b|^2 = |a|^2 - 2 a.b + |b|^2."""
    b, b2, centre = B, _squared_lengths(B), np.ones(len(B)) @ B / len(B)
    far_from_origin = centre @ centre > 0.99 * b2.mean()
    if far_from_origin:
        b2 = _squared_lengths(b := B - centre)
    # With few features, two more columns in the product are cheaper than two more passes over D.
    padded = np.vstack([-2 * b.T, np.ones(len(b)), b2]) if B.shape[1] < len(B) else None

    def measure(A: Array) -> Array:
        a = A - centre if far_from_origin else A
        a2 = _squared_lengths(a)[:, None]
        D = a2 - 2 * (a @ b.T) + b2 if padded is None else np.hstack([a, a2, a2**0]) @ padded
        # The subtraction loses the digits of a tiny distance, so those few are measured directly.
        i, j = np.divmod(np.flatnonzero(1e-5 * a2.max() > D), len(B))
        suspect = D[i, j] < 1e-5 * a2[i, 0]
        i, j = i[suspect], j[suspect]
        for part in blocks(len(i), A.shape[1]):
            D[i[part], j[part]] = _squared_lengths(A[i[part]] - B[j[part]])
        return D

    return measure


def at_least_kth_smallest(D: Array, k: int) -> Array:
    """For each row, a value that is its k-th smallest or not much above, without sorting it all.

    Deal the row into piles. If k piles each hold something this small, so does the row.
    """
    depth = max(1, D.shape[1] // max(48, 4 * k))
    dealt = D[:, : D.shape[1] // depth * depth].reshape(len(D), depth, -1)
    return np.sort(dealt.min(axis=1), axis=1)[:, k - 1]


def sorted_by_query(query: Array, d2: Array) -> Array:
    """A sorted row for each query, from distances that are listed query by query."""
    counts = np.bincount(query)
    table = np.full((len(counts), counts.max()), np.inf)
    table[np.arange(counts.max()) < counts[:, None]] = d2
    return np.sort(table, axis=1)


def _squared_lengths(X: Array) -> Array:
    return np.einsum("ij,ij->i", X, X)
