"""Divide by a covariance matrix, even one that too few samples have left singular."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Array
from ..core.checks import check_number
from ..core.threads import one_thread


@dataclass(frozen=True)
class Covariance:
    """The matrix R'R, kept as R: with 20,000 genes it would fill the memory."""

    R: Array
    degrees_of_freedom: int

    def __add__(self, other: Covariance) -> Covariance:
        degrees_of_freedom = self.degrees_of_freedom + other.degrees_of_freedom
        return Covariance(np.vstack([self.R, other.R]), degrees_of_freedom)


def covariance(deviations: Array, divisor: int) -> Covariance:
    """Of samples that have been measured from their mean."""
    return Covariance(deviations / np.sqrt(max(divisor, 1)), divisor)


def solve(S: Covariance, d: Array, shrinkage: float | None) -> tuple[Array, float]:
    """Return S^-1 d, for a vector d or for each row of a matrix, and the shrinkage used.

    Shrinkage multiplies the correlations in S by 1 - shrinkage. None means 0 given two degrees
    of freedom for each feature, and otherwise the amount that Ledoit and Wolf's formula gives.
    """
    with one_thread():
        w, shrinkage = _solve(S.R, np.atleast_2d(d).T, shrinkage, S.degrees_of_freedom)
    return w.T.reshape(d.shape), shrinkage


def _solve(R: Array, d: Array, shrinkage: float | None, dof: int) -> tuple[Array, float]:
    n, p = R.shape
    sd, gap = np.sqrt(np.einsum("ij,ij->j", R, R)), np.abs(d).max(axis=1)
    # A feature with no spread within the classes has no unit of its own, so it borrows one.
    sd = np.where(sd > 1e-12 * gap, sd, np.where(gap > 0, gap / 10, 1))
    Z, d = R / sd, d / sd[:, None]
    G = Z.T @ Z if p <= n else Z @ Z.T  # the correlations, or the smaller matrix that stands in
    if shrinkage is None:
        shrinkage = 0.0 if dof >= 2 * p else _ledoit_wolf(Z, G)
    check_number("shrinkage", shrinkage, 0, 1)
    g = max(shrinkage, 1e-10)  # this little copes with a duplicated feature
    G = (1 - g) * G + g * np.eye(len(G))
    # The second form is Woodbury's identity: it never makes a matrix of p by p.
    w = np.linalg.solve(G, d) if p <= n else (d - (1 - g) * Z.T @ np.linalg.solve(G, Z @ d)) / g
    return w / sd[:, None], shrinkage


def _ledoit_wolf(Z: Array, G: Array) -> float:
    """The share of the observed correlations that sampling noise would explain."""
    rows, columns = np.einsum("ij,ij->i", Z, Z), np.einsum("ij,ij->j", Z, Z)
    total = np.sum(G**2)
    noise, observed = rows @ rows - total / len(Z), total - columns @ columns
    return float(max(noise / observed, 0.01)) if observed > max(noise, 1e-9) else 1.0
