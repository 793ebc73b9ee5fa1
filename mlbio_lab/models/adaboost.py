"""AdaBoost: each small tree is fitted with more weight on the samples called wrongly so far."""

import numpy as np

from ..core.arrays import Array, Table, softmax
from ..core.progress import progress
from .ensemble import Ensemble
from .tree import DecisionTree
from .tree_growing import whole_numbers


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
        self.errors_: list[float] = []
        self.alphas_: list[float] = []

    def _add(self, n: int) -> None:
        grown, weak, K = [], DecisionTree(max_depth=self.max_depth), len(self.classes_)
        for _ in progress(range(n), "Boosting"):
            if self.errors_ and not 0 < self.errors_[-1] < 1 - 1 / K - 1e-10:
                break
            w = np.maximum(whole_numbers(self.weights_), 1)
            tree = weak.grow_on(self.table_, self.y_, w[None])
            says = tree.value.round(10).argmax(axis=1)
            wrong = says[tree.leaves(self.table_.X)[0]] != self.y_
            alpha = self._reweigh(wrong, error=w[wrong].sum() / w.sum())
            grown.append(tree._replace(value=alpha * (says[:, None] == np.arange(K))))
        self._keep(grown)
        self.n_members_ = len(self.alphas_)

    def _reweigh(self, wrong: Array, error: float) -> float:
        """Give a tree its say, alpha, and shift weight on to the samples that it got wrong."""
        odds = (1 - error) / max(error, 1e-16)
        alpha = 0.5 * np.log(odds * (len(self.classes_) - 1))
        weights = self.weights_ * np.exp(np.where(wrong, alpha, -alpha))
        self.weights_ = weights / weights.sum()
        self.errors_.append(float(error))
        self.alphas_.append(float(alpha))
        return alpha

    def combine(self, total: Array, n: int) -> Array:
        return softmax(2 * total)

    def emphasis(self, total: Array, y: Array) -> Array:
        """The training samples' weights after the rounds whose votes add up to `total`."""
        return softmax(-2 * total[None, np.arange(len(y)), y])[0]

    def decision_function(self, X: Table) -> Array:
        """f(x), which favours the class that sorts last; with more classes, a column for each."""
        total = self._total(X)
        return total[:, 1] - total[:, 0] if len(self.classes_) == 2 else total
