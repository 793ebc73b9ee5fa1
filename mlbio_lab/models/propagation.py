"""Guilt by association. A node's label y is +1, -1, or 0 if it has none."""

from typing import Any

import numpy as np
from scipy import sparse
lazy from scipy.sparse.csgraph import connected_components

from ..core.arrays import Array, Labels
from ..core.checks import as_scores, check_choice, check_number, checked_by
from ..solvers.sparse_solve import solve
from .graph import as_weights, laplacian


def _check(W: Any, y: Labels, lam: float, unlabelled: Any) -> dict[str, Any]:
    check_number("lam", lam, 1e-6)
    check_choice("unlabelled", unlabelled, ["mean", 0])
    W = as_weights(W)
    return {"W": W, "y": node_labels(y, W.shape[0], both=unlabelled == "mean")}


@checked_by(_check)
def propagate(W: Any, y: Labels, lam: float = 1.0, unlabelled: Any = "mean") -> Array:
    """f = (lambda I + L)^-1 y. Unlabelled nodes start at the "mean" known label, or at 0."""
    if unlabelled == "mean":
        known = y != 0
        y = np.where(known, y, y[known].mean())
    identity = sparse.eye_array(len(y))
    return solve(lam * identity + laplacian(W), y)  # finds f without building the inverse


def neighbour_vote(W: Any, y: Labels) -> Array:
    """The share of positives among a node's labelled neighbours or, with none, among all labels."""
    W = as_weights(W)
    y = node_labels(y, W.shape[0])
    positive, labelled = W @ (y > 0), W @ (y != 0)
    overall = np.full(len(y), np.sum(y > 0) / max(np.sum(y != 0), 1))
    return np.divide(positive, labelled, out=overall, where=labelled > 0)


def reached(W: Any, y: Labels) -> Array:
    """True for the nodes with a path to a label. The score of any other says nothing about it."""
    _, component = connected_components(as_weights(W) > 0, directed=False)
    return np.isin(component, component[node_labels(y, len(component)) != 0])


def node_labels(y: Labels, n: int, both: bool = False) -> Array:
    y = as_scores(y, n, "y")
    if not np.isin(y, [-1, 0, 1]).all():
        raise ValueError("y must hold +1 for a positive, -1 for a negative and 0 for no label.")
    if both and not y.min() < 0 < y.max():
        raise ValueError(
            "y needs both a +1 and a -1, since 0 means no label. To spread labels of one kind, "
            "use propagate with unlabelled=0."
        )
    return y
