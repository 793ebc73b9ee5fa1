"""The 95% interval of a study's AUC, allowing for its groups and batches."""

import numpy as np
from scipy.special import stdtrit

from ..core.arrays import Array
from ..evaluation.interval import Interval, auc_variance, within_reach
from .design import Design

# Folds share their training samples, so a cross-validated AUC varies more than that of one fixed
# model. No formula gives the factor: benchmarks/coverage.py shows what this one achieves.
CROSS_VALIDATED = 1.7


def interval(design: Design, tests: list[tuple[Array, Array]], widen: float = 1) -> Interval:
    """For the mean AUC of these (rows, scores). `widen` multiplies the variance."""
    sizes = [effective_sizes(design, tests, c) for c in design.judged]
    overlap = min(1, 2 / len(sizes))  # a mistake counts against two classes, not against all
    groups = len(np.unique(design.unit))
    z = stdtrit(max(groups - 1, 1), 0.975) if design.paired else 1.96

    def reach(true: Array) -> Array:
        variance = np.mean([auc_variance(true, m, n) * times for m, n, times in sizes], axis=0)
        return z * np.sqrt(widen * overlap * variance)

    return within_reach(float(np.mean([design.auc(*test) for test in tests])), reach)


def effective_sizes(
    design: Design, tests: list[tuple[Array, Array]], c: int
) -> tuple[float, float, float]:
    """How many positives and negatives really count, and by what groups multiply the variance."""
    weight, credit = np.zeros((2, len(design.rows)))
    for rows, scores in tests:
        for side, each, wins in design.placings(rows, scores[:, c], c):
            weight[side] += each / len(tests)
            credit[side] += each * wins / len(tests)
    is_c = design.codes == c
    positives, negatives = 1 / np.sum(weight[is_c] ** 2), 1 / np.sum(weight[~is_c] ** 2)
    if not design.grouped:
        return positives, negatives, 1

    def together(values: Array) -> float:
        return float(np.sum(np.bincount(design.unit, values) ** 2))

    # The design effect: errors add up within a group, or in a paired design may cancel.
    pull = credit - weight * credit[is_c].sum()
    if_copies = max(1, together(np.where(is_c, weight, -weight)) / np.sum(weight**2))
    doubt = np.mean(weight[weight > 0] ** 2) / 2  # with few errors to go by, assume copies
    effect = (together(pull) + doubt * if_copies) / (np.sum(pull**2) + doubt)
    if effect < 1:
        return positives, negatives, effect if design.paired else 1
    return max(positives / effect, 1), max(negatives / effect, 1), 1
