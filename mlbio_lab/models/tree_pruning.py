"""Make grown trees smaller."""

import heapq

import numpy as np

from ..core.arrays import Array
from .impurity import IMPURITIES
from .tree_nodes import Trees


def prune(trees: Trees, criterion: str, leaf_cost: float) -> Trees:
    """The subtrees with the least impurity + leaf_cost x leaves (CART's cost-complexity)."""
    cost, keep = weighted_impurity(trees, criterion) + leaf_cost, ~trees.is_leaf
    for nodes in reversed(trees.levels()):
        nodes = nodes[keep[nodes]]
        if_split = cost[trees.left[nodes]] + cost[trees.left[nodes] + 1]
        keep[nodes] = if_split < cost[nodes] - 1e-14
        cost[nodes] = np.minimum(if_split, cost[nodes])
    return trees.cut(keep)


def split_order(tree: Trees, criterion: str) -> list[int]:
    """The splits of one tree, always taking next the one that removes most impurity."""
    impurity, left = weighted_impurity(tree, criterion), tree.left.tolist()
    order, waiting = [], [(0.0, 0)] if left[0] else []
    while waiting:
        order.append(node := heapq.heappop(waiting)[1])
        for child in (left[node], left[node] + 1):
            if left[child] != child:
                change = impurity[left[child]] + impurity[left[child] + 1] - impurity[child]
                heapq.heappush(waiting, (round(change, 14), child))
    return order


def weighted_impurity(trees: Trees, criterion: str) -> Array:
    """Of each node, times its share of the training set. Trees grown together weigh the same."""
    return IMPURITIES[criterion](trees.value) * trees.weight / trees.weight[0]
