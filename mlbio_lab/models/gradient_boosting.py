"""Gradient boosting: each small tree is fitted to what the trees before it left unexplained."""

import numpy as np

from ..core.arrays import Array, Table, one_hot, softmax
from ..core.checks import check_number
from ..solvers.splits import whole_numbers
from .ensemble import Ensemble
from .impurity import IMPURITIES
from .tree_growing import Samples, grow
from .tree_nodes import Node
from .tree_pruning import as_shares, gain_by_feature


class GradientBoosting(Ensemble):
    """Raises the likelihood, as logistic regression does, with a sum of trees as the log-odds.
    With more than two classes, each round grows a tree for each."""

    size_setting = "n_rounds"

    def __init__(
        self, n_rounds: int = 100, learning_rate: float = 0.1, max_depth: int = 3, min_leaf: int = 1
    ) -> None:
        self.n_rounds = n_rounds
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.min_leaf = min_leaf

    def _begin(self, X: Array) -> None:
        super()._begin(X)
        self.Y_ = one_hot(self.y_, len(self.classes_))
        self.start_ = np.log(np.bincount(self.y_) / len(X))  # before any tree: the classes' shares
        self.F_ = np.tile(self.start_, (len(X), 1))  # each training sample's score for each class
        self.spreads_: list[float] = []

    def _add_member(self) -> None:
        """One round: fit a small tree to the residuals, and add a little of it to the scores."""
        P = softmax(self.F_)  # from the scores so far, each class's probability
        residuals = self.Y_ - P  # truth (0 or 1) minus probability: the log-likelihood's gradient
        trees = self._fit_trees(residuals, P)  # for two classes, one tree
        self.F_ = self.F_ + self.learning_rate * self._steps(trees, self.table_.X)
        self.models_.append(trees)

    def _fit_trees(self, residuals: Array, P: Array) -> dict[int, Node]:
        """A tree for each class. A leaf holds one Newton step: the slope over the curvature."""
        K = len(self.classes_)
        scored, damping = (range(K), (K - 1) / K) if K > 2 else (range(1, 2), 1)
        trees = {c: self._tree_for(residuals[:, c]) for c in scored}
        for c, tree in trees.items():
            for leaf in tree.leaves():
                p, slope = P[:, c][leaf.rows], residuals[:, c][leaf.rows].sum()
                curvature = p @ (1 - p)
                leaf.value = damping * slope / curvature if curvature > 1e-150 else 0
        return trees

    def _tree_for(self, residual: Array) -> Node:
        """A least-squares tree. Gini impurity is a variance, so the usual growing serves, with a
        sample divided between two classes according to its residual."""
        self.spreads_.append(spread := np.abs(residual).max() or 1.0)
        whole = whole_numbers(np.ones(1), len(residual))
        second = np.rint(whole * (1 + residual / spread) / 2)
        samples = Samples(self.table_, np.array([[whole - second], [second]]), self.min_leaf)
        return grow(samples, IMPURITIES["gini"], self.max_depth)[0]

    def _vote(self, t: int, X: Array) -> Array:
        return self.learning_rate * self._steps(self.models_[t], X)

    def _steps(self, trees: dict[int, Node], X: Array) -> Array:
        steps = np.zeros((len(X), len(self.classes_)))
        for c, tree in trees.items():
            leaves, place = tree.sort_into_leaves(X)
            steps[:, c] = np.array([leaf.value for leaf in leaves])[place]
        return steps

    def combine(self, total: Array, n: int) -> Array:
        return softmax(self.start_ + total)

    def emphasis(self, total: Array, y: Array) -> Array:
        """Each training sample's residual, 1 - P(its own class), as a share of their sum."""
        others = self.combine(total, 0) * (1 - one_hot(y, total.shape[1]))
        return as_shares(others.sum(axis=1) + 1e-300)

    def decision_function(self, X: Table) -> Array:
        """The log-odds of the class that sorts last; with more classes, a column for each."""
        f = self._total(X) + self.start_
        return f[:, 1] - f[:, 0] if len(self.classes_) == 2 else f

    @property
    def feature_importances_(self) -> Array:
        """Each feature's share of the residuals' variance that the trees explain."""
        trees = [tree for member in self.models_ for tree in member.values()]
        gains = [gain_by_feature(tree, IMPURITIES["gini"], self.n_features_in_) for tree in trees]
        return as_shares(np.square(self.spreads_) @ np.array(gains))

    def _check(self, X: Array) -> None:
        super()._check(X)
        check_number("learning_rate", self.learning_rate, above=0, high=10)
        check_number("max_depth", self.max_depth, 1, whole=True)
        check_number("min_leaf", self.min_leaf, 1, whole=True)
