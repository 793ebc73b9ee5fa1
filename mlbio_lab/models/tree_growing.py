"""Grow a tree from the top: ask the best question, split, and repeat."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count

import numpy as np

from ..core.arrays import Array
from ..solvers.ranked_table import RankedTable
from ..solvers.splits import Judge, Question, best_questions
from .impurity import Impurity, impurity_after
from .tree_nodes import Node


def grow(samples: Samples, impurity: Impurity, max_depth: int | None) -> Node:
    """Split each mixed leaf by the question that leaves the purest halves, level after level."""
    judge = partial(impurity_after, impurity=impurity)  # a question's mark: the lower the better
    root = samples.leaf(samples.rows)
    leaves, depth = [root], 0
    while leaves and depth != max_depth:
        mixed = [leaf for leaf in leaves if leaf.is_mixed]  # a pure leaf is finished
        leaves, depth = [], depth + 1
        for leaf, question in samples.best_questions(mixed, judge):  # tries every threshold
            yes = question.ask(samples.X, leaf.rows)
            leaf.split(question, no=samples.leaf(leaf.rows[~yes]), yes=samples.leaf(leaf.rows[yes]))
            leaves += [leaf.no, leaf.yes]
    return root


@dataclass
class Samples:
    """What one tree learns from, and which questions it may ask."""

    table: RankedTable
    counts: Array  # counts[c, i]: how much sample i counts for class c, as a whole number
    min_leaf: int = 1
    lottery: Callable[[], Array] | None = None  # a forest's hands of columns, for one leaf

    @property
    def X(self) -> Array:
        return self.table.X

    @property
    def rows(self) -> Array:
        return np.flatnonzero(self.counts.any(axis=0))

    def leaf(self, rows: Array) -> Node:
        return Node(rows, np.add.reduce(self.counts.take(rows, axis=1), axis=1))

    def best_questions(self, leaves: list[Node], judge: Judge) -> Iterator[tuple[Node, Question]]:
        """Each leaf that can be split, with its question."""
        waiting = [leaf for leaf in leaves if leaf.size >= 2 * self.min_leaf]
        hands = {leaf: self.lottery() for leaf in waiting} if self.lottery else {}
        for turn in count():
            offered = np.array([hands[leaf][turn] for leaf in waiting]) if hands else None
            rows = [leaf.rows for leaf in waiting]
            found = best_questions(self.table, self.counts, rows, judge, self.min_leaf, offered)
            yield from ((leaf, question) for leaf, question in zip(waiting, found) if question)
            # A leaf whose hand held only constant columns takes its next.
            waiting = [leaf for leaf, question in zip(waiting, found) if not question]
            if not (waiting and hands) or turn + 1 == len(hands[waiting[0]]):
                return
