"""A tree is a node: a leaf, or a question with a smaller tree for each answer."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..core.arrays import Array


class Node:
    __slots__ = ("counts", "is_mixed", "no", "question", "rows", "size", "tree", "value", "yes")
    counts: Array  # its samples' total weight in each class
    is_mixed: bool
    no: Node
    yes: Node
    value: Any  # what a leaf of a boosted tree adds to the score

    def __init__(self, rows: Array, tree: int = 0) -> None:
        self.rows: Any = rows  # the training samples in a leaf
        self.size = len(rows)
        self.tree = tree  # among those that are grown side by side
        self.question: Any = None

    @property
    def is_leaf(self) -> bool:
        return self.question is None

    @property
    def shares(self) -> Array:
        return self.counts / self.counts.sum()

    def split(self, question: Any, no: Array, yes: Array) -> list[Node]:
        """Turn a leaf into a question, and return the new leaves that hold these rows."""
        self.no, self.yes = Node(no, self.tree), Node(yes, self.tree)
        self.question, self.rows = question, None
        return [self.no, self.yes]

    def levels(self) -> Iterator[list[Node]]:
        """The nodes at depth 0, 1, 2, ... Each "no" comes before its "yes"."""
        level = [self]
        while level:
            yield level
            level = [half for node in level if node.question for half in (node.no, node.yes)]

    def nodes(self) -> list[Node]:
        """Every node, each before its own branches."""
        return [node for level in self.levels() for node in level]

    def leaves(self) -> list[Node]:
        return [node for node in self.nodes() if node.is_leaf]

    def path(self, x: Array) -> list[Node]:
        """The nodes that one sample passes, from here to its leaf."""
        path = [self]
        while question := path[-1].question:
            path.append(path[-1].yes if question.ask(x[None], [0])[0] else path[-1].no)
        return path

    def sort_into_leaves(self, X: Array) -> tuple[list[Node], Array]:
        """The leaves that the rows of X reach, and each row's place in that list."""
        leaves: list[Node] = []
        place, waiting = np.empty(len(X), int), [(self, np.arange(len(X)))]
        while waiting:
            node, rows = waiting.pop()
            if node.question is None:
                place[rows] = len(leaves)
                leaves.append(node)
            elif len(rows):
                yes = node.question.ask(X, rows)
                waiting += [(node.no, rows[~yes]), (node.yes, rows[yes])]
        return leaves, place

    def shares_for(self, X: Array) -> Array:
        """For each row of X, the classes' shares in the leaf that it reaches."""
        leaves, place = self.sort_into_leaves(X)
        counts = np.array([leaf.counts for leaf in leaves])
        return (counts / counts.sum(axis=1, keepdims=True)).round(12).take(place, axis=0)

    def keeping(self, splits: set[Node]) -> Node:
        """A copy that makes only these splits, and has a leaf in place of each of the others."""
        copies: dict[Node, Node] = {}
        for node in reversed(self.nodes()):
            copies[node] = twin = Node(np.arange(0))
            twin.size, twin.counts = node.size, node.counts
            if node in splits:
                twin.question, twin.no, twin.yes = node.question, copies[node.no], copies[node.yes]
        return copies[self]
