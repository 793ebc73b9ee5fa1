"""Sequential minimal optimisation: improve the SVM's dual two samples at a time.

A step is cheap however many samples lie on the margin, but a large C may need millions of them.
"""

import numpy as np

from ..core.arrays import Array


def move_pairs(
    K: Array, wants_b: Array, low: Array, high: Array, a: Array, gap: float, most: int
) -> tuple[Array, int]:
    """Return the new a and the steps taken: `most`, unless the samples come to agree on b to
    within `gap`. Pairs are chosen as by Fan, Chen and Lin (JMLR 6:1889, 2005)."""
    a, wants_b, diagonal = a.copy(), wants_b.copy(), K.diagonal() / 2 + 1e-12
    cannot_rise, cannot_fall = np.where(a < high, 0, -np.inf), np.where(a > low, 0, np.inf)
    for steps in range(most):
        i = (wants_b + cannot_rise).argmax()
        ahead = np.maximum(wants_b[i] - wants_b - cannot_fall, 0)
        if cannot_rise[i] or ahead.max() <= gap:
            return a, steps
        curvature = diagonal + diagonal[i] - K[i]
        j = (ahead * ahead / curvature).argmax()
        step = min(ahead[j] / (2 * curvature[j]), high[i] - a[i], a[j] - low[j])
        a[i], a[j] = min(a[i] + step, high[i]), max(a[j] - step, low[j])
        wants_b -= step * (K[i] - K[j])
        for k in (i, j):
            cannot_rise[k] = 0 if a[k] < high[k] else -np.inf
            cannot_fall[k] = 0 if a[k] > low[k] else np.inf
    return a, most
