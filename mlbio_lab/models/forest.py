"""A random forest: bagged trees, in which each split sees only a few features, drawn at random."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from ..core.arrays import CACHE, Array, chunks
from ..core.checks import check_number, generator
from ..core.progress import progress
from .bagging import Bagging
from .tree import DecisionTree
from .tree_growing import Lottery


def shuffled_features(n: int, p: int, rng: np.random.Generator) -> Array:
    """For each of n leaves, the p features in a random order, like a pack of cards."""
    return rng.permuted(np.arange(p)[None].repeat(n, axis=0), axis=1)


def deal(packs: Array, m: int) -> Iterator[Array]:
    """Hands of m features. A split takes a second only if none of its first can divide it."""
    for start in range(0, packs.shape[1] - m, m):
        yield packs[:, start : start + m]
    yield packs[:, -m:]


class RandomForest(Bagging):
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

    def _member(self) -> DecisionTree:
        return DecisionTree(self.criterion, self.max_depth, self.min_leaf)

    def _begin(self, X: Array) -> None:
        super()._begin(X)
        p = len(self.table_)
        self.max_features_ = math.isqrt(p) if self.max_features is None else self.max_features
        check_number("max_features", self.max_features_, 1, p, whole=True)
        self.seed_ = int(self.rng_.integers(2**63))

    def _lottery(self, first: int) -> Lottery:
        """Each tree has random numbers of its own, whichever others are grown beside it."""
        rng_of = cache(lambda t: np.random.default_rng([self.seed_, first + t]))

        def hands(trees: list[int]) -> Iterator[Array]:
            p, leaves_of = len(self.table_), Counter(trees)
            packs = [shuffled_features(n, p, rng_of(t)) for t, n in leaves_of.items()]
            return deal(np.vstack(packs), self.max_features_)

        return hands

    def permutation_importance(self, random_state: int | None = 0) -> pd.Series:
        """The accuracy that a tree loses on its out-of-bag samples when one feature is shuffled
        among them, averaged over the trees. The largest comes first."""
        self._check_fitted()
        rng, lost = generator(random_state), np.zeros(self.n_features_in_)
        tested = [(tree, out) for tree, out in zip(self.models_, self.counts_ == 0) if out.any()]
        for tree, unseen in progress(tested, "Shuffling features"):
            X, y, root = self.table_.X[unseen], self.y_[unseen], tree.root_
            before, shuffled = np.mean(root.shares_for(X).argmax(axis=1) == y), rng.permutation(X)
            used = np.unique([node.question.feature for node in root.nodes() if not node.is_leaf])
            for part in chunks(len(used), X.size, 16 * CACHE):  # a copy of X for each feature used
                copies = np.where(np.arange(X.shape[1]) == used[part, None, None], shuffled, X)
                said = root.shares_for(np.vstack(copies)).argmax(axis=1).reshape(-1, len(y))
                lost[used[part]] += before - np.mean(said == y, axis=1)
        importance = pd.Series(lost / max(len(tested), 1), self.columns_.names, name="importance")
        return importance.round(12).sort_values(ascending=False, kind="stable") + 0.0
