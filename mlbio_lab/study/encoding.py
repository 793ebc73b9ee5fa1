"""A table as numbers, with a record of which values were absent."""

from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Table
from ..core.estimator import Transformer

VALUE, ABSENT = -1, -2  # what a new column holds, unless it stands for a category (0, 1, ...)


class Encode(Transformer):
    """A 0/1 column for each category, and at the end one for each column that has gaps.

    Gaps stay gaps. `source_` is the original column of each new one, and `holds_` its kind.
    """

    accepts_categories = accepts_missing = True

    def _fit(self, X: Array, y: Array) -> None:
        categories, names = self.columns_.categories, self.columns_.names.tolist()
        columns = []
        for j, name in enumerate(names):
            if j in categories:
                columns += [(j, i, f"{name} = {value}") for i, value in enumerate(categories[j])]
            else:
                columns.append((j, VALUE, name))
        with_gaps = np.flatnonzero(np.isnan(X).any(axis=0))
        columns += [(j, ABSENT, f"{names[j]} absent") for j in with_gaps]
        source, holds, new_names = zip(*columns)
        self.source_, self.holds_ = np.array(source), np.array(holds)
        self.names_ = pd.Index(new_names)

    def transform(self, X: Table) -> Any:
        values = self._read(X)[:, self.source_]
        category, absent = self.holds_ >= 0, self.holds_ == ABSENT
        codes = values[:, category]
        values[:, category] = np.where(np.isnan(codes), np.nan, codes == self.holds_[category])
        values[:, absent] = np.isnan(values[:, absent])
        return self._like(X, values, self.names_)

    def _names_out(self, names_in: Array) -> Any:
        return self.names_
