"""Make a grown tree smaller, and see what each of its splits is worth."""

import numpy as np

from ..core.arrays import Array, ratio
from .impurity import Impurity
from .tree_nodes import Node


def weighted_impurity(node: Node, root: Node, impurity: Impurity) -> float:
    """The node's impurity, times its share of the training set."""
    return float(impurity(node.shares) * node.counts.sum() / root.counts.sum())


def prune(root: Node, impurity: Impurity, leaf_cost: float) -> Node:
    """The part of the tree with the least impurity + leaf_cost x leaves."""
    cost, worth_keeping = {}, set()
    for node in reversed(root.nodes()):  # from the leaves up
        cost[node] = weighted_impurity(node, root, impurity) + leaf_cost  # if it were a leaf
        if not node.is_leaf:
            cost_if_split = cost[node.no] + cost[node.yes]
            if cost_if_split < cost[node] - 1e-14:  # a tie goes to the smaller tree
                cost[node] = cost_if_split
                worth_keeping.add(node)
    return root.keeping(worth_keeping)


def gains(root: Node, impurity: Impurity) -> dict[Node, float]:
    """The impurity that each split removes."""
    nodes = root.nodes()
    counts = np.array([node.counts for node in nodes])
    weight = counts.sum(axis=1)
    held = dict(zip(nodes, impurity(counts / weight[:, None]) * weight / weight[0]))
    return {n: round(held[n] - held[n.no] - held[n.yes], 14) for n in nodes if not n.is_leaf}


def split_order(root: Node, impurity: Impurity) -> list[Node]:
    """The tree's splits, always taking next the one that removes most impurity."""
    gain, order = gains(root, impurity), []
    waiting = [root] if gain else []
    while waiting:
        waiting.remove(node := max(waiting, key=gain.__getitem__))
        order.append(node)
        waiting += [half for half in (node.no, node.yes) if not half.is_leaf]
    return order


def gain_by_feature(root: Node, impurity: Impurity, n_features: int) -> Array:
    """The impurity removed by the questions about each feature."""
    total = np.zeros(n_features)
    for node, gain in gains(root, impurity).items():
        total[node.question.feature] += gain
    return total


def as_shares(amounts: Array) -> Array:
    return ratio(amounts, amounts.sum(), otherwise=0)
