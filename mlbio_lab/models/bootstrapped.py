"""What bagging and random forests share: bootstrap samples, and the out-of-bag error."""

from collections.abc import Iterator

import numpy as np

from ..core.arrays import CACHE, Array, chunks
from ..core.checks import generator
from ..core.progress import progress
from .ensemble import Ensemble
from .tree import DecisionTree
from .tree_growing import Lottery


class Bootstrapped(Ensemble):
    """Member t saw training sample i `counts_[t, i]` times, and can be tested on the others."""

    random_state: int | None
    counts_: Array

    def _begin_draws(self) -> None:
        # Each member draws all its random numbers before the next draws any.
        self.rng_ = generator(self.random_state)
        self.counts_ = np.zeros((0, len(self.y_)), dtype=np.uint8)

    def _bootstrap(self) -> Array:
        n = len(self.y_)
        return np.bincount(self.rng_.integers(n, size=n), minlength=n).astype(np.uint8)

    def _add_trees(self, n: int, tree: DecisionTree, m: int | None = None) -> None:
        """Grow trees side by side, with m random columns for each node, or with all."""
        p, rows = self.table_.ranks.shape
        grown, counts = [], [self.counts_]
        for part in progress(list(chunks(n, (m or p) * rows, 3 * CACHE)), "Growing trees"):
            draws = [self._draw(p if m else 0) for _ in range(part.start, part.stop)]
            weights, rings, tickets = map(np.array, zip(*draws))
            lottery = Lottery(m, rings, weights.nonzero()[0], tickets[weights > 0]) if m else None
            grown.append(tree.grow_on(self.table_, self.y_, weights, lottery))
            counts.append(weights)
        self._keep(grown)
        self.counts_, self.n_members_ = np.vstack(counts), self.n_members_ + n

    def _draw(self, p: int) -> tuple[Array, Array, Array]:
        tickets = len(self.y_) if p else 0
        return self._bootstrap(), self.rng_.permutation(p), self.rng_.integers(p or 1, size=tickets)

    def combine(self, total: Array, n: int) -> Array:
        return (total / n).round(12)  # rounding keeps an even vote even

    def _training_votes(self) -> Iterator[Array]:
        return self._tree_votes(self.table_.X, 0)

    @property
    def oob_proba_(self) -> Array:
        """Each training sample's vote among the members that never saw it; NaN if all did."""
        unseen = (self.counts_ == 0)[:, :, None]
        total = sum(vote * out for vote, out in zip(self._training_votes(), unseen))
        return (total / np.where(unseen.any(axis=0), unseen.sum(axis=0), np.nan)).round(12)

    @property
    def oob_error_(self) -> float:
        """Out-of-bag error: the share of those votes that are wrong."""
        judged = (self.counts_ == 0).any(axis=0)
        if not judged.any():
            raise ValueError(f"Every member saw every sample: raise {self.size_setting}.")
        return float(np.mean(self.oob_proba_[judged].argmax(axis=1) != self.y_[judged]))
