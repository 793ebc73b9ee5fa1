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
        self.feature_, self.category_ = self.columns_.one_for_each_category()
        self.names_: Any = self.columns_.names
        if self.columns_.categories:
            self.names_ = self._names_out([self.columns_.name(j) for j in range(X.shape[1])])

    def _names_out(self, names_in: Any) -> list[str]:
        values = {j: index.tolist() for j, index in self.columns_.categories.items()}
        return [
            names_in[j] if c < 0 else f"{names_in[j]} = {values[j][c]}"
            for j, c in zip(self.feature_.tolist(), self.category_.tolist())
        ]

    def transform(self, X: Table) -> Any:
        columns = self._read(X)
        if not self.columns_.categories:
            return self._like(X, columns.copy())
        columns = self.columns_.indicators(columns, self.feature_, self.category_)
        columns[np.isnan(columns) & (self.category_ >= 0)] = 0
        return self._like(X, columns, self.names_)
