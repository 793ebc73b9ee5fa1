"""A network as matrices: weights W, the Laplacian L, and two kernels made from L."""

from typing import Any

import numpy as np
from scipy import sparse

from ..core.arrays import Array
from ..core.checks import check_number, checked_by

MOST_DENSE = 3000  # nodes; a kernel holds a number for every pair of them


def _check(W: Any) -> dict[str, Any]:
    return {"W": as_weights(W)}


def _check_kernel(W: Any, lam: float = 1, beta: float = 1) -> None:
    check_number("lam", lam, 1e-6)
    check_number("beta", beta, 0, 1e6)
    if (n := as_weights(W).shape[0]) > MOST_DENSE:
        raise ValueError(
            f"A kernel on {n:,} nodes is too large: take a subnetwork of at most "
            f"{MOST_DENSE:,}, or use propagate, which never builds the kernel."
        )


@checked_by(_check)
def laplacian(W: Any) -> Any:
    """L = D - W, where D holds each node's total weight on its diagonal. L is sparse."""
    D = sparse.diags_array(W.sum(axis=1))
    return (D - W).tocsr()


@checked_by(_check_kernel)
def laplacian_kernel(W: Any, lam: float = 1.0) -> Array:
    """K = (lambda I + L)^-1"""
    L = laplacian(W).toarray()
    K = np.linalg.inv(lam * np.eye(len(L)) + L)
    return (K + K.T) / 2  # symmetric to the last digit


@checked_by(_check_kernel)
def diffusion_kernel(W: Any, beta: float = 1.0) -> Array:
    """K = exp(-beta L): the exponential of the matrix, not of each entry."""
    eigenvalues, vectors = np.linalg.eigh(laplacian(W).toarray())
    root = vectors * np.exp(-beta * eigenvalues.clip(0) / 2)
    return root @ root.T


def as_weights(W: Any) -> Any:
    """A checked sparse matrix, where W[i, j] is the weight of the edge between i and j, or 0."""
    try:
        W = sparse.csr_array(W if sparse.issparse(W) else np.asarray(W, dtype=float), dtype=float)
    except TypeError, ValueError:
        raise ValueError("W must be a square matrix of numbers, such as network.W.") from None
    if W.ndim != 2 or W.shape[0] != W.shape[1] or W.shape[0] == 0:
        raise ValueError(f"W needs a row and a column for each node; got shape {W.shape}.")
    if not (np.isfinite(W.data) & (W.data >= 0)).all():
        raise ValueError("W holds NaN, infinity or a negative weight: write 0 for no edge.")
    if abs(W - W.T).max() > 1e-9 * W.max():
        raise ValueError("W must be symmetric, as edges have no direction: use (W + W.T) / 2.")
    return W
