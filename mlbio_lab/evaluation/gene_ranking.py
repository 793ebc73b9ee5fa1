"""Test a network method by hiding labels, and use one to propose genes."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Labels
from ..core.progress import progress
from ..models.graph import as_weights
from ..models.propagation import node_labels, propagate, reached
from .curves import roc
from .folds import Folds


def network_auc(
    method: Callable[..., Array],
    W: Any,
    y: Labels,
    folds: Any = 5,
    random_state: int | None = 0,
    **settings: Any,
) -> float:
    """Mean AUC of method(W, y, **settings). A fold's nodes lose their labels, not their edges."""
    W = as_weights(W)
    y = node_labels(y, W.shape[0], both=True)
    known = np.flatnonzero(y)
    splits = Folds(known[:, None], y[known], folds, random_state=random_state).splits
    if any(np.ptp(y[known[test]]) == 0 for _, test in splits):
        raise ValueError("Each fold needs a positive and a negative node: use fewer folds.")
    aucs = []
    for train, test in progress(splits, "Hiding labels"):
        shown = np.zeros(len(y))
        shown[known[train]] = y[known[train]]
        aucs.append(roc(y[known[test]], method(W, shown, **settings)[known[test]]).auc)
    return float(np.mean(aucs))


def rank_candidates(W: Any, y: Labels, lam: float = 1.0) -> pd.DataFrame:
    """The nodes not yet positive, best first, named by the index of y if it is a Series.

    Nodes with no path to a positive are left out: there is no evidence to rank them by.
    """
    W, names = as_weights(W), y.index if isinstance(y, pd.Series) else None
    y = node_labels(y, W.shape[0])
    is_positive, linked = y > 0, (W > 0).astype(int)
    if not is_positive.any():
        raise ValueError("y holds no +1: label at least one node as positive.")
    f = propagate(W, y, lam, "mean" if y.min() < 0 else 0)
    columns = {
        "score": f.round(9) + 0.0,  # so that equal scores keep their order on every machine
        "partners": linked.sum(axis=1),
        "positive partners": linked @ is_positive,
    }
    table = pd.DataFrame(columns, index=names)[~is_positive & reached(W, is_positive)]
    return table.sort_values("score", ascending=False, kind="stable")
