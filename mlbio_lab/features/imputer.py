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
        given, categories = pd.DataFrame(self.columns_.align(X)), self.columns_.categories
        numeric = np.delete(np.arange(gaps.shape[1]), list(categories))
        words = given.take(list(categories), axis=1)
        for i, (j, values) in enumerate(categories.items()):
            if gaps[:, j].any():
                commonest = values[int(self.fill_[j])] if len(values) else 0
                column = np.where(gaps[:, j], commonest, words.iloc[:, i].astype(object))
                words.isetitem(i, pd.Categorical(column))
        table = pd.concat([pd.DataFrame(filled[:, numeric], given.index), words], axis=1)
        table = table.take(np.argsort([*numeric, *categories]), axis=1)
        table.attrs = given.attrs
        return table.set_axis(self.columns_.names, axis=1)

    def _check(self, X: Array) -> None:
        check_choice("strategy", self.strategy, ["median", "mean"])
