"""Turn categories into numbers without inventing an order for them."""

from typing import Any

import numpy as np

from ..core.arrays import Array, Table
from ..core.estimator import Transformer


class OneHotEncoder(Transformer):
    """One 0/1 column for each category seen in training; numeric columns pass through.

    A new or missing category is 0 in all of them.
    """

    accepts_categories = accepts_missing = True

    def _fit(self, X: Array, y: Array) -> None:
        categories = self.columns_.categories
        self.names_: Any = self.columns_.names
        if categories:
            self.names_ = [
                self.columns_.name(j) + ending
                for j in range(X.shape[1])
                for ending in ([f" = {v}" for v in categories[j]] if j in categories else [""])
            ]

    def transform(self, X: Table) -> Any:
        numbers = self._read(X)
        categories = self.columns_.categories
        if not categories:
            return self._like(X, numbers.copy())
        columns = [
            x[:, None] == np.arange(len(categories[j])) if j in categories else x[:, None]
            for j, x in enumerate(numbers.T)
        ]
        return self._like(X, np.hstack(columns, dtype=float), self.names_)
