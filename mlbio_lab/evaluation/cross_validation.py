"""Cross-validation: every prediction comes from a model that never saw the sample."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Labels, Table
from ..core.checks import choose_positive
from ..core.dataset import unpacked
from ..core.estimator import clone
from ..core.progress import progress
from ..core.report import Report
from .curves import roc
from .folds import Folds
from .pair_out import leave_pair_out_auc


def try_each_fold(model: Any, data: Folds) -> Iterator[tuple[Any, Array, Array]]:
    """Hold out each fold in turn: learn from the other rows, and then call the held-out ones."""
    for train, test in progress(data.splits, "Cross-validating"):  # two lists of row numbers
        fitted = data.fit(model, train)  # a fresh copy of the model, shown only the training rows
        predicted, scores = data.predict(fitted, train, test)  # it never sees the test's labels
        yield fitted, predicted, scores


def cross_validate(
    model: Any,
    X: Table,
    y: Labels = None,
    positive: Any = None,
    folds: Any = 10,
    groups: Labels = None,
    random_state: int | None = 0,
    keep_models: bool = False,
) -> CrossValidation:
    """Fit a fresh copy of the model for each fold, and test it on the rows that it did not see.

    X may be a whole Dataset. `folds` is a number of stratified folds, or any splitter. Samples that
    share a value of `groups` stay together; a Dataset's own do, unless `groups=False`. With
    several classes and no `positive`, AUC is the mean over classes.
    """
    X, y, positive, groups = unpacked(X, y, positive, groups)
    data = Folds(X, y, folds, groups, random_state)
    if positive is not None or len(data.classes) == 2:
        positive = choose_positive(data.classes, positive)
    return CrossValidation(model, data, positive, random_state, keep_models)


class CrossValidation(Report):
    """`accuracy` and `auc` are means over folds; `by_fold` and `held_out` hold the detail."""

    def __init__(
        self, model: Any, folds: Folds, positive: Any, random_state: int | None, keep_models: bool
    ) -> None:
        self.model, self.folds, self.positive = clone(model), folds, positive
        self.random_state = random_state
        self.outcomes: list[tuple[Array, Array]] = []  # each fold's predictions and class scores
        self.models: list[Any] = []
        for fitted, predicted, scores in try_each_fold(model, folds):
            self.outcomes.append((predicted, scores))
            if keep_models:
                self.models.append(fitted)
        self._tests = folds.splits.tests
        classes = folds.classes.tolist()
        self._judged = range(len(classes)) if positive is None else [classes.index(positive)]

    @property
    def accuracy(self) -> float:
        return float(np.mean(self._accuracies))

    @cached_property
    def auc(self) -> float:
        """Where a fold lacks a class this is leave-pair-out, which fits more models."""
        aucs = self._aucs.mean(axis=0)
        for i in np.flatnonzero(np.isnan(aucs)):
            aucs[i] = leave_pair_out_auc(self.model, self.folds, self._judged[i], self.random_state)
        return float(aucs.mean())

    @property
    def predictions(self) -> Array:
        """Each sample's held-out prediction, in the order of the rows of X."""
        return self._in_row_order([predicted for predicted, _ in self.outcomes])

    @property
    def scores(self) -> Array:
        """Each sample's held-out score for `positive`; with no `positive`, one for each class."""
        scores = self._in_row_order([scores for _, scores in self.outcomes])
        return scores if self.positive is None else scores[:, self._judged[0]]

    @property
    def by_fold(self) -> pd.DataFrame:
        sizes = [len(test) for test in self._tests]
        columns = {"tested": sizes, "accuracy": self._accuracies, "auc": self._aucs.mean(axis=1)}
        return pd.DataFrame(columns, index=pd.RangeIndex(1, len(sizes) + 1, name="fold"))

    @property
    def held_out(self) -> pd.DataFrame:
        """A line for every test of a sample, which suits repeated splits too."""
        rows = np.concatenate(self._tests)
        predicted, scores = map(np.concatenate, zip(*self.outcomes))
        fold = np.repeat(np.arange(len(self._tests)) + 1, [len(test) for test in self._tests])
        columns = {"fold": fold, "row": rows, "truth": self.folds.y[rows], "predicted": predicted}
        for c in self._judged:
            name = f"score {self.folds.classes[c]}" if self.positive is None else "score"
            columns[name] = scores[:, c]
        return pd.DataFrame(columns)

    def table(self) -> pd.DataFrame:
        folds = self.by_fold[["accuracy", "auc"]]
        table = pd.DataFrame({"mean": [self.accuracy, self.auc]}, index=["accuracy", "auc"])
        if len(folds) > 1 and folds["auc"].notna().all():
            return table.assign(sd=folds.std(), lowest=folds.min(), highest=folds.max())
        return table

    def caption(self) -> str:
        paired = "; AUC by leave-pair-out" if np.isnan(self._aucs).any() else ""
        n = len(self._tests)
        return f"{self.model!r}, {n} test {'set' if n == 1 else 'sets'}{paired}"

    @cached_property
    def _accuracies(self) -> Array:
        tests = zip(self._tests, self.outcomes)
        return np.array([np.mean(said == self.folds.y[test]) for test, (said, _) in tests])

    @cached_property
    def _aucs(self) -> Array:
        aucs = np.full((len(self._tests), len(self._judged)), np.nan)
        for fold, (test, (_, scores)) in enumerate(zip(self._tests, self.outcomes)):
            for i, c in enumerate(self._judged):
                is_positive = self.folds.codes[test] == c
                if 0 < is_positive.sum() < len(test):
                    aucs[fold, i] = roc(is_positive, scores[:, c]).auc
        return aucs

    def _in_row_order(self, by_fold: list[Array]) -> Array:
        rows = np.concatenate(self._tests)
        if not np.array_equal(np.sort(rows), np.arange(len(self.folds.y))):
            raise ValueError("These splits do not test each sample exactly once: use .held_out.")
        return np.concatenate(by_fold)[np.argsort(rows)]
