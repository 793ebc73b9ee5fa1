"""The training table as trees need it. A split depends only on order, so each column is ranked."""

import numpy as np

from ..core.arrays import Array, chunks
from ..core.columns import Columns

MOST_CATEGORIES = 1000  # each becomes a column
MOST_ROWS = 2**21  # a leaf, a rank and a sample must share one 64-bit sorting key


class RankedTable:
    """Sorted once, for every node of every tree.

    A numeric feature is one column, and a category a column of 0 and 1. A column with gaps is
    ranked twice, with them last and with them first, so that the search finds their best side.
    """

    def __init__(self, X: Array, columns: Columns) -> None:
        if len(X) > MOST_ROWS:
            raise ValueError(f"A tree takes {MOST_ROWS:,} samples at most: take a sample.")
        self.X, self.has_gaps = X, np.isnan(X).any(axis=0)
        feature, category = _columns_to_ask_about(columns)
        again = np.flatnonzero(self.has_gaps[feature])
        gap = np.repeat([np.inf, -np.inf], [len(feature), len(again)])[:, None]
        self.feature = np.append(feature, feature[again])  # behind each column
        self.category = np.append(category, category[again])  # that it stands for, or -1
        self.values = X
        if columns.categories or len(again):
            self.values = columns.indicators(X, self.feature, self.category)
        shape = len(self.feature), len(X)
        self.order = np.empty(shape, np.intp)  # the rows, from the lowest value up
        self.tied = np.zeros(shape, bool)  # in that order: is the next value the same?
        self.ranks = np.zeros(shape, np.min_scalar_type(len(X)))  # equal values share a rank
        for part in chunks(*shape):
            values = np.ascontiguousarray(self.values.T[part])
            values = np.where(np.isnan(values), gap[part], values) if len(again) else values
            self.order[part] = values.argsort(axis=1)
            places = self.order[part] + len(X) * np.arange(len(values))[:, None]
            values = values.take(places)
            self.tied[part, :-1] = values[:, 1:] == values[:, :-1]
            ranks = np.cumsum(~self.tied[part, :-1], axis=1, dtype=self.ranks.dtype)
            self.ranks[part].reshape(-1)[places[:, 1:]] = ranks

    def __len__(self) -> int:
        """The number of columns to choose among."""
        return len(self.feature)


def _columns_to_ask_about(columns: Columns) -> tuple[Array, Array]:
    for j, values in columns.categories.items():
        if len(values) > MOST_CATEGORIES:
            raise ValueError(
                f"Column {columns.name(j)!r} has {len(values):,} categories: drop it if it "
                "names the samples, or merge the rare ones."
            )
    feature, category = columns.one_for_each_category()
    of_two = np.bincount(feature)[feature] == 2  # of two categories, the second says it all
    keep = ~(of_two & (category == 0))
    return feature[keep], category[keep]
