"""The training table as trees need it. A split depends only on order, so each column is ranked."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Array, chunks
from ..core.columns import Columns

MOST_CATEGORIES = 1000  # each becomes a column
MOST_ROWS = 2**21  # a node, a rank and a sample must share one 64-bit sorting key


@dataclass(frozen=True)
class Questions:
    """The columns that a tree can ask about: each numeric feature, and 0/1 for each category."""

    feature: Array  # the feature behind each column
    category: Array  # the category that it stands for, or -1 for a number

    @classmethod
    def about(cls, columns: Columns) -> Questions:
        counts, first = np.ones(len(columns.names), int), np.full(len(columns.names), -1)
        for j, values in columns.categories.items():
            if len(values) > MOST_CATEGORIES:
                raise ValueError(
                    f"Column {columns.name(j)!r} has {len(values):,} categories: drop it if it "
                    "names the samples, or merge the rare ones."
                )
            # Of two categories, the second says it all.
            counts[j], first[j] = (1, 1) if len(values) == 2 else (max(len(values), 1), 0)
        feature = np.arange(len(counts)).repeat(counts)
        place = np.arange(len(feature)) - (counts.cumsum() - counts)[feature]
        return cls(feature, first[feature] + place)

    def answers(self, X: Array) -> Array:
        """X in these columns. A gap stays a gap, and a new category is none of the known ones."""
        if self.category.max() < 0:
            return np.ascontiguousarray(X)
        X = X.take(self.feature, axis=1)
        return np.where((self.category < 0) | np.isnan(X), X, self.category == X)


class RankedTable:
    """Sorted once, for every node of every tree. A column with gaps is ranked twice, with them
    last and with them first, so that the search finds which side suits them."""

    def __init__(self, X: Array) -> None:
        n, p = X.shape
        if n > MOST_ROWS:
            raise ValueError(f"A tree takes {MOST_ROWS:,} samples at most: take a sample.")
        self.X = X
        self.has_gaps = np.isnan(X).any(axis=0)
        self.column = np.append(np.arange(p), np.flatnonzero(self.has_gaps))  # of each ranking
        shape = len(self.column), n
        self.order = np.empty(shape, np.intp)  # the rows, from the lowest value up
        self.tied = np.zeros(shape, bool)  # in that order: is the next value the same?
        self.ranks = np.empty(shape, np.min_scalar_type(n))  # equal values share a rank
        gap = np.where(np.arange(shape[0]) < p, np.inf, -np.inf)[:, None]
        for part in chunks(*shape):
            values = X.T[self.column[part]]
            if shape[0] > p:
                values = np.where(np.isnan(values), gap[part], values)
            self.order[part] = values.argsort(axis=1)
            places = self.order[part] + n * np.arange(len(values))[:, None]
            values = values.take(places)
            self.tied[part, :-1] = values[:, 1:] == values[:, :-1]
            ranks = np.zeros(values.shape, self.ranks.dtype)
            np.cumsum(~self.tied[part, :-1], axis=1, dtype=ranks.dtype, out=ranks[:, 1:])
            self.ranks[part].reshape(-1)[places] = ranks
