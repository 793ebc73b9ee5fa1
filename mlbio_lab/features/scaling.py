"""Put features on one scale, so that no feature counts for more because of its units."""

from typing import Any

import numpy as np

from ..core.arrays import Array, Table, column_means
from ..core.checks import check_number
from ..core.estimator import Transformer


class MinMaxScaler(Transformer):
    """Maps each feature's training range on to [low, high]. New samples may fall outside it."""

    def __init__(self, low: float = 0.0, high: float = 1.0) -> None:
        self.low = low
        self.high = high

    def _fit(self, X: Array, y: Array) -> None:
        self.min_, self.max_ = X.min(axis=0), X.max(axis=0)  # of each feature, in training

    def scale(self, x: Array) -> Array:
        share = (x - self.min_) / _unless_constant(self.max_ - self.min_, self.max_)  # from 0 to 1
        return self.low + share * (self.high - self.low)

    def transform(self, X: Table) -> Any:
        return self._like(X, self.scale(self._read(X)))

    def _check(self, X: Array) -> None:
        check_number("low", self.low)
        check_number("high", self.high, above=self.low)


class StandardScaler(Transformer):
    """z-scores: (x - mean) / sd, with the training set's mean and sd (divisor n)."""

    def _fit(self, X: Array, y: Array) -> None:
        self.mean_ = column_means(X)
        deviation = X - self.mean_
        self.sd_ = np.sqrt(np.einsum("ij,ij->j", deviation, deviation) / len(X))

    def transform(self, X: Table) -> Any:
        z = self._read(X) - self.mean_
        z /= _unless_constant(self.sd_, self.mean_)
        return self._like(X, z)


def _unless_constant(spread: Array, level: Array) -> Array:
    """A feature that is constant, to within rounding, is shifted but not stretched."""
    return np.where(spread > 1e-15 * np.abs(level), spread, 1)
