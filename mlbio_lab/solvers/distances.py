"""Euclidean distances between two sets of samples."""

import numpy as np

from ..core.arrays import Array, blocks


def squared_distances(A: Array, B: Array) -> Array:
    """D[i, j] = |A[i] - B[j]|^2, by one matrix product: |a - b|^2 = |a|^2 - 2 a.b + |b|^2."""
    a, b, b2, centre = A, B, np.vecdot(B, B), np.ones(len(B)) @ B / len(B)
    if centre @ centre > 0.99 * b2.mean():  # far from the origin
        a, b = A - centre, B - centre
        b2 = np.vecdot(b, b)
    a2 = np.vecdot(a, a)
    if B.shape[1] < min(len(A), len(B)):  # two more columns cost less than two more passes over D
        D = np.column_stack([-2 * a, a2, a2**0]) @ np.column_stack([b, b2**0, b2]).T
    else:
        D = a2[:, None] - 2 * (a @ b.T) + b2
    # The subtraction loses the digits of a tiny distance, so those few are measured directly.
    i, j = np.divmod(np.flatnonzero(1e-5 * a2.max() > D), len(B))
    suspect = D[i, j] < 1e-5 * a2[i]
    i, j = i[suspect], j[suspect]
    for part in blocks(len(i), A.shape[1]):
        D[i[part], j[part]] = np.square(A[i[part]] - B[j[part]]).sum(axis=1)
    return D
