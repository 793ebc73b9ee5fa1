"""Find the best question for many leaves at once, trying every threshold of every column offered.

The leaves' samples lie end to end. One sort puts them in order within each leaf, and a running
sum then gives the class counts below every threshold. The counts are whole numbers, so they are
exact, and the order of the rows cannot tip a tie.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Array, chunks
from .ranked_table import RankedTable

TIE = 1e-11  # impurities this close differ only by rounding

type Judge = Callable[[Array, Array], Array]  # from the two halves' class counts to an impurity


class Question(NamedTuple):
    """Is the feature above the threshold? Or, given a category, is it this one?"""

    feature: int
    threshold: float
    category: int | None
    gaps_say_yes: bool
    room: float  # from the threshold to the nearest training value

    def ask(self, X: Array, rows: Array) -> Array:
        """True for those of the rows that answer yes."""
        x = X[:, self.feature][rows]
        if self.category is not None:
            return (x == self.category) | (np.isnan(x) & self.gaps_say_yes)
        return ~(x <= self.threshold) if self.gaps_say_yes else x > self.threshold


def whole_numbers(values: Array, n: int) -> Array:
    """In proportion to `values`, to about 12 digits, and small enough for n to sum exactly."""
    bits = 52 - max(n.bit_length(), 10)
    return np.rint(np.ldexp(values * 1.0, bits - math.frexp(values.max())[1]))


class Level:
    """Some leaves, each with its rows in order and the tree that it belongs to.

    counts[c, t, i] is how much sample i counts for class c in tree t.
    """

    def __init__(
        self, table: RankedTable, counts: Array, leaves: Sequence[Array], trees: Sequence[int]
    ) -> None:
        self.table, self.rows = table, np.concatenate(leaves)
        self.sizes = np.array([len(rows) for rows in leaves])
        self.starts = self.sizes.cumsum() - self.sizes
        in_tree = np.multiply(trees, len(table.X)).repeat(self.sizes) + self.rows
        self.counts = counts.reshape(len(counts), -1).take(in_tree, axis=1)
        self.totals = np.add.reduceat(self.counts, self.starts, axis=1)

    def are_mixed(self) -> Array:
        """For each leaf: do its samples differ in their shares of the classes?"""
        shares = self.counts / self.counts.sum(axis=0)
        differs = shares != shares[:, self.starts].repeat(self.sizes, axis=1)
        return np.logical_or.reduceat(differs.any(axis=0), self.starts)

    def best_questions(
        self, judge: Judge, min_leaf: int, hands: Array | None
    ) -> list[Question | None]:
        """For each leaf, the question that `judge` scores lowest, if it has one.

        Leaf i may use the columns hands[i], or all. Of equally good questions, the first column
        wins, and then the lowest threshold.
        """
        self.judge, offered = judge, None if hands is None else hands.T
        self.leaves, self.places = np.arange(len(self.sizes)), np.arange(len(self.rows))
        self.leaf = self.leaves.repeat(self.sizes)  # of each place
        below = self.places + 1 - self.starts[self.leaf]
        self.too_small = np.minimum(below, self.sizes[self.leaf] - below) < min_leaf
        self.whole = self.totals.repeat(self.sizes, axis=1)[:, None]
        parts = chunks(len(self.table if offered is None else offered), len(self.rows), 2**15)
        best = self._best_among(next(parts), offered)
        for part in parts:
            found = self._best_among(part, offered, to_beat=best[0] - TIE)
            best = best if found is None else np.where(found[0] < best[0] - TIE, found, best)
        return [self._question(*facts) for facts in best.T.tolist()]

    def _best_among(self, part: slice, offered: Array | None, to_beat: Any = None) -> Any:
        """A column for each leaf, holding the arguments of `_question`."""
        order, tied = self._sort(part if offered is None else offered[part])
        no = self.counts.take(order, axis=1, mode="wrap")  # twice as quick as checking each place
        no[:, :, self.starts[1:]] -= self.totals[:, None, :-1]  # start again from 0 in each leaf
        no.cumsum(axis=2, out=no)
        yes = self.whole - no
        with np.errstate(invalid="ignore"):  # no sample lies above the last
            impurity = self.judge(no.transpose(1, 2, 0), yes.transpose(1, 2, 0))
        np.putmask(impurity, tied | self.too_small, np.inf)
        by_column = np.minimum.reduceat(impurity, self.starts, axis=1)
        lowest = by_column.min(axis=0)
        if to_beat is not None and not (lowest < to_beat).any():
            return None
        winner = (by_column <= lowest + TIE).argmax(axis=0)
        good = (impurity[winner[self.leaf], self.places] <= (lowest + TIE)[self.leaf]).nonzero()[0]
        cut, end = good[good.searchsorted(self.starts)], self.starts + self.sizes - 1
        column = winner + part.start if offered is None else offered[part][winner, self.leaves]
        marks = order[winner, np.array([self.starts, cut, np.minimum(cut + 1, end), end])]
        values = self.table.values[self.rows[marks], column]
        return np.array([lowest, column, 2 * (end - cut) >= self.sizes, *values])

    def _question(self, impurity: float, column: float, most_yes: float, *values: float) -> Any:
        """The values ran from `first` to `below`, and then from `above` to `last`."""
        if impurity == math.inf:
            return None
        first, below, above, last = values
        feature, category = self.table.feature[int(column)], self.table.category[int(column)]
        # Where training met no gap, one follows the majority.
        gaps_say_yes = math.isnan(last) or (most_yes > 0 and not math.isnan(first))
        if math.isnan(below + above):  # the question is only: is the value missing?
            return Question(feature, math.inf if gaps_say_yes else -math.inf, None, gaps_say_yes, 0)
        middle = (below + above) / 2
        threshold = middle if middle < above else below  # the middle may round up
        asked = None if category < 0 else category
        return Question(feature, threshold, asked, gaps_say_yes, middle - below)

    def _sort(self, which: Array | slice) -> tuple[Array, Array]:
        """For each column: the order within the leaves, and whether each value equals the next."""
        table, n = self.table, len(self.table.X)
        if not isinstance(which, slice):
            ranks = table.ranks.take((which * n).repeat(self.sizes, axis=1) + self.rows)
        elif len(self.rows) == self.sizes[0] == n:
            return table.order[which], table.tied[which]
        else:
            ranks = table.ranks[which].take(self.rows, axis=1, mode="wrap")
        # Sorting numbers whose bits spell (leaf, rank, place) is several times faster than argsort.
        low = len(self.rows).bit_length()
        high = low + n.bit_length()
        kind: Any = np.uint32 if len(self.leaves) << high <= 2**32 else np.uint64
        keys = ranks.astype(kind) << low
        keys |= (self.leaf << high | self.places).astype(kind)
        keys.sort(axis=1)
        order = (keys & (2**low - 1)).astype(np.intp)
        keys >>= low
        tied = np.zeros(keys.shape, bool)
        np.equal(keys[:, 1:], keys[:, :-1], out=tied[:, :-1])
        return order, tied
