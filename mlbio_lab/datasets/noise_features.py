"""Simulated features that say nothing about the class."""

import pandas as pd

from ..core.arrays import Table
from ..core.checks import check_number, generator
from ..core.columns import as_table


def with_noise_features(X: Table, n: int, random_state: int | None = 0) -> pd.DataFrame:
    """X with n more columns, "noise 1" onwards, of normal noise with mean 0 and sd 1."""
    check_number("n", n, 0, whole=True)
    table = pd.DataFrame(as_table(X))
    # Drawn a column at a time, so that a larger n only adds columns to those of a smaller one.
    noise = generator(random_state).normal(size=(n, len(table))).T
    names = [f"noise {j + 1}" for j in range(n)]
    return pd.concat([table, pd.DataFrame(noise, table.index, names)], axis=1)
