"""Simulated studies, as a user's table would hold them."""

import numpy as np
import pandas as pd

from mlbio_lab import datasets


def read(X, y, columns=None, **settings):
    table = pd.DataFrame(X).add_prefix("gene ").assign(**columns or {})
    table["status"] = np.where(y, "case", "control")
    return datasets.read_table(table, "status", positive="case", **settings)


def measurements(y, p, effect, rng):
    """Noise, with the cases higher by `effect` in the first five features."""
    X = rng.normal(size=(len(y), p))
    X[:, :5] += effect * y[:, None]
    return X


def counts(y, deeper, fold_change, rng, p=300):
    """Cases are sequenced `deeper`, and ten well-read genes change."""
    levels = np.tile(np.r_[[5.0] * 10, rng.lognormal(0, 1.5, p - 10)], (len(y), 1))
    levels[y == 1, :10] *= fold_change
    depth = np.where(y, deeper, 1) * rng.uniform(0.9, 1.1, len(y))
    return rng.poisson(3 * p * depth[:, None] * levels / levels.sum(axis=1, keepdims=True))
