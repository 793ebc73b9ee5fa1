"""A random forest: bagged trees, in which each split sees only a few features, drawn at random."""

import math

import numpy as np
import pandas as pd

from ..core.arrays import CACHE, Array, chunks
from ..core.checks import check_number, generator
from ..core.progress import progress
from .bootstrapped import Bootstrapped
from .tree import DecisionTree


class RandomForest(Bootstrapped):
    """Each split may choose among `max_features` columns, by default the square root of their
    number. In that draw a category is a column, and a column with gaps is two, one for each side
    that the gaps may take."""

    size_setting = "n_trees"

    def __init__(
        self,
        n_trees: int = 100,
        max_features: int | None = None,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_leaf: int = 1,
        random_state: int | None = 0,
    ) -> None:
        self.n_trees = n_trees
        self.max_features = max_features
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.random_state = random_state

    def _begin(self, X: Array) -> None:
        super()._begin(X)
        self._begin_draws()

    def _add(self, n: int) -> None:
        p = len(self.table_.ranks)
        m = math.isqrt(p) if self.max_features is None else self.max_features
        check_number("max_features", m, 1, p, whole=True)
        self._add_trees(n, DecisionTree(self.criterion, self.max_depth, self.min_leaf), m)

    def permutation_importance(self, random_state: int | None = 0) -> pd.Series:
        """The accuracy that a tree loses on its out-of-bag samples when one feature is shuffled
        among them, averaged over the trees. The largest comes first."""
        self._check_fitted()
        rng, trees = generator(random_state), self.trees_
        feature, is_leaf = self.questions_.feature, trees.is_leaf
        said, lost = trees.value.argmax(axis=1), np.zeros(len(self.columns_.names))
        tested = np.flatnonzero((self.counts_ == 0).any(axis=1))
        for t in progress(tested.tolist(), "Shuffling features"):
            unseen, tree = self.counts_[t] == 0, slice(t, t + 1)
            X, y = self.table_.X[unseen], self.y_[unseen]
            before = np.mean(said[trees.leaves(X, tree)[0]] == y)
            nodes = np.concatenate(trees.levels(tree))
            used = np.unique(feature[trees.column[nodes[~is_leaf[nodes]]]])  # no other can matter
            shuffled = rng.permutation(X)
            for part in chunks(len(used), X.size, 16 * CACHE):
                copies = np.where(feature == used[part, None, None], shuffled, X)
                leaves = trees.leaves(copies.reshape(-1, X.shape[1]), tree).reshape(-1, len(y))
                lost[used[part]] += before - np.mean(said[leaves] == y, axis=1)
        importance = pd.Series(lost / max(len(tested), 1), self.columns_.names, name="importance")
        return importance.round(12).sort_values(ascending=False, kind="stable") + 0.0
