"""Could shuffled labels rank the samples as well? The one-sided Mann-Whitney test.

AUC rises in step with the sum of the positives' ranks, so the test works on that sum.
"""

import math

import numpy as np

from ..core.arrays import Array

MOST_WORK = 2e8  # additions that an exact answer may take: a fraction of a second


def rank_test(positives: Array, negatives: Array) -> float:
    """The p-value, from the number of each class at each distinct score, lowest score first."""
    if positives.sum() > negatives.sum():  # the same question, asked of the smaller class
        positives, negatives = negatives[::-1], positives[::-1]
    tied = positives + negatives
    rank = 2 * np.cumsum(tied) - tied  # a tie shares its mean rank; doubled, that is whole
    m, n, observed = int(positives.sum()), int(tied.sum()), int(positives @ rank)
    if len(tied) == 1:  # one score for all: every shuffle gives the same AUC
        return 1.0
    if int(np.minimum(tied, m).sum()) * m * 2 * m * n <= MOST_WORK:
        ways = _ways(tied, rank, m)
        return min(1.0, float(ways[observed:].sum() / ways.sum()))
    # Too many shuffles to count: the sum is then taken to be normal, with mean m n.
    variance = m * (n - m) / (n - 1) * (tied @ (rank - float(n)) ** 2) / n
    return math.erfc((observed - 1 - m * n) / math.sqrt(2 * variance)) / 2


def _ways(tied: Array, rank: Array, m: int) -> Array:
    """For each sum s, the number of ways to pick m samples whose ranks add up to s."""
    width = m * int(rank[-1]) + 1
    ways = np.zeros((m + 1, width))  # ways[k, s], with k samples picked so far
    ways[0, 0] = 1
    for t, r in zip(tied.tolist(), rank.tolist()):
        before = ways[:m, : m * r + 1].copy()  # ranks rise, so no sum has gone further yet
        for j in range(1, min(t, m) + 1):  # pick j of these t
            reached = before[: m + 1 - j, : (m - j) * r + 1]
            ways[j:, j * r : m * r + 1] += float(math.comb(t, j)) * reached
    return ways[m]
