"""Kernels: K[i, j] says how alike sample i of X and sample j of Z are."""

from typing import Any

import numpy as np

from ..core.arrays import Array, Table, ratio
from ..core.checks import check_number, checked_by
from ..core.columns import as_numbers
from ..solvers.distances import squared_distances


def _check(
    X: Table, Z: Table, degree: int = 1, constant: float = 0, width: float = 1
) -> dict[str, Any]:
    check_number("degree", degree, 1, whole=True)
    check_number("constant", constant, 0)
    check_number("width", width, above=0)
    return dict(zip("XZ", as_numbers(X, Z)))


@checked_by(_check)
def linear(X: Table, Z: Table) -> Array:
    """x.z"""
    return X @ Z.T


@checked_by(_check)
def polynomial(X: Table, Z: Table, degree: int = 2, constant: float = 1.0) -> Array:
    """(x.z + constant)^degree. It is homogeneous when the constant is 0."""
    return _power(X @ Z.T + constant, degree)


@checked_by(_check)
def rbf(X: Table, Z: Table, width: float = 1.0) -> Array:
    """exp(-|x - z|^2 / (2 width^2))"""
    return exp(squared_distances(X, Z) / (-2 * width**2))


@checked_by(_check)
def pearson(X: Table, Z: Table) -> Array:
    """1 + the correlation of two profiles: their shape counts, not their level or size."""
    return 1 + _centred_to_length_one(X) @ _centred_to_length_one(Z).T


def _centred_to_length_one(X: Array) -> Array:
    X = X - X[:, :1]  # makes a flat profile exactly 0, so that it correlates with nothing
    X = X - X.mean(axis=1, keepdims=True)
    return ratio(X, np.linalg.norm(X, axis=1, keepdims=True), otherwise=0)


def _power(base: Array, degree: int) -> Array:
    """Multiplying is many times quicker than a general power."""
    return base if degree == 1 else base * _power(base, degree - 1)


def exp(exponent: Array) -> Array:
    """Processors slow to a crawl on numbers close to underflow, and e^-200 is as good as 0."""
    return np.exp(exponent.clip(-200, 0, out=exponent), out=exponent)
