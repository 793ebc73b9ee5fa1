"""How often `compare`'s 95% interval covers the truth, in simulated studies.

The truth is the final model's AUC on 2,000 fresh samples. `--only "30 samples"` runs a part.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from mlbio_lab import compare, datasets

from .measure import heading, row

STUDIES = 100
MODELS = ["LDA", "kNN"]  # two quick ones, so that thousands of studies can be run
# The number of features, and the shift between the classes in five of them.
SIGNALS = {"none": (200, 0), "weak, 200 features": (200, 0.7), "strong, 10 features": (10, 0.9)}


def simulate(n: int, p: int, shift: float, design: str, rng: np.random.Generator) -> Any:
    """Each feature has variance 1. In groups, half of that belongs to the individual."""
    rows = np.arange(n)
    y, X, groups, batches = rows % 2, rng.normal(size=(n, p)), None, None
    if design in ("replicates", "pairs"):
        groups = pd.Series(rows // (3 if design == "replicates" else 2))
        X = (X + rng.normal(size=(n, p))[groups]) / np.sqrt(2)
        y = groups.to_numpy() % 2 if design == "replicates" else y
    if design == "batches":  # three in four go with their class
        batches = pd.Series(np.where(rows // 2 % 4 == 0, 1 - y, y))
        X[:, ::2] += batches.to_numpy()[:, None]
    X[:, :5] += shift * y[:, None]
    table = pd.DataFrame(X).add_prefix("gene ")
    return datasets.Dataset(table, pd.Series(y), 1, groups, table[[]], "Simulated", (), batches)


def studies(
    n: int, signal: str, design: str, seeds: range, **settings: Any
) -> Iterator[tuple[Any, float]]:
    """Each study's result, and the truth."""
    for seed in seeds:
        rng = np.random.default_rng([seed, n])
        data, fresh = (simulate(size, *SIGNALS[signal], design, rng) for size in (n, 2000))
        result = compare(data, **{"models": MODELS, "features": 20} | settings)
        yield result, result.validate(fresh, check_scale=False).auc


def main(only: str) -> None:
    heading("study", *SIGNALS)
    sizes = [(30, "independent"), (100, "independent"), (300, "independent")]
    for n, design in [*sizes, (60, "replicates"), (60, "pairs"), (100, "batches")]:
        if only in (name := f"{n} samples, {design}"):
            row(name, *(f"{coverage(n, signal, design):.0%}" for signal in SIGNALS))


def coverage(n: int, signal: str, design: str) -> float:
    found = studies(n, signal, design, range(STUDIES))
    return float(np.mean([r.interval.low <= truth <= r.interval.high for r, truth in found]))
