"""Grow trees from the top, a whole level of all of them at each step."""

from itertools import count
from typing import NamedTuple

import numpy as np

from ..core.arrays import Array
from .tree_nodes import Trees
from .tree_splits import NO_SPLIT, Level, Samples, Splits, best_splits
from .tree_table import RankedTable


class Lottery(NamedTuple):
    """Random columns for each node, whichever other trees are grown beside its own.

    Each tree shuffles the columns into a ring, and each sample holds a random ticket. A node is
    offered m neighbours on the ring, from the place that its samples' tickets add up to.
    """

    m: int
    rings: Array
    tree: Array  # of each sample
    ticket: Array

    def offer(self, level: Level, skip: int) -> Array:
        start = np.add.reduceat(self.ticket[level.members], level.starts) + skip
        places = (start + np.arange(self.m)[:, None]) % self.rings.shape[1]
        return self.rings[self.tree[level.members[level.starts]], places]


def whole_numbers(values: Array) -> Array:
    """In proportion to `values`, to about 12 digits, and small enough for exact sums."""
    bits = 52 - max(values.shape[-1].bit_length(), 10)
    return np.rint(np.ldexp(values, bits - np.frexp(np.abs(values).max())[1])).astype(np.int64)


def grow_classes(
    table: RankedTable,
    y: Array,
    weights: Array,
    criterion: str = "gini",
    max_depth: int | None = None,
    min_leaf: int = 1,
    lottery: Lottery | None = None,
) -> Trees:
    """A tree for each row of whole-number `weights`. A node's value is its classes' shares."""
    tree, row = weights.nonzero()
    sums = (y[row] == np.arange(y.max() + 1)[:, None]).astype(np.int64)
    sums[0] = 1  # the first class is whatever the others leave of the weight
    sums *= weights[tree, row]
    samples = Samples(row, y[row], sums)
    trees = grow(table, samples, np.bincount(tree), criterion, max_depth, min_leaf, lottery)
    shares = np.column_stack([trees.weight - trees.value.sum(axis=1), trees.value])
    return trees._replace(value=shares / trees.weight[:, None])


def grow(
    table: RankedTable,
    samples: Samples,
    sizes: Array,
    criterion: str,
    max_depth: int | None,
    min_leaf: int,
    lottery: Lottery | None = None,
) -> Trees:
    """Trees with these numbers of samples. A node's value is the sum of its weighted targets."""

    level, nodes, splits, n_nodes = Level(np.arange(len(samples.row)), sizes), [], [], 0
    for depth in count():
        totals = np.add.reduceat(samples.sums.take(level.members, 1), level.starts, axis=1)
        nodes.append((level.sizes, totals.T))
        if depth == max_depth:
            break
        y = samples.y[level.members]
        mixed = np.minimum.reduceat(y, level.starts) < np.maximum.reduceat(y, level.starts)
        wanted = mixed & (level.sizes >= 2 * min_leaf)
        if not wanted.any():
            break
        level = level.only(wanted)
        with np.errstate(divide="ignore", invalid="ignore"):  # no sample is right of the last
            best = _search(table, samples, level, criterion, min_leaf, lottery)
        found = best.gain > NO_SPLIT
        if not found.any():
            break
        level, n_left = Level(best.members, level.sizes).only(found), best.n_left[found]
        cut = level.starts + n_left
        ends = level.members[np.array([level.starts, cut - 1, cut, level.starts + level.sizes - 1])]
        splits.append((n_nodes + wanted.nonzero()[0][found], best.ranking[found], ends.T))
        n_nodes += len(wanted)
        level = Level(level.members, np.array([n_left, level.sizes - n_left]).T.ravel())

    size, totals = map(np.concatenate, zip(*nodes))
    trees = Trees.of_leaves(len(sizes), size, totals[:, 0], totals[:, 1:])
    if splits:
        parent, ranking, ends = map(np.concatenate, zip(*splits))
        column = table.column[ranking]
        trees.join_up(parent, column, *table.X[samples.row[ends.T], column])
    return trees


def _search(
    table: RankedTable,
    samples: Samples,
    level: Level,
    criterion: str,
    min_leaf: int,
    lottery: Lottery | None,
) -> Splits:
    if lottery is None:
        return best_splits(table, samples, level, criterion, min_leaf)
    best = best_splits(table, samples, level, criterion, min_leaf, lottery.offer(level, 0))
    for skip in range(lottery.m, len(table.ranks), lottery.m):
        stuck = best.gain == NO_SPLIT  # the columns offered were constant there: try the next
        if not stuck.any():
            break
        rest = level.only(stuck)
        again = best_splits(table, samples, rest, criterion, min_leaf, lottery.offer(rest, skip))
        for old, new, where in zip(best, again, [stuck, stuck, stuck, stuck.repeat(level.sizes)]):
            old[where] = new
    return best
