"""Naive Bayes: P(class | x) is proportional to P(class) times the product of P(x_j | class)."""

from typing import Any

import numpy as np

from ..core.arrays import Array, Table, cross_table, in_blocks, ratio, softmax
from ..core.checks import check_number
from ..core.estimator import Classifier
from ..solvers.moments import bell_curves
from .bayes_working import BayesWorking, as_record


def count_and_smooth(x: Array, y: Array, n_classes: int, n_values: int, smoothing: float) -> Array:
    """P(value | class) for one feature: a row for each class, and a column for each value."""
    count = cross_table(y, x, (n_classes, n_values))  # samples of that class with that value
    class_size = count.sum(axis=1, keepdims=True)
    return ratio(count + smoothing, class_size + smoothing * n_values, otherwise=1 / n_values)


def log_bell_curve(x: Array, mean: Array, variance: Array) -> Array:
    """The log of the density exp(-(x - mean)^2 / (2 variance)) / sqrt(2 pi variance)."""
    return (x - mean) ** 2 / (-2 * variance) - np.log(2 * np.pi * variance) / 2


class NaiveBayes(Classifier):
    """Categories are counted, with `smoothing` added to each count. Numbers get a bell curve, or
    are counted in `bins` of equal width. Gaps, unseen categories and constant columns are left out.
    """

    accepts_categories = accepts_missing = True

    def __init__(self, smoothing: float = 1.0, bins: int | None = None) -> None:
        self.smoothing = smoothing
        self.bins = bins

    def _fit(self, X: Array, y: Array) -> None:
        self.prior_ = np.bincount(y) / len(y)
        self.low_ = np.fmin.reduce(X)  # fmin and fmax skip gaps
        self.range_ = np.fmax.reduce(X) - self.low_
        categories, varies = self.columns_.categories, self.range_ > 0
        self.is_number_ = np.isin(np.arange(X.shape[1]), list(categories), invert=True)
        self.has_curve_ = varies & self.is_number_ & (self.bins is None)
        X = self._recode(X)
        self.mean_, self.variance_ = bell_curves(self._with_curves(X), y)
        self.probability_ = {}
        for j in np.flatnonzero(varies & ~self.has_curve_):
            known, n_values = X[:, j] >= 0, len(categories[j]) if j in categories else self.bins
            self.probability_[j] = count_and_smooth(
                X[known, j].astype(int), y[known], len(self.classes_), n_values or 0, self.smoothing
            )

    def predict_proba(self, X: Table) -> Array:
        """Multiply the prior by every factor, and scale the products to sum to 1."""
        # Hundreds of small factors would multiply to 0 in a computer, so we add their logs.
        log_likelihood = self.log_likelihood(X)
        impossible = np.all(log_likelihood == -np.inf, axis=1)  # every class has a factor of 0
        log_likelihood[impossible] = 0  # then the priors stand
        return softmax(np.log(self.prior_) + log_likelihood)  # undoes the log, and scales

    def log_likelihood(self, X: Table) -> Array:
        """log P(x | class), a column for each class: the sum of the logs of the factors."""

        def add_up(X: Array) -> Array:
            logs = self._log_factors(X)
            return logs.sum(axis=2, where=~np.isnan(logs) if np.isnan(logs.sum()) else True).T

        X = self._read(X)
        return in_blocks(add_up, X, X.shape[1])

    def working(self, record: Any) -> BayesWorking:
        """Every step for one record: a dict, a list, or a row of a table."""
        record = as_record(record)
        return BayesWorking.of(self, record, self._log_factors(self._read(record))[:, 0].T)

    @np.errstate(divide="ignore", over="ignore")  # a factor may be 0, and its log -inf
    def _log_factors(self, X: Array) -> Array:
        """log P(x_j | class) for each class, sample and feature; NaN where it is left out."""
        X = self._recode(X)
        curves = log_bell_curve(self._with_curves(X), self.mean_[:, None], self.variance_[:, None])
        if self.has_curve_.all():
            return curves
        logs = np.full((len(self.classes_), *X.shape), np.nan)
        logs[:, :, self.has_curve_] = curves
        for j, probability in self.probability_.items():
            known = X[:, j] >= 0
            logs[:, known, j] = np.log(probability[:, X[known, j].astype(int)])
        return logs

    def _with_curves(self, X: Array) -> Array:
        return X if self.has_curve_.all() else X[:, self.has_curve_]

    def _recode(self, X: Array) -> Array:
        """Measure numbers from the training minimum, which keeps their digits, and bin them."""
        X = X - self.low_  # a category's code stays as it is, since the lowest is 0
        if self.bins is not None:
            j = np.flatnonzero(self.is_number_ & (self.range_ > 0))
            # The nudge keeps a value on the edge of a bin in that bin, whatever the units.
            X[:, j] = np.floor(X[:, j] / self.range_[j] * self.bins + 1e-6).clip(0, self.bins - 1)
        return X

    def _check(self, X: Array) -> None:
        check_number("smoothing", self.smoothing, 0, 1e12)
        if self.bins is not None:
            check_number("bins, unless None,", self.bins, 2, 1000, whole=True)
