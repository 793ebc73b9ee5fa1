"""With more features than samples, weights need only the few directions that the samples span."""

import numpy as np

from ..core.arrays import Array


class Span:
    """Perpendicular unit vectors from which every row of X can be built. `X` is in their terms.

    Features on a far larger scale keep an axis each: in X X' they would drown the others.
    """

    def __init__(self, X: Array) -> None:
        size = np.einsum("ij,ij->j", X, X)
        self.large = size > 1e6 * np.partition(size, -len(X))[-len(X)]
        self.rest = X * ~self.large if self.large.any() else X
        values, U = np.linalg.eigh(self.rest @ self.rest.T)
        keep = values > 1e-14 * values[-1]
        U, length = U[:, keep], np.sqrt(values[keep])
        self.mix = U / length  # the samples that make up each unit vector
        self.X = np.hstack([U * length, X[:, self.large]])

    def shrink(self, weights: Array) -> Array:
        """From a row for each feature to a row for each direction."""
        return np.concatenate([self.mix.T @ (self.rest @ weights), weights[self.large]])

    def expand(self, weights: Array) -> Array:
        """And back again."""
        mixed, own = np.split(weights, [self.mix.shape[1]])
        full = self.rest.T @ (self.mix @ mixed)
        full[self.large] = own
        return full
