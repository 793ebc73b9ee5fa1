"""Fill gaps with what the training set makes most plausible."""

from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Table
from ..core.checks import check_choice
from ..core.estimator import Transformer


class Imputer(Transformer):
    """Fills numbers with the training median or mean, and categories with the commonest value.

    A column that is empty throughout training is filled with 0.
    """

    accepts_categories = accepts_missing = True

    def __init__(self, strategy: str = "median") -> None:
        self.strategy = strategy

    def _fit(self, X: Array, y: Array) -> None:
        check_choice("strategy", self.strategy, ["median", "mean"])
        known = np.maximum((~np.isnan(X)).sum(axis=0), 1)
        if self.strategy == "mean":
            self.fill_ = np.nansum(X, axis=0) / known
        else:  # sorting puts the gaps last
            middle = np.take_along_axis(np.sort(X, axis=0), np.array([known - 1, known]) // 2, 0)
            self.fill_ = np.nan_to_num(middle.mean(axis=0))
        for j in self.columns_.categories:
            codes = X[~np.isnan(X[:, j]), j].astype(int)
            self.fill_[j] = np.bincount(codes, minlength=1).argmax()

    def transform(self, X: Table) -> Any:
        numbers = self._read(X)
        gaps = np.isnan(numbers)
        filled = np.where(gaps, self.fill_, numbers)
        if not self.columns_.categories:
            return self._like(X, filled)
        given = pd.DataFrame(self.columns_.align(X))
        table = dict(enumerate(filled.T))
        for j, values in self.columns_.categories.items():
            commonest = values[int(self.fill_[j])] if len(values) else 0
            table[j] = pd.Categorical(np.where(gaps[:, j], commonest, given.iloc[:, j].astype("O")))
        return pd.DataFrame(table, index=given.index).set_axis(self.columns_.names, axis=1)
