"""A table made ready for comparing models: folds that hold every class, and the preprocessing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..core.arrays import Array, Table
from ..core.checks import encode_labels, listing
from ..core.columns import take
from ..evaluation.folds import Folds
from ..evaluation.splitters import StratifiedKFold
from ..features.imputer import Imputer
from ..features.one_hot import OneHotEncoder
from ..features.scaling import StandardScaler
from ..features.selection import SelectByT


@dataclass(frozen=True, eq=False)
class Study:
    X: Table  # a plain array, unless it has categories
    y: Array
    unit: Array  # each sample's group, as a code; without groups, its row
    positive: Any
    most_folds: int
    most_features: int
    has_gaps: bool
    random_state: int | None

    @cached_property
    def units_by_class(self) -> Array:
        """How many independent samples or groups each class has."""
        classes, codes = encode_labels(self.y)
        return np.array([len(np.unique(self.unit[codes == c])) for c in range(len(classes))])

    @property
    def grouped(self) -> bool:
        return bool(self.unit.max() + 1 < len(self.unit))

    @cached_property
    def folds(self) -> Folds:
        """As many as were asked for, or fewer, so that every test fold has every class."""
        classes, codes = encode_labels(self.y)
        groups = self.unit if self.grouped else None
        for k in range(min(self.most_folds, self.units_by_class.min()), 1, -1):
            splits = list(StratifiedKFold(k, 1, self.random_state).split(self.X, codes, groups))
            if all(len(np.unique(codes[test])) == len(classes) for _, test in splits):
                return Folds(self.X, self.y, splits, groups)
        rare = listing(classes[self.units_by_class == self.units_by_class.min()])
        raise ValueError(
            f"Class {rare} has too few {'groups' if self.grouped else 'samples'} to be both "
            "learned and tested: add some, leave that class out, or name another as positive=."
        )

    @property
    def judged(self) -> list[int]:
        """The positive class or, without one, each class in turn against the rest."""
        classes = self.folds.classes.tolist()
        return (
            list(range(len(classes))) if self.positive is None else [classes.index(self.positive)]
        )

    def without(self, *folds: int) -> Array:
        left_out = np.concatenate([self.folds.splits[i][1] for i in folds])
        return np.delete(np.arange(len(self.y)), left_out)

    def thinned(self, rows: Array, most: int) -> Array:
        """If there are too many rows, an equal ration of each class: a rare one keeps all."""
        if len(rows) <= most:
            return rows
        rows = np.random.default_rng(self.random_state).permutation(rows)
        codes, n_classes = self.folds.codes[rows], len(self.folds.classes)
        ration = max(most // n_classes, 20)
        return np.concatenate([rows[codes == c][:ration] for c in range(n_classes)])

    def steps(self, train: Any = slice(None)) -> list[Any]:
        """What comes before every model. A t-statistic needs two samples of each class."""
        can_select = np.bincount(self.folds.codes[train]).min() > 1
        selection = [SelectByT(self.most_features)] if can_select else []
        return [Imputer(), OneHotEncoder(), *selection, StandardScaler()]

    def prepared(self, train: Array, test: Array) -> tuple[Array, Array]:
        """Both sets of rows after `steps`, which learn from the training rows alone."""
        X, X_test = take(self.X, train), take(self.X, test)
        # Passing over a step that would change nothing saves copies of a wide table.
        idle = {Imputer: not self.has_gaps, OneHotEncoder: isinstance(self.X, np.ndarray)}
        for step in self.steps(train):
            if not idle.get(type(step)):
                X, X_test = step.fit_transform(X, self.y[train]), step.transform(X_test)
        return np.asarray(X), np.asarray(X_test)
