"""What the ensembles share: members are added one after another, and their votes add up."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import pandas as pd

from ..core.arrays import Array, Labels, Table, chunks
from ..core.checks import as_vector, check_number
from ..core.estimator import Classifier
from .tree_nodes import Trees
from .tree_table import Questions, RankedTable


class Ensemble(Classifier):
    """Subclasses write `_add` and `combine`. The first 50 members of 200 are the model of 50."""

    accepts_categories = accepts_missing = True
    size_setting: str  # the name of the setting that counts the members
    n_members_: int
    trees_: Trees

    def _add(self, n: int) -> None:
        """Fit n more members, and count them in `n_members_`."""
        raise NotImplementedError

    def combine(self, total: Array, n: int) -> Array:
        """Probabilities, from the sum of the votes of n members."""
        raise NotImplementedError

    def _fit(self, X: Array, y: Array) -> None:
        self.y_, self.n_members_ = y, 0
        self._begin(X)
        self.grow(getattr(self, self.size_setting))

    def _begin(self, X: Array) -> None:
        self.questions_ = Questions.about(self.columns_)
        self.table_ = RankedTable(self.questions_.answers(X.copy()))

    def grow(self, size: int) -> Self:
        """Add members until there are `size`, keeping those already fitted."""
        self._check_fitted()
        check_number(self.size_setting, size, max(self.n_members_, 1), whole=True)
        if size > self.n_members_:
            self._add(size - self.n_members_)
        setattr(self, self.size_setting, size)
        self.fitted_with_ = {**self.fitted_with_, self.size_setting: size}
        return self

    def _keep(self, new: list[Trees]) -> None:
        if new:
            self.trees_ = Trees.together([self.trees_, *new] if hasattr(self, "trees_") else new)

    def votes(self, X: Table, start: int = 0) -> Iterator[Array]:
        """Each member's vote from `start` on: a row for each sample, a column for each class."""
        X = self._read(X)
        return self._tree_votes(self.questions_.answers(X), start)

    def _tree_votes(self, X: Array, start: int) -> Iterator[Array]:
        trees, each = self.trees_, len(self.trees_.roots) // self.n_members_
        for part in chunks(self.n_members_ - start, each * len(X)):
            which = slice(each * (start + part.start), each * (start + part.stop))
            votes = trees.value.take(trees.leaves(X, which), axis=0)
            yield from votes if each == 1 else votes.reshape(-1, each, *votes.shape[1:]).sum(1)

    def predict_proba(self, X: Table) -> Array:
        return self.combine(self._total(X), self.n_members_)

    def staged_predict_proba(self, X: Table) -> Iterator[Array]:
        """The probabilities after 1, 2, 3, ... members, for the price of one prediction."""
        total: Any = 0
        for n, vote in enumerate(self.votes(X), 1):
            total = total + vote
            yield self.combine(total, n)

    def staged_score(self, X: Table, y: Labels) -> pd.Series:
        """Accuracy after 1, 2, 3, ... members."""
        self.score(X, y)  # refuses labels that do not match the training set's
        y = as_vector(y, "y")
        right = [np.mean(self.classes_[p.argmax(1)] == y) for p in self.staged_predict_proba(X)]
        return pd.Series(right, pd.RangeIndex(1, len(right) + 1, name="members"), name="accuracy")

    def _total(self, X: Table) -> Array:
        votes = self.votes(X)
        total = next(votes).copy()
        for vote in votes:
            total += vote
        return total
