"""Bagging: fit a model to each of many bootstrap samples, and average their votes."""

import copy
from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ..core.arrays import Array, Labels, Table, chunks, one_hot, ratio
from ..core.checks import generator, labels_for
from ..core.columns import as_table, take
from ..core.estimator import clone, takes_gaps, takes_kernel
from ..core.groups import groups_of, with_groups
from ..core.progress import progress
from ..core.wrapper import fit_with_groups
from .ensemble import Ensemble
from .tree import DecisionTree
from .tree_growing import Lottery
from .tree_pruning import as_shares
from .vote import ballot


def bootstrap(n: int, rng: np.random.Generator) -> Array:
    """Draw n times from n samples, putting each one back. How often was each drawn?"""
    drawn = rng.integers(n, size=n)
    return np.bincount(drawn, minlength=n)


class Bagging(Ensemble):
    """Bags any classifier, by default a full-grown tree. A model's vote is its probabilities, if
    it has any, and otherwise its prediction. Samples of one group are drawn together."""

    size_setting = "n_models"

    def __init__(self, model: Any = None, n_models: int = 50, random_state: int | None = 0) -> None:
        self.model = model
        self.n_models = n_models
        self.random_state = random_state

    def _add_members(self, n: int) -> None:
        """Fit n more models, each to its own bootstrap sample. None waits for another."""
        bags = [self._bootstrap_sample() for _ in range(n)]
        self.models_ += self._fit_to_each(bags)
        self.drawn_ += bags  # what a model never saw is "out of the bag", and can test it

    def _bootstrap_sample(self) -> Array:
        """A unit is one sample or, given groups, all the samples of one patient."""
        return bootstrap(self.n_units_, self.rng_)[self.unit_]

    def combine(self, total: Array, n: int) -> Array:
        return (total / n).round(12)  # rounding keeps an even vote even

    def fit(self, X: Table, y: Labels, groups: Labels = None) -> Self:
        labels = labels_for(X, y)
        return self._learn(X, labels, given=X, groups=groups_of(X, y, groups))

    def _fit(self, X: Array, y: Array, given: Table = None, groups: Array | None = None) -> None:
        self.model_, self.rng_ = self._member(), generator(self.random_state)
        self.unit_ = np.arange(len(y)) if groups is None else groups
        self.n_units_ = int(self.unit_.max()) + 1
        self.drawn_: list[Array] = []
        # Our own trees share one ranked table. Any other model gets the table as it was given.
        self.X_ = None if self._of_trees() else copy.deepcopy(with_groups(as_table(given), None))
        super()._fit(X, y)

    def _member(self) -> Any:
        return DecisionTree() if self.model is None else clone(self.model)

    def _of_trees(self) -> bool:
        return type(self.model_) is DecisionTree

    def _begin(self, X: Array) -> None:
        if self._of_trees():
            self.model_._check(X)
            super()._begin(X)

    def _fit_to_each(self, samples: list[Array]) -> list[Any]:
        if not self._of_trees():
            return [self._fit_to(times) for times in progress(samples, "Bagging")]
        trees: list[DecisionTree] = []
        width = max(len(self.y_), len(self.table_) // 8)
        for part in progress(list(chunks(len(samples), width, 2**14)), "Growing trees"):
            lottery = self._lottery(first=self.n_members_ + part.start)
            trees += self.model_.grown_for(self, samples[part], lottery)
        return trees

    def _lottery(self, first: int) -> Lottery | None:
        """Bagged trees may ask about any feature."""
        return None

    def _fit_to(self, times: Array) -> Any:
        """A fitted model or, if it would meet only one class, that class's number."""
        rows = np.arange(len(times)).repeat(times)
        if np.ptp(y := self.y_[rows]) == 0:
            return int(y[0])
        X, copies_of_one = take(self.X_, rows), self.unit_[rows]
        return fit_with_groups(clone(self.model_), X, self.classes_[y], copies_of_one)

    def votes(self, X: Table, start: int = 0) -> Iterator[Array]:
        self._check_fitted()
        X = self._read(X) if self._of_trees() else self.columns_.align(X)
        return (self._vote(t, X) for t in range(start, self.n_members_))

    def _vote(self, t: int, X: Table) -> Array:
        model = self.models_[t]
        if self._of_trees():
            return model.root_.shares_for(X)
        if isinstance(model, int):
            return one_hot(np.full(len(X), model), len(self.classes_))
        return ballot(model, X, self.classes_, soft=hasattr(model, "predict_proba"))

    @property
    def counts_(self) -> Array:
        """How many times each member (row) saw each training sample (column)."""
        return np.array(self.drawn_)

    @property
    def oob_proba_(self) -> Array:
        """Each training sample's vote among the members that never saw it; NaN if all did."""
        X, unseen = self.table_.X if self._of_trees() else self.X_, self.counts_ == 0
        total: Any = sum(self._vote(t, X) * out[:, None] for t, out in enumerate(unseen))
        return ratio(total, unseen.sum(axis=0)[:, None], otherwise=np.nan).round(12)

    @property
    def oob_error_(self) -> float:
        """Out-of-bag error: the share of those votes that are wrong."""
        judged = (self.counts_ == 0).any(axis=0)
        if not judged.any():
            raise ValueError(f"Every member saw every sample: raise {self.size_setting}.")
        return float(np.mean(self.oob_proba_[judged].argmax(axis=1) != self.y_[judged]))

    @property
    def feature_importances_(self) -> Array:
        """The mean of the members' own, if they have any."""
        members = [model for model in self.models_ if not isinstance(model, int)]
        return as_shares(np.sum([model.feature_importances_ for model in members], axis=0))

    def _takes_gaps(self) -> bool:
        return takes_gaps(self._member())

    def _check(self, X: Array) -> None:
        super()._check(X)
        if not hasattr(model := self._member(), "predict") or takes_kernel(model):
            raise ValueError("model must be a classifier of features: Bagging(KNN(), n_models=20).")
