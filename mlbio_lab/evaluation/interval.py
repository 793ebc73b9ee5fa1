"""How far a measured AUC may lie from the truth.

The method is Newcombe's (2006, Statistics in Medicine 25:559), on Hanley and McNeil's variance.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..core.arrays import Array
from ..core.checks import check_number


class Interval(NamedTuple):
    low: float
    high: float

    def __repr__(self) -> str:
        return f"({self.low:.3f}, {self.high:.3f})"


def auc_variance(auc: Array, positives: float, negatives: float) -> Array:
    """How much the measured AUC varies from study to study, if the true one is `auc`."""
    n = (positives + negatives) / 2
    shared = (1 - auc) / (2 - auc) + auc / (1 + auc)  # pairs that share a sample vary together
    return auc * (1 - auc) * (1 + (n - 1) * shared) / (positives * negatives)


def within_reach(measured: float, reach: Callable[[Array], Array]) -> Interval:
    """Try every true AUC, and keep those from which chance could reach the measured one."""
    truths = np.append(np.linspace(0, 1, 10_001), measured)
    plausible = truths[np.abs(measured - truths) <= reach(truths)]
    return Interval(float(plausible.min()), float(plausible.max()))


def auc_interval(auc: float, positives: float, negatives: float) -> Interval:
    """The 95% interval for one fixed model, tested on this many independent samples."""
    check_number("auc", auc, 0, 1)
    check_number("positives", positives, 1)
    check_number("negatives", negatives, 1)
    return within_reach(auc, lambda true: 1.96 * np.sqrt(auc_variance(true, positives, negatives)))
