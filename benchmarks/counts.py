"""`compare` on a large table of counts, where it aims at under 15 s and 700 MB. Linux only."""

import numpy as np
import pandas as pd

from mlbio_lab import datasets

from .measure import heading, kernel

WORK = """
from benchmarks.counts import simulate
from benchmarks.measure import megabytes, once, row
from mlbio_lab import compare
data = simulate(200, 20_000)
row("compare, 200 x 20,000 counts", once(lambda: compare(data)) / 1000, megabytes("VmHWM"))
"""


def main(only: str) -> None:
    heading("what", "seconds", "peak MB")
    with kernel() as run:
        run(WORK)


def simulate(n: int, p: int) -> datasets.Dataset:
    """Bulk RNA-seq, some 10 million reads deep, in which 30 genes change."""
    rng, y = np.random.default_rng(0), np.arange(n) % 2
    means = np.outer(rng.uniform(0.5, 2, n), rng.lognormal(4, 2, p))
    means[y == 1, :30] *= 1.3
    X = pd.DataFrame(rng.negative_binomial(5, 5 / (5 + means)), dtype=float).add_prefix("gene ")
    return datasets.Dataset(X, pd.Series(y), 1, None, X[[]], "Simulated counts")
