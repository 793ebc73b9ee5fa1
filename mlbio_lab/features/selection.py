"""Rank features by how well each one alone tells the classes apart."""

from typing import Any, Self

import numpy as np

from ..core.arrays import Array, Labels, Table, ratio
from ..core.checks import check_number, checked_by, labels_for
from ..core.estimator import Transformer
from ..solvers.moments import describe


def _check(X: Any, first: Any, second: Any) -> dict[str, Any]:
    first = np.asarray(first, dtype=bool)
    second = ~first if second is None else np.asarray(second, dtype=bool)
    if min(first.sum(axis=-1).min(), second.sum(axis=-1).min()) < 2:
        raise ValueError("A t-statistic needs at least two samples of every class.")
    return {"X": np.asarray(X, dtype=float), "first": first, "second": second}


@checked_by(_check)
def welch_t(X: Array, first: Array, second: Any = None) -> Array:
    """t = |m1 - m2| / sqrt(s1^2 / n1 + s2^2 / n2), for every column of X.

    `first` marks one class's rows with True. The second class is the rest, unless given.
    """
    (n1, m1, variance1), (n2, m2, variance2) = describe(X, first, second)
    standard_error = np.sqrt(variance1 / n1 + variance2 / n2)
    return ratio(np.abs(m1 - m2), standard_error, otherwise=0)


def largest(values: Array, n: int) -> Array:
    """The positions of the n largest values, best first. Of equal values, the earlier wins."""
    n, values = min(n, len(values)), values.round(9)  # rounding noise must not break a tie
    best = np.flatnonzero(values >= np.partition(values, -n)[-n])
    return best[np.argsort(-values[best], kind="stable")][:n]


class Selector(Transformer):
    """Subclasses write `_fit`, which learns the column numbers `selected_` from the labels."""

    selected_: Array

    def fit(self, X: Table, y: Labels = None) -> Self:
        return self._learn(X, self._labels(X, y))

    def _labels(self, X: Table, y: Labels) -> Array:
        if y is None:
            raise ValueError(f"{type(self).__name__} chooses by the labels: call fit(X, y).")
        return labels_for(X, y)

    @property
    def names_(self) -> Any:
        self._check_fitted()
        return self.columns_.names[self.selected_]

    def _names_out(self, names_in: Array) -> Array:
        return names_in[self.selected_]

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
        """Score every feature on the training samples, and remember the best n."""
        classes = range(len(self.classes_)) if len(self.classes_) > 2 else [0]
        self.t_ = np.max([welch_t(X, y == c) for c in classes], axis=0)  # each against the rest
        self.selected_ = largest(self.t_, self.n)

    def _check(self, X: Array) -> None:
        check_number("n", self.n, 1, whole=True)
