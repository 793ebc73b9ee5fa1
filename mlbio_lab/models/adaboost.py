"""AdaBoost: each small tree is fitted with more weight on the samples called wrongly so far."""

import numpy as np

from ..core.arrays import Array, Table, one_hot, softmax
from .ensemble import Ensemble
from .tree import DecisionTree
from .tree_pruning import as_shares

TINY = 1e-16  # keeps a perfect tree's say finite


class AdaBoost(Ensemble):
    """f(x) = sum of alpha_t h_t(x), and 2 f(x) is taken as the log-odds. More than two classes
    follow SAMME. It stops early at a tree that is perfect, or no better than chance."""

    size_setting = "n_rounds"

    def __init__(self, n_rounds: int = 50, max_depth: int = 1) -> None:
        self.n_rounds = n_rounds
        self.max_depth = max_depth

    def _begin(self, X: Array) -> None:
        super()._begin(X)
        self.weights_ = np.full(len(X), 1 / len(X))  # those that the next round would use
        self.bonus_ = 0.5 * np.log(len(self.classes_) - 1)  # among many, beating chance is enough
        self.errors_: list[float] = []
        self.alphas_: list[float] = []

    def _add_member(self) -> None:
        """One round: fit a weak learner, give it its say, and shift weight on to its mistakes."""
        if self._has_stopped():
            return
        tree = self._small_tree(self.weights_)  # fitted with each sample counting by its weight
        wrong = calls(tree, self.table_.X) != self.y_
        error = self.weights_[wrong].sum()
        alpha = 0.5 * np.log((1 - error) / max(error, TINY)) + self.bonus_  # two classes: no bonus
        weights = self.weights_ * np.exp(np.where(wrong, alpha, -alpha))
        self.weights_ = weights / weights.sum()
        self.models_.append(tree)
        self.errors_.append(float(error))
        self.alphas_.append(float(alpha))

    def _small_tree(self, weights: Array) -> DecisionTree:
        return DecisionTree(max_depth=self.max_depth).grown_for(self, [weights])[0]

    def _has_stopped(self) -> bool:
        chance = 1 - 1 / len(self.classes_)
        return bool(self.errors_) and not 0 < self.errors_[-1] < chance - 1e-10

    def _vote(self, t: int, X: Array) -> Array:
        return self.alphas_[t] * one_hot(calls(self.models_[t], X), len(self.classes_))

    def combine(self, total: Array, n: int) -> Array:
        return softmax(2 * total)

    def emphasis(self, total: Array, y: Array) -> Array:
        """The training samples' weights after the rounds whose votes add up to `total`."""
        return softmax(-2 * total[None, np.arange(len(y)), y])[0]

    def decision_function(self, X: Table) -> Array:
        """f(x), which favours the class that sorts last; with more classes, a column for each."""
        total = self._total(X)
        return total[:, 1] - total[:, 0] if len(self.classes_) == 2 else total

    @property
    def feature_importances_(self) -> Array:
        """The trees' own, weighted by their say."""
        each = np.array([tree.feature_importances_ for tree in self.models_])
        return as_shares(np.array(self.alphas_) @ each)

    def _check(self, X: Array) -> None:
        super()._check(X)
        DecisionTree(max_depth=self.max_depth)._check(X)


def calls(tree: DecisionTree, X: Array) -> Array:
    """The number of the class that the tree gives each row."""
    leaves, place = tree.root_.sort_into_leaves(X)
    return np.array([leaf.shares for leaf in leaves]).round(10).argmax(axis=1)[place]
