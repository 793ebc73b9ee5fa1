"""Solve a large sparse system."""

from typing import Any

from scipy import sparse
lazy from scipy.sparse.linalg import cg

from ..core.arrays import Array


def solve(A: Any, y: Array) -> Array:
    """A^-1 y. Conjugate gradients only multiplies by A, so memory grows with its entries."""
    f, failed = cg(A, y, M=sparse.diags_array(1 / A.diagonal()), rtol=1e-12)
    if failed:
        raise ValueError("The scores did not settle: raise lam, or scale the weights down.")
    return f
