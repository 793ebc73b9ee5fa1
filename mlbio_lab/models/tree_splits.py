"""Find the best split of many nodes at once, trying every threshold of every column offered.

The nodes' samples lie end to end. One sort puts them in order within each node, and a running
sum then gives what lies left of every threshold. The sums are of whole numbers, so they are
exact, and the order of the rows cannot tip a tie.
"""

from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Array, chunks
from .impurity import GAINS
from .tree_table import RankedTable

NO_SPLIT = -1.0


class Samples(NamedTuple):
    """The training samples of one or more trees, tree after tree, each in the order of its rows."""

    row: Array  # in the table
    y: Array  # class or residual
    sums: Array  # whole numbers: sums[0] is the weight, and sums[1:] the weighted targets


class Level:
    """Nodes, as runs of `members` (positions in `Samples`) of these `sizes`."""

    def __init__(self, members: Array, sizes: Array) -> None:
        self.members, self.sizes, self.starts = members, sizes, sizes.cumsum() - sizes

    def only(self, chosen: Array) -> Level:
        if chosen.all():
            return self
        return Level(self.members[chosen.repeat(self.sizes)], self.sizes[chosen])


class Splits(NamedTuple):
    gain: Array  # of each node's best split, or NO_SPLIT
    ranking: Array  # the table's ranking that it cuts
    n_left: Array
    members: Array  # each node's members, sorted so that the first n_left go left


def best_splits(
    table: RankedTable,
    samples: Samples,
    level: Level,
    criterion: str,
    min_leaf: int,
    offered: Array | None = None,
) -> Splits:
    """Node i may use the rankings offered[:, i], or all. Of equally good splits, the first column
    wins, and then the lowest threshold."""
    members, sizes, starts = level.members, level.sizes, level.starts
    nodes, places = np.arange(len(sizes)), np.arange(len(members))
    node, rows, sums = nodes.repeat(sizes), samples.row[members], samples.sums.take(members, 1)
    totals = np.add.reduceat(sums, starts, axis=1)
    total = totals.astype(float).repeat(sizes, axis=1)
    n_left = places + (1 - starts)[node]
    too_small = np.minimum(n_left, sizes[node] - n_left) < min_leaf
    unweighted = sums[0].max() == 1

    def left_of(k: int, order: Array) -> Array:
        values = sums[k].take(order)
        values[:, starts[1:]] -= totals[k, :-1]  # start again from 0 in each node
        return values.cumsum(axis=1, out=values).astype(float)

    def search(part: slice) -> Splits:
        order, tied = _sort(table, rows, level, part if offered is None else offered[part])
        w_left = n_left.astype(float) if unweighted else left_of(0, order)
        targets = ((left_of(k, order), total[k]) for k in range(1, len(sums)))
        gain = GAINS[criterion](w_left, total[0], targets)
        np.putmask(gain, tied | too_small, NO_SPLIT)
        by_column = np.maximum.reduceat(gain, starts, axis=1)
        top = by_column.max(axis=0)
        enough = _nearly(top)
        winner = (by_column >= enough).argmax(axis=0)
        won = (winner * len(places))[node] + places
        good = (gain.take(won) >= enough[node]).nonzero()[0]
        cut = good[good.searchsorted(starts)]
        ranking = winner + part.start if offered is None else offered[part][winner, nodes]
        return Splits(top, ranking, n_left[cut], members[order.take(won)])

    parts = chunks(len(table.ranks if offered is None else offered), len(members))
    best = search(next(parts))
    for found in map(search, parts):
        better = _nearly(found.gain) > best.gain
        for old, new, where in zip(best, found, [better, better, better, better[node]]):
            np.copyto(old, new, where=where)
    return best


def _sort(
    table: RankedTable, rows: Array, level: Level, which: Array | slice
) -> tuple[Array, Array]:
    """For each ranking: the order within the nodes, and whether each value equals the next."""
    n, n_nodes = len(table.X), len(level.sizes)
    if not isinstance(which, slice):
        ranks = table.ranks.take((which * n).repeat(level.sizes, axis=1) + rows)
    elif n_nodes == 1 and np.array_equal(rows, np.arange(n)):
        return table.order[which], table.tied[which]
    else:
        ranks = table.ranks[which].take(rows, axis=1)
    # Sorting numbers whose bits spell (node, rank, place) is several times faster than argsort.
    low = len(rows).bit_length()
    high = low + n.bit_length()
    kind: Any = np.uint32 if n_nodes << high <= 2**32 else np.uint64
    node = (np.arange(n_nodes, dtype=kind) << high).repeat(level.sizes)
    keys = ranks.astype(kind)
    keys <<= low
    keys |= node | np.arange(len(rows), dtype=kind)
    keys.sort(axis=1)
    order = np.bitwise_and(keys, 2**low - 1, out=np.empty(keys.shape, np.intp), casting="unsafe")
    keys >>= low
    tied = np.zeros(keys.shape, bool)
    np.equal(keys[:, 1:], keys[:, :-1], out=tied[:, :-1])
    return order, tied


def _nearly(gain: Array) -> Array:
    """Gains from here up differ from `gain` only by rounding."""
    return gain - (1e-9 * np.abs(gain) + 1e-14)
