"""Bagging: fit a model to each of many bootstrap samples, and average their votes."""

import copy
from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..core.checks import labels_for
from ..core.columns import as_table, take
from ..core.estimator import clone, takes_kernel
from ..core.progress import progress
from .bootstrapped import Bootstrapped
from .tree import DecisionTree
from .vote import ballot


class Bagging(Bootstrapped):
    """Bags any classifier, by default a full-grown tree. A model's vote is its probabilities, if
    it has any, and otherwise its prediction."""

    size_setting = "n_models"

    def __init__(self, model: Any = None, n_models: int = 50, random_state: int | None = 0) -> None:
        self.model = model
        self.n_models = n_models
        self.random_state = random_state

    def fit(self, X: Table, y: Labels) -> Self:
        return self._learn(X, labels_for(X, y), given=X)

    def _fit(self, X: Array, y: Array, given: Table = None) -> None:
        self.model_ = DecisionTree() if self.model is None else clone(self.model)
        if not hasattr(self.model_, "predict") or takes_kernel(self.model_):
            raise ValueError("model must be a classifier of features: Bagging(KNN(), n_models=20).")
        # Our own trees are grown side by side. Any other model gets the table as it was given.
        self.X_ = None if type(self.model_) is DecisionTree else copy.deepcopy(as_table(given))
        super()._fit(X, y)

    def _begin(self, X: Array) -> None:
        self._begin_draws()
        if self.X_ is None:
            super()._begin(X)
        else:
            self.models_: list[Any] = []

    def _add(self, n: int) -> None:
        if self.X_ is None:
            self._add_trees(n, self.model_)
            return
        counts = [self._bootstrap() for _ in range(n)]
        self.models_ += [self._fit_member(times) for times in progress(counts, "Bagging")]
        self.counts_, self.n_members_ = np.vstack([self.counts_, *counts]), len(self.models_)

    def _fit_member(self, times: Array) -> Any:
        """A fitted model or, if the bootstrap sample holds one class, that class's number."""
        rows = np.arange(len(times)).repeat(times)
        if np.ptp(y := self.y_[rows]) == 0:
            return int(y[0])
        return clone(self.model_).fit(take(self.X_, rows), self.classes_[y])

    def votes(self, X: Table, start: int = 0) -> Iterator[Array]:
        self._check_fitted()
        if self.X_ is None:
            return super().votes(X, start)
        X, soft = self.columns_.align(X), hasattr(self.model_, "predict_proba")
        return (
            np.eye(len(self.classes_))[[model] * len(X)]
            if isinstance(model, int)
            else ballot(model, X, self.classes_, soft)
            for model in self.models_[start:]
        )

    def _training_votes(self) -> Iterator[Array]:
        return super()._training_votes() if self.X_ is None else self.votes(self.X_)
