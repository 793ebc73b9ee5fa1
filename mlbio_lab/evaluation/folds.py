"""A checked data set with its folds: the one place where rows are handed to `fit`."""

from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_order, encode_labels, listing, training_labels
from ..core.columns import as_table, take
from ..core.estimator import check_classifier, clone, takes_kernel
from ..core.wrapper import fit_with_groups, predict_with_scores
from .splitters import StratifiedKFold


class Folds:
    """`folds` is a number, a splitter (scikit-learn's too), or a list of (train, test) rows."""

    def __init__(
        self, X: Table, y: Labels, folds: Any, groups: Labels = None, random_state: int | None = 0
    ) -> None:
        check_order(X, y)
        check_order(X, groups)
        self.X = as_table(X)
        self.classes, self.codes = training_labels(y, self.X.shape)
        self.y = self.classes[self.codes]
        self.groups = None if groups is None else encode_labels(groups, "groups", len(self.y))[1]
        if isinstance(folds, Integral | float | str | None):
            folds = StratifiedKFold(folds, random_state=random_state)  # type: ignore[arg-type]
        if isinstance(folds, type):
            raise TypeError(f"Write folds={folds.__name__}(), with the brackets.")
        pairs = folds.split(self.X, self.y, self.groups) if hasattr(folds, "split") else folds
        rows = np.arange(len(self.y))
        pairs = list(pairs) if np.iterable(pairs) else [pairs]
        try:
            self.splits = [(rows[train], rows[test]) for train, test in pairs]
        except TypeError, ValueError, IndexError:
            raise ValueError(
                "folds must be a number, a splitter, or a list of (train, test) row numbers of X. "
                "To hold out each patient or batch, give folds=LeaveOneOut() and groups=."
            ) from None
        if not self.splits:
            raise ValueError("folds gave no split. A generator can be used only once.")
        for train, test in self.splits:
            self._check(train, test)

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
            return pd.DataFrame(self.X).to_numpy()[np.ix_(rows, train)]
        return take(self.X, rows)

    def _check(self, train: Array, test: Array) -> None:
        unit = np.arange(len(self.y)) if self.groups is None else self.groups
        trained = np.bincount(unit[train], minlength=len(unit))
        if len(test) == 0 or trained[unit[test]].any():
            raise ValueError(
                "A test set is empty, or shares a sample or a group with its training set. "
                "Give folds as a number, which keeps groups together."
            )
        if len(absent := self.classes_absent(train)):
            raise ValueError(
                f"One training set has no sample of class {listing(absent)}. Each class needs "
                "samples in at least two folds: add samples or groups, or leave that class out."
            )
