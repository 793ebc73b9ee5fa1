"""Kernels: K[i, j] says how alike sample i of X and sample j of Z are."""

import numpy as np

from ..core.arrays import Array, Table
from ..core.checks import check_number
from ..core.columns import Columns
from .distances import squared_distances


def linear(X: Table, Z: Table) -> Array:
    """x.z"""
    X, Z = _numbers(X, Z)
    return X @ Z.T


def polynomial(X: Table, Z: Table, degree: int = 2, constant: float = 1.0) -> Array:
    """(x.z + constant)^degree. It is homogeneous when the constant is 0."""
    check_number("degree", degree, 1, whole=True)
    check_number("constant", constant, 0)
    base = linear(X, Z) + constant
    K = base.copy()
    for _ in range(degree - 1):  # many times quicker than a general power
        K *= base
    return K


def rbf(X: Table, Z: Table, width: float = 1.0) -> Array:
    """exp(-|x - z|^2 / (2 width^2))"""
    check_number("width", width, above=0)
    exponent = squared_distances(*_numbers(X, Z))
    exponent *= -1 / (2 * width**2)
    # Processors slow to a crawl on numbers close to underflow, and e^-200 is as good as 0.
    return np.exp(exponent.clip(-200, 0, out=exponent), out=exponent)


def pearson(X: Table, Z: Table) -> Array:
    """1 + the correlation of two profiles: their shape counts, not their level or size."""
    X, Z = _numbers(X, Z)
    return 1 + _unit_profiles(X) @ _unit_profiles(Z).T


def _unit_profiles(X: Array) -> Array:
    X = X - X[:, :1]  # makes a flat profile exactly 0, so that it correlates with nothing
    X = X - X.mean(axis=1, keepdims=True)
    length = np.linalg.norm(X, axis=1, keepdims=True)
    return X / np.where(length > 0, length, 1)


def _numbers(X: Table, Z: Table) -> tuple[Array, Array]:
    columns = Columns(Columns.of(Z).names, {})
    return columns.encode(X, allow_missing=False), columns.encode(Z, allow_missing=False)
