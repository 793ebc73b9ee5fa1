"""Euclidean distances between two sets of samples."""

from functools import cached_property

import numpy as np

from ..core.arrays import Array, blocks


class Targets:
    """Samples made ready, once, to be measured against many blocks of others."""

    def __init__(self, B: Array) -> None:
        self.given, self.origin, self.b, self.b2 = B, None, B, np.vecdot(B, B)
        centre = np.ones(len(B)) @ B / len(B)
        if centre @ centre > 0.99 * self.b2.mean():  # far from 0
            self.origin, self.b = centre, B - centre
            self.b2 = np.vecdot(self.b, self.b)

    @cached_property
    def widened(self) -> Array:
        return np.column_stack([self.b, self.b2**0, self.b2])


def squared_distances(A: Array, B: Array | Targets) -> Array:
    """D[i, j] = |A[i] - B[j]|^2, by one matrix product: |a - b|^2 = |a|^2 - 2 a.b + |b|^2."""
    to = B if isinstance(B, Targets) else Targets(B)
    a = A if to.origin is None else A - to.origin
    a2, (n, p) = np.vecdot(a, a), to.b.shape
    if p < min(len(A), n):  # two more columns cost less than two more passes over D
        D = np.column_stack([-2 * a, a2, a2**0]) @ to.widened.T
    else:
        D = a2[:, None] - 2 * (a @ to.b.T) + to.b2
    # The subtraction loses the digits of a tiny distance, so those few are measured directly.
    i, j = np.divmod(np.flatnonzero(1e-5 * a2.max() > D), n)
    suspect = D[i, j] < 1e-5 * a2[i]
    i, j = i[suspect], j[suspect]
    for part in blocks(len(i), p):
        D[i[part], j[part]] = np.square(A[i[part]] - to.given[j[part]]).sum(axis=1)
    return D
