"""Gradient boosting: each small tree is fitted to what the trees before it left unexplained."""

import numpy as np

from ..core.arrays import Array, Table, softmax
from ..core.checks import check_number
from ..core.progress import progress
from .ensemble import Ensemble
from .tree_growing import grow, whole_numbers
from .tree_nodes import Trees
from .tree_splits import Samples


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
        check_number("learning_rate", self.learning_rate, above=0, high=10)
        check_number("max_depth", self.max_depth, 1, whole=True)
        check_number("min_leaf", self.min_leaf, 1, whole=True)
        super()._begin(X)
        self.start_ = np.log(np.bincount(self.y_) / len(X))  # before any tree: the classes' shares
        self.total_ = np.zeros((len(X), len(self.classes_)))

    def _add(self, n: int) -> None:
        self._keep([self._round() for _ in progress(range(n), "Boosting")])
        self.n_members_ += n

    def _round(self) -> Trees:
        n, K = self.total_.shape
        fitted = np.arange(K) if K > 2 else np.array([1])  # of two classes, one says it all
        p = self.combine(self.total_, self.n_members_).T[fitted]
        residual = (self.y_ == fitted[:, None]) - p
        trees = self._fit_residuals(residual)
        leaves, n_nodes = trees.leaves(self.table_.X), len(trees.left)
        # One Newton step in each leaf: the likelihood's slope over its curvature.
        slope = np.bincount(leaves.ravel(), residual.ravel(), n_nodes)
        curvature = np.bincount(leaves.ravel(), (p * (1 - p)).ravel(), n_nodes)
        step = np.divide(slope, curvature, out=np.zeros(n_nodes), where=curvature > 1e-150)
        step *= self.learning_rate * ((K - 1) / K if K > 2 else 1)
        self.total_[:, fitted] += step[leaves].T
        value = np.zeros((n_nodes, K))
        value[leaves, fitted[:, None]] = step[leaves]
        return trees._replace(value=value)

    def _fit_residuals(self, residual: Array) -> Trees:
        """A least-squares tree for each row. Gini impurity is a variance, so its search serves."""
        n_trees, n = residual.shape
        sums = np.ones((2, residual.size), dtype=np.int64)
        sums[1] = whole_numbers(residual).ravel()
        samples = Samples(np.arange(residual.size) % n, sums[1], sums)
        return grow(
            self.table_, samples, np.full(n_trees, n), "gini", self.max_depth, self.min_leaf
        )

    def combine(self, total: Array, n: int) -> Array:
        return softmax(self.start_ + total)

    def emphasis(self, total: Array, y: Array) -> Array:
        """Each training sample's residual, 1 - P(its own class), as a share of their sum."""
        others = self.combine(total, 0) * (y[:, None] != np.arange(total.shape[1]))
        residual = others.sum(axis=1) + 1e-300
        return residual / residual.sum()

    def decision_function(self, X: Table) -> Array:
        """The log-odds of the class that sorts last; with more classes, a column for each."""
        f = self._total(X) + self.start_
        return f[:, 1] - f[:, 0] if len(self.classes_) == 2 else f
