"""Rank features by how well each one alone tells the classes apart."""

from typing import Any, Self

import numpy as np

from ..core.arrays import Array, Labels, Table, blocks, column_means
from ..core.checks import check_number, labels_for
from ..core.estimator import Transformer


class Selector(Transformer):
    """Subclasses write `_fit`, which learns the column numbers `selected_` from the labels."""

    selected_: Array

    def fit(self, X: Table, y: Labels = None) -> Self:
        if y is None:
            raise ValueError(f"{type(self).__name__} chooses by the labels: call fit(X, y).")
        return self._learn(X, labels_for(X, y))

    @property
    def names_(self) -> Any:
        self._check_fitted()
        return self.columns_.names[self.selected_]

    def transform(self, X: Table) -> Any:
        return self._like(X, self._read(X)[:, self.selected_], self.names_)

    def fit_transform(self, X: Table, y: Labels = None) -> Any:
        self.fit(X, y)
        if isinstance(X, np.ndarray) and X.dtype == float:  # just checked, and it may be very wide
            return X[:, self.selected_]
        return self.transform(X)


class SelectByT(Selector):
    """Keeps the n features with the largest Welch t, best first; all of them if there are fewer.

    With several classes, a feature's t is its best for any one class against the rest.
    """

    def __init__(self, n: int = 20) -> None:
        self.n = n

    def _fit(self, X: Array, y: Array) -> None:
        check_number("n", self.n, 1, whole=True)
        contrasts = np.arange(1 if len(self.classes_) == 2 else len(self.classes_))
        self.t_ = welch_t(X, y == contrasts[:, None]).max(axis=0)
        self.selected_ = largest(self.t_, self.n)


def welch_t(X: Array, in_first: Array, in_second: Array | None = None) -> Array:
    """t = |m1 - m2| / sqrt(s1^2 / n1 + s2^2 / n2), for every column of X.

    The masks mark each class's rows; the second is the rest unless given. Masks with several rows
    (a row for each fold, say) give a row of t for each.
    """
    first = np.asarray(in_first, dtype=bool)
    member = np.array([first, ~first if in_second is None else in_second], dtype=bool)
    n1, n2 = n = member.sum(axis=-1, keepdims=True)
    if n.min() < 2:
        raise ValueError("A t-statistic needs at least two samples of every class.")
    (m1, m2), (variance1, variance2) = _mean_and_variance(np.asarray(X, dtype=float), member)
    difference = np.abs(m1 - m2)
    standard_error = np.sqrt(variance1 / n1 + variance2 / n2)
    with np.errstate(divide="ignore", invalid="ignore"):  # no spread: t is infinite, or 0
        return np.where(difference > 0, difference / standard_error, 0)


def largest(values: Array, n: int) -> Array:
    """The positions of the n largest values, best first. Of equal values, the earlier wins."""
    n, values = min(n, len(values)), values.round(9)  # rounding noise must not break a tie
    best = np.flatnonzero(values >= np.partition(values, -n)[-n])
    return best[np.argsort(-values[best], kind="stable")][:n]


def _mean_and_variance(X: Array, member: Array) -> Array:
    """Of each column among each mask's rows, by matrix products. The divisor is n - 1."""
    masks = member.reshape(-1, member.shape[-1])
    n = masks.sum(axis=1, keepdims=True)
    share = masks / n
    mean, variance = both = np.empty((2, len(masks), X.shape[1]))
    for part in blocks(X.shape[1], len(X)):
        variance[:, part] = share @ np.square(X[:, part])
        mean[:, part] = share @ X[:, part]
    for rows, m, v in zip(masks, mean, variance):
        v -= m**2
        # That subtraction loses the digits of a tiny spread, so those are measured directly.
        tiny = np.flatnonzero(v < 1e-4 * m**2)
        x = X[np.ix_(rows, tiny)]
        m[tiny] = column_means(x)
        v[tiny] = np.square(x - m[tiny]).mean(axis=0)
    variance *= n / (n - 1)
    return both.reshape(2, *member.shape[:-1], -1)
