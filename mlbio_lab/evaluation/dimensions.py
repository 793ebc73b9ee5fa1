"""Measures of how empty a space of many dimensions is."""

from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Table, in_blocks
from ..core.checks import check_number, checked_by
from ..core.columns import Columns, as_numbers
from ..solvers.distances import squared_distances


def _check_box(share: float, dimensions: int) -> None:
    check_number("share", share, 0, 1)
    check_number("dimensions", dimensions, 1, whole=True)


def _check_tables(queries: Table, X: Table) -> dict[str, Any]:
    if Columns.of(X).categories:
        raise ValueError("Distances need numbers: drop the columns of text, or use OneHotEncoder.")
    return dict(zip(["queries", "X"], as_numbers(queries, X)))


@checked_by(_check_box)
def edge_length(share: float, dimensions: int) -> float:
    """The edge of a box that takes up this share of a cube with edges of 1."""
    return float(share ** (1 / dimensions))


def extremes(queries: Array, X: Array) -> Array:
    """For each query, the distance to its nearest and to its farthest row of X."""
    D = squared_distances(queries, X)  # a row for each query
    return np.sqrt(np.column_stack([D.min(axis=1), D.max(axis=1)]))


@checked_by(_check_tables)
def nearest_and_farthest(queries: Table, X: Table) -> pd.Series:
    """Those two distances on average, and their ratio."""
    nearest, farthest = in_blocks(lambda some: extremes(some, X), queries, len(X)).mean(axis=0)
    ratio = nearest / farthest if farthest else 1.0
    return pd.Series({"nearest": nearest, "farthest": farthest, "ratio": ratio})
