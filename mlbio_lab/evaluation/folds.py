"""A checked data set with its folds: the one place where rows are handed to `fit`."""

from collections.abc import Iterator
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_order, listing, training_labels
from ..core.columns import as_table, take
from ..core.estimator import check_classifier, clone, takes_kernel
from ..core.groups import groups_of, with_groups
from ..core.wrapper import fit_with_groups, predict_with_scores
from .splitters import StratifiedKFold


class Splits:
    """A list of (train, test) rows. A training set that is simply the rest is not stored: for
    leave-one-out, those would be n arrays of n."""

    def __init__(self, n: int) -> None:
        self.n = n
        self.tests: list[Array] = []
        self._trains: list[Array | None] = []

    def append(self, train: Array, test: Array) -> None:
        self.tests.append(test)
        self._trains.append(None if np.array_equal(train, self._rest(test)) else train)

    def _rest(self, test: Array) -> Array:
        return np.flatnonzero(np.bincount(test, minlength=self.n) == 0)

    def __len__(self) -> int:
        return len(self.tests)

    def __getitem__(self, i: int) -> tuple[Array, Array]:
        train, test = self._trains[i], self.tests[i]
        return self._rest(test) if train is None else train, test

    def __iter__(self) -> Iterator[tuple[Array, Array]]:
        return (self[i] for i in range(len(self)))


class Folds:
    """`folds` is a number, a splitter (scikit-learn's too), or a list of (train, test) rows."""

    def __init__(
        self, X: Table, y: Labels, folds: Any, groups: Labels = None, random_state: int | None = 0
    ) -> None:
        check_order(X, y)
        self.X = with_groups(as_table(X), None)  # from here on, groups are handed over openly
        self.classes, self.codes = training_labels(y, self.X.shape)
        self.y = self.classes[self.codes]
        self.groups = groups_of(X, y, groups)
        if isinstance(folds, Integral | float | str | None):
            folds = StratifiedKFold(folds, random_state=random_state)  # type: ignore[arg-type]
        if isinstance(folds, type):
            raise TypeError(f"Write folds={folds.__name__}(), with the brackets.")
        pairs = folds.split(self.X, self.y, self.groups) if hasattr(folds, "split") else folds
        self.splits, rows = Splits(len(self.y)), np.arange(len(self.y))
        for pair in pairs if np.iterable(pairs) else [pairs]:
            try:
                train, test = (rows[part] for part in pair)
            except TypeError, ValueError, IndexError:
                raise ValueError(
                    "folds must be a number, a splitter, or a list of (train, test) row numbers of "
                    "X. To hold out each patient or batch, give folds=LeaveOneOut() and groups=."
                ) from None
            self._check(train, test)
            self.splits.append(train, test)
        if not self.splits:
            raise ValueError("folds gave no split. A generator can be used only once.")

    def fit(self, model: Any, train: Array) -> Any:
        """A copy of the model that has seen these rows and no others."""
        check_classifier(model)
        groups = None if self.groups is None else self.groups[train]
        if groups is None and np.bincount(train).max() > 1:
            groups = train  # a bootstrap's copies of a row must not test each other in inner folds
        return fit_with_groups(clone(model), self._rows(model, train, train), self.y[train], groups)

    def predict(self, fitted: Any, train: Array, test: Array) -> tuple[Array, Array]:
        """The predicted classes of the test rows, and a column of scores for each class."""
        return predict_with_scores(fitted, self._rows(fitted, test, train))

    def classes_absent(self, rows: Array) -> Array:
        return self.classes[np.bincount(self.codes[rows], minlength=len(self.classes)) == 0]

    def _rows(self, model: Any, rows: Array, train: Array) -> Table:
        if self.X.shape[0] == self.X.shape[1] and takes_kernel(model):
            K = pd.DataFrame(self.X).iloc[rows, train]
            return K.set_axis(range(len(train)), axis=1)  # a bootstrap would repeat their names
        return take(self.X, rows)

    def _check(self, train: Array, test: Array) -> None:
        unit = np.arange(len(self.y)) if self.groups is None else self.groups
        trained = np.bincount(unit[train], minlength=len(unit))
        if len(test) == 0 or trained[unit[test]].any():
            raise ValueError(
                "A test set is empty, or shares a sample or a group with its training set. "
                "Give folds as a number, which keeps groups together, or say groups=False."
            )
        if len(absent := self.classes_absent(train)):
            raise ValueError(
                f"One training set has no sample of class {listing(absent)}. Each class needs "
                "samples in at least two folds: add samples or groups, or leave that class out."
            )
