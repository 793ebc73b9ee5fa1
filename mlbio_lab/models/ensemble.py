"""What the ensembles share: members are added one after another, and their votes add up."""

import copy
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, Self

import numpy as np
import pandas as pd

from ..core.arrays import Array, Labels, Table
from ..core.checks import as_vector, check_number
from ..core.estimator import Classifier
from ..core.progress import progress
from ..solvers.ranked_table import RankedTable


class Ensemble(Classifier):
    """The first 50 members of 200 are the model of 50."""

    accepts_categories = accepts_missing = True
    size_setting: str  # the name of the setting that counts the members

    def _add_members(self, n: int) -> None:
        """Boosting is this loop: each round must wait to see what the rounds before got wrong."""
        for _ in progress(range(n), "Boosting"):
            self._add_member()

    def _add_member(self) -> None:
        """Append to `models_`."""
        raise NotImplementedError

    def _vote(self, t: int, X: Array) -> Array:
        """Member t's vote: a row for each sample, and a column for each class."""
        raise NotImplementedError

    def combine(self, total: Array, n: int) -> Array:
        """Probabilities, from the sum of the votes of n members."""
        raise NotImplementedError

    def _fit(self, X: Array, y: Array) -> None:
        self.y_ = y
        self.models_: list[Any] = []
        self._begin(X)
        self._add_members(getattr(self, self.size_setting))

    def _begin(self, X: Array) -> None:
        self.table_ = RankedTable(X.copy(), self.columns_)

    def grow(self, size: int) -> Self:
        """Add members until there are `size`, keeping those already fitted."""
        self._check_fitted()
        check_number(self.size_setting, size, self.n_members_, whole=True)
        with self._draft(keep_learned=True) as draft:
            for name, value in vars(self).items():  # what a round changes in place
                if isinstance(value, list):
                    setattr(draft, name, value.copy())
                elif isinstance(value, np.random.Generator):
                    setattr(draft, name, copy.deepcopy(value))
            draft._add_members(size - self.n_members_)
            setattr(draft, self.size_setting, size)
        return self

    @property
    def n_members_(self) -> int:
        return len(self.models_)

    def votes(self, X: Table, start: int = 0) -> Iterator[Array]:
        """Each member's vote, from `start` on."""
        X = self._read(X)
        return (self._vote(t, X) for t in range(start, self.n_members_))

    def predict_proba(self, X: Table) -> Array:
        return self.combine(self._total(X), self.n_members_)

    def staged_predict_proba(self, X: Table) -> Iterator[Array]:
        """The probabilities after 1, 2, 3, ... members, for the price of one prediction."""
        return (self.combine(total, n) for n, total in enumerate(accumulate(self.votes(X)), 1))

    def staged_score(self, X: Table, y: Labels) -> pd.Series:
        """Accuracy after 1, 2, 3, ... members."""
        self.score(X, y)  # refuses labels that do not match the training set's
        y = as_vector(y, "y")
        right = [np.mean(self.classes_[p.argmax(1)] == y) for p in self.staged_predict_proba(X)]
        return pd.Series(right, pd.RangeIndex(1, len(right) + 1, name="members"), name="accuracy")

    def _total(self, X: Table) -> Any:
        return sum(self.votes(X))

    def _check(self, X: Array) -> None:
        check_number(self.size_setting, getattr(self, self.size_setting), 1, whole=True)
