"""Grow a tree from the top: ask the best question, split, and repeat."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..core.arrays import Array
from ..solvers.ranked_table import RankedTable
from ..solvers.splits import Level, Question
from .impurity import Impurity, impurity_after
from .tree_nodes import Node

# Given each leaf's tree, in rising order, it deals rounds of columns: a row for each leaf.
type Lottery = Callable[[list[int]], Iterator[Array]]


def grow(samples: Samples, impurity: Impurity, max_depth: int | None) -> list[Node]:
    """Split each mixed leaf by the question that leaves the purest halves, level after level."""
    roots = samples.roots()  # each tree begins as one leaf that holds all its samples
    leaves, depth = roots, 0
    while leaves:
        samples.count_classes(leaves)
        mixed = [leaf for leaf in leaves if leaf.is_mixed and depth != max_depth]
        leaves, depth = [], depth + 1
        for leaf, question in samples.best_questions(mixed, impurity):  # least impurity_after
            yes = question.ask(samples.X, leaf.rows)  # True or False for each of its samples
            leaves += leaf.split(question, no=leaf.rows[~yes], yes=leaf.rows[yes])
    return roots


@dataclass
class Samples:
    """What one or more trees learn from, and which questions they may ask."""

    table: RankedTable
    counts: Array  # [c, t, i]: how much sample i counts for class c in tree t, as a whole number
    min_leaf: int = 1
    lottery: Lottery | None = None

    @property
    def X(self) -> Array:
        return self.table.X

    def roots(self) -> list[Node]:
        return [Node(np.flatnonzero(used), t) for t, used in enumerate(self.counts.any(axis=0))]

    def count_classes(self, leaves: list[Node]) -> None:
        level = self._level(leaves)
        for leaf, counts, is_mixed in zip(leaves, level.totals.T, level.are_mixed().tolist()):
            leaf.counts, leaf.is_mixed = counts, is_mixed

    def best_questions(self, leaves: list[Node], impurity: Impurity) -> list[tuple[Node, Question]]:
        """Each leaf that can be split, with the best of every feature's every threshold."""
        judge = partial(impurity_after, impurity=impurity)
        waiting = [leaf for leaf in leaves if leaf.size >= 2 * self.min_leaf]
        if not waiting:
            return []
        found: list[Question | None] = [None] * len(waiting)
        for hands in self.lottery([leaf.tree for leaf in waiting]) if self.lottery else [None]:
            # A leaf whose hand held only constant columns takes its next.
            if not (unasked := [i for i, question in enumerate(found) if not question]):
                break
            level = self._level([waiting[i] for i in unasked])
            offered = None if hands is None else hands[unasked]
            for i, question in zip(unasked, level.best_questions(judge, self.min_leaf, offered)):
                found[i] = question
        return [(leaf, question) for leaf, question in zip(waiting, found) if question]

    def _level(self, leaves: list[Node]) -> Level:
        rows, trees = [leaf.rows for leaf in leaves], [leaf.tree for leaf in leaves]
        return Level(self.table, self.counts, rows, trees)
