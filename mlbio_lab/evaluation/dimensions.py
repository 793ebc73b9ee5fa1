"""Measures of how empty a space of many dimensions is."""

import numpy as np
import pandas as pd

from ..core.arrays import Table, blocks
from ..core.checks import check_number
from ..core.columns import Columns
from ..models.distances import squared_distances


def edge_length(share: float, dimensions: int) -> float:
    """The edge of a box that takes up this share of a cube with edges of 1."""
    check_number("share", share, 0, 1)
    check_number("dimensions", dimensions, 1, whole=True)
    return float(share ** (1 / dimensions))


def nearest_and_farthest(queries: Table, X: Table) -> pd.Series:
    """The distance from a query to its nearest and to its farthest row of X, on average."""
    columns = Columns.of(X)
    if columns.categories:
        raise ValueError("Distances need numbers: drop the columns of text, or use OneHotEncoder.")
    queries, X = columns.encode(queries, False), columns.encode(X, False)
    parts = (squared_distances(queries[rows], X) for rows in blocks(len(queries), len(X)))
    ends = np.vstack([np.c_[D.min(axis=1), D.max(axis=1)] for D in parts])
    nearest, farthest = np.sqrt(ends).mean(axis=0)
    ratio = nearest / farthest if farthest else 1.0
    return pd.Series({"nearest": nearest, "farthest": farthest, "ratio": ratio})
