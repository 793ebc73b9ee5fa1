"""Sequencing counts, made comparable between samples that were read to different depths."""

from typing import Any
from zlib import crc32

import numpy as np

from ..core.arrays import Array, Table
from ..core.checks import check_number
from ..core.estimator import Transformer


def thin(counts: Array, depth: float, rng: np.random.Generator) -> Array:
    """One sample's counts, as if the sequencer had stopped after about `depth` reads."""
    chance = depth / max(counts.sum(), 1)
    if chance >= 1:  # too shallow to thin: scaling up is the best that can be done
        return counts * chance
    return rng.binomial(counts.astype(int), chance)  # keep each read with this chance


class NormaliseCounts(Transformer):
    """Thins every sample to one depth, drops genes with hardly any reads, and takes log2(1 + x).

    Dividing by the depth is not enough: a shallow sample would still show more zeros.
    `depth` is by default the training set's least. A gene is kept if the thinned training
    samples can expect `min_reads` of it between them.
    """

    accepts_missing = True

    def __init__(
        self, depth: float | None = None, min_reads: float = 10, random_state: int = 0
    ) -> None:
        self.depth = depth
        self.min_reads = min_reads
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        self._check(X)
        counts = np.where(np.isnan(X), 0, X)
        depths = counts.sum(axis=1)
        failed = depths <= np.quantile(depths, 0.05) / 10  # these must not drag the rest down
        self.depth_ = self.depth or depths[~failed].min()
        self.share_ = counts.sum(axis=0) / depths.sum()  # each gene's share of the reads
        self.kept_ = np.flatnonzero(self.share_ * self.depth_ * len(X) >= self.min_reads)

    def transform(self, X: Table) -> Any:
        counts = self._read(X)
        self._check(counts)
        thinned = np.full(counts.shape, np.nan)
        for i, sample in enumerate(counts):
            measured = ~np.isnan(sample)
            depth = self.depth_ * (1 - self.share_[~measured].sum())
            # Seeded by the sample itself, so that its result does not depend on its neighbours.
            rng = np.random.default_rng([self.random_state, crc32(sample[measured])])
            thinned[i, measured] = thin(sample[measured], max(depth, 0), rng)
        return self._like(X, np.log2(1 + thinned.take(self.kept_, axis=1)), self.names_)

    @property
    def names_(self) -> Any:
        self._check_fitted()
        return self.columns_.names[self.kept_]

    def _names_out(self, names_in: Array) -> Any:
        return names_in[self.kept_]

    def _check(self, X: Array) -> None:
        check_number("depth", 1 if self.depth is None else self.depth, 1)
        check_number("min_reads", self.min_reads, 0)
        check_number("random_state", self.random_state, 0, whole=True)
        if (X < 0).any() or (np.floor(X) < X).any() or not (X > 0).any():
            raise ValueError(
                "NormaliseCounts needs raw counts: whole numbers from 0 up, and not all 0. Values "
                "that are already normalised or logged cannot be thinned. Round estimated counts."
            )
