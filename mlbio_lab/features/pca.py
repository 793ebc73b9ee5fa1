"""Principal components: the few directions along which the samples differ most."""

from typing import Any

import numpy as np

from ..core.arrays import Array, Table
from ..core.checks import check_number
from ..core.estimator import Transformer


class PCA(Transformer):
    """Gives each sample's place along the n directions of greatest variance. It uses no labels.

    Features are centred but not scaled: put a scaler first if their units differ.
    """

    def __init__(self, n: int = 2) -> None:
        self.n = n

    def _fit(self, X: Array, y: Array) -> None:
        check_number("n", self.n, 1, min(X.shape), whole=True)
        self.mean_ = X.mean(axis=0)
        _, spread, directions = np.linalg.svd(X - self.mean_, full_matrices=False)
        directions, variance = directions[: self.n], spread**2
        # A direction and its opposite are equally good. Take the one whose largest weight is +.
        largest = directions[np.arange(self.n), np.abs(directions).argmax(axis=1)]
        self.components_ = directions * np.sign(largest)[:, None]
        self.explained_variance_ratio_ = variance[: self.n] / (variance.sum() or 1)
        self.names_ = [f"PC{i + 1}" for i in range(self.n)]

    def transform(self, X: Table) -> Any:
        places = (self._read(X) - self.mean_) @ self.components_.T
        return self._like(X, places, self.names_)

    def _names_out(self, names_in: Array) -> Any:
        return self.names_
