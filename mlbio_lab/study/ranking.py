"""Rank features by t, without being dazzled by one that merely has no spread."""

import numpy as np

from ..core.arrays import Array
from ..features.selection import Selector, welch_t

SHORTLIST = 500
CLEAR = 3  # the t that an absence needs, to count as evidence and not as an accident


def cautious_t(X: Array, codes: Array) -> Array:
    """Welch's t with its sign, for each class (rows) against the rest.

    A value recorded in steps is uncertain by its rounding, whose variance is step^2 / 12. Without
    that, 0, 0, 0 against 1, 1, 1 reads would have an infinite t.
    """
    gaps = np.diff(np.sort(X, axis=0), axis=0)
    step = np.where(gaps > 0, gaps, np.inf).min(axis=0)
    t = []
    for c in range(codes.max() + 1):
        sides = X[codes == c], X[codes != c]
        error = sum((x.var(axis=0, ddof=len(x) > 1) + step**2 / 12) / len(x) for x in sides)
        t.append((sides[0].mean(axis=0) - sides[1].mean(axis=0)) / np.sqrt(error))
    return np.array(t)


class SelectByEvidence(Selector):
    """Keeps the n features of largest `cautious_t`, best first.

    The last `absences` columns record gaps, and are kept only if they clearly go with a class.
    """

    def __init__(self, n: int = 100, absences: int = 0) -> None:
        self.n = n
        self.absences = absences

    def _fit(self, X: Array, y: Array) -> None:
        shortlist = np.arange(X.shape[1])
        if X.shape[1] > self.n + SHORTLIST and np.bincount(y).min() > 1:  # to save sorting them all
            contrasts = range(1 if y.max() == 1 else y.max() + 1)
            plain_t = np.max([welch_t(X, y == c) for c in contrasts], axis=0)
            shortlist = np.sort(np.argsort(-plain_t, kind="stable")[: self.n + SHORTLIST])
        t = np.abs(cautious_t(X[:, shortlist], y)).max(axis=0)
        eligible = (shortlist < X.shape[1] - self.absences) | (t >= CLEAR)
        order = np.argsort(-t[eligible].round(9), kind="stable")
        self.selected_ = shortlist[eligible][order][: self.n]
