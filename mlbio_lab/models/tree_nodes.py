"""Fitted trees as flat arrays with an entry for each node, and the walk from root to leaf."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..core.arrays import Array


class Trees(NamedTuple):
    """One tree or many. A sample goes to node `left` if its value in `column` is at most
    `threshold`, and otherwise to `left + 1`. A leaf leads back to itself."""

    roots: Array
    left: Array
    column: Array
    threshold: Array
    room: Array  # from the threshold to the node's nearest training value
    gap_right: Array  # does a missing value go right?
    size: Array  # training samples
    weight: Array
    value: Array  # what the node predicts: a row, with an entry for each class

    @classmethod
    def of_leaves(cls, n_trees: int, size: Array, weight: Array, value: Array) -> Trees:
        n = len(size)
        unasked = np.zeros(n, int), np.full(n, np.inf), np.zeros(n), np.zeros(n, bool)
        return cls(np.arange(n_trees), np.arange(n), *unasked, size, weight, value)

    def join_up(
        self, parent: Array, column: Array, first: Array, below: Array, above: Array, last: Array
    ) -> None:
        """Give these nodes the children that follow the roots, in pairs. In each, the samples ran
        from `first` to `below` on the left and from `above` to `last` on the right."""
        left = len(self.roots) + 2 * np.arange(len(parent))
        middle = (below + above) / 2
        threshold = np.where(middle < above, middle, below)  # the middle may round up
        threshold[np.isnan(above)] = np.inf  # the question is only: is the value missing?
        threshold[np.isnan(below)] = -np.inf
        self.left[parent], self.column[parent], self.threshold[parent] = left, column, threshold
        self.room[parent] = middle - below
        # Where training met no gap, one follows the majority.
        majority = self.size[left + 1] >= self.size[left]
        self.gap_right[parent] = np.isnan(last) | (majority & ~np.isnan(first))

    @classmethod
    def together(cls, parts: Sequence[Trees]) -> Trees:
        joined = cls(*map(np.concatenate, zip(*parts)))
        counts = np.array([len(part.left) for part in parts])
        shift = counts.cumsum() - counts
        return joined._replace(
            roots=joined.roots + shift.repeat([len(part.roots) for part in parts]),
            left=joined.left + shift.repeat(counts),
        )

    @property
    def is_leaf(self) -> Array:
        return self.left == np.arange(len(self.left))

    def levels(self, which: slice = slice(None)) -> list[Array]:
        """The nodes at depth 0, 1, 2, ... of these trees, each level from left to right."""
        levels, nodes = [], self.roots[which]
        while len(nodes):
            levels.append(nodes)
            left = self.left[nodes]
            nodes = (left[left != nodes, None] + [0, 1]).ravel()
        return levels

    def leaves(self, X: Array, which: slice = slice(None)) -> Array:
        """The leaf that each row of X reaches: a row of the answer for each of these trees."""

        def step(node: Array, x: Array) -> Array:
            right = x > self.threshold.take(node)
            if (gap := np.isnan(x)).any():
                right |= gap & self.gap_right.take(node)
            return self.left.take(node) + right

        roots = self.roots[which]
        found = step(roots[:, None], X.T[self.column[roots]]).ravel()
        walking = (self.left.take(found) != found).nonzero()[0]
        node, row = found[walking], walking % len(X) * X.shape[1]
        while len(node):
            for _ in range(2):  # a leaf can wait: it is cheaper than looking after every step
                node = step(node, X.take(row + self.column.take(node)))
            found[walking] = node
            on = (self.left.take(node) != node).nonzero()[0]
            walking, node, row = walking[on], node[on], row[on]
        return found.reshape(len(roots), len(X))

    def cut(self, keep: Array) -> Trees:
        """These trees, with a leaf in place of every split that is not marked in `keep`."""
        stunted = self._replace(
            left=np.where(keep, self.left, np.arange(len(keep))),
            threshold=np.where(keep, self.threshold, np.inf),
            gap_right=keep & self.gap_right,
        )
        alive = np.sort(np.concatenate(stunted.levels()))
        rest = (values[alive] for values in stunted[2:])
        return Trees(alive.searchsorted(self.roots), alive.searchsorted(stunted.left[alive]), *rest)
