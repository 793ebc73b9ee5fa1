"""Naive Bayes: P(class | x) is proportional to P(class) times the product of P(x_j | class)."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..core.arrays import Array, Table, blocks
from ..core.checks import check_number
from ..core.estimator import Classifier
from .bayes_factors import CountedFactors, GaussianFactors
from .bayes_working import BayesWorking, as_record


class NaiveBayes(Classifier):
    """Categories are counted, with `smoothing` added to each count. Numbers get a bell curve, or
    are counted in `bins` of equal width. Gaps, unseen categories and constant columns are left out.
    """

    accepts_categories = True
    accepts_missing = True

    def __init__(self, smoothing: float = 1.0, bins: int | None = None) -> None:
        self.smoothing = smoothing
        self.bins = bins

    def _fit(self, X: Array, y: Array) -> None:
        check_number("smoothing", self.smoothing, 0, 1e12)
        if self.bins is not None:
            check_number("bins, unless None,", self.bins, 2, 1000, whole=True)
        self.prior_ = np.bincount(y) / len(y)
        self.low_ = np.fmin.reduce(X)  # fmin and fmax skip gaps
        self.range_ = np.fmax.reduce(X) - self.low_
        n_values = np.full(X.shape[1], self.bins or 0)  # 0 for a feature that is not counted
        self.is_number_ = np.ones(X.shape[1], dtype=bool)
        for column, values in self.columns_.categories.items():
            n_values[column], self.is_number_[column] = len(values), False
        X, varies = self._recode(X), self.range_ > 0
        self.parts_: list[tuple[Array, Any]] = []  # some columns, and the model of their factors
        if len(j := np.flatnonzero(varies & (n_values > 0))):
            self.parts_.append((j, CountedFactors(_pick(X, j), y, n_values[j], self.smoothing)))
        if len(j := np.flatnonzero(varies & (n_values == 0))):
            self.parts_.append((j, GaussianFactors(_pick(X, j), y)))

    def predict_proba(self, X: Table) -> Array:
        """The posterior of each class. If every likelihood is 0, the priors stand."""
        log_likelihood = self.log_likelihood(X)
        log_likelihood[np.isneginf(log_likelihood).all(axis=1)] = 0
        # Leave the logs only once the best class is at 1, so that the total cannot underflow.
        joint = self.prior_ * np.exp(log_likelihood - log_likelihood.max(axis=1, keepdims=True))
        return joint / joint.sum(axis=1, keepdims=True)

    def log_likelihood(self, X: Table) -> Array:
        """log P(x | class), a column for each class: the sum of the logs of the factors."""
        X = self._read(X)
        total = np.zeros((len(self.classes_), len(X)))
        for rows in blocks(len(X), X.shape[1]):
            for _, log_factors in self._log_factors(X[rows]):
                total[:, rows] += np.einsum("cij->ci", log_factors)
        return total.T

    def working(self, record: Any) -> BayesWorking:
        """Every step for one record: a dict, a list, or a row of a table."""
        record = as_record(record)
        x = self._read(record)
        logs = np.full((x.shape[1], len(self.classes_)), np.nan)
        for j, log_factors in self._log_factors(x):
            logs[j] = log_factors[:, 0].T
        logs[np.isnan(x[0]) | (~self.is_number_ & (x[0] < 0))] = np.nan
        return BayesWorking.of(self, record, logs)

    def _log_factors(self, X: Array) -> Iterator[tuple[Array, Array]]:
        X = self._recode(X)
        return ((j, part.log_factors(_pick(X, j))) for j, part in self.parts_)

    def _recode(self, X: Array) -> Array:
        """Measure numbers from the training minimum, which keeps their digits, and bin them."""
        X = X - self.low_  # a category's code stays as it is, since the lowest is 0
        if self.bins is not None:
            j = np.flatnonzero(self.is_number_ & (self.range_ > 0))
            # The nudge keeps a value on the edge of a bin in that bin, whatever the units.
            X[:, j] = np.floor(X[:, j] / self.range_[j] * self.bins + 1e-6).clip(0, self.bins - 1)
        return X


def _pick(X: Array, j: Array) -> Array:
    return X if len(j) == X.shape[1] else X[:, j]
