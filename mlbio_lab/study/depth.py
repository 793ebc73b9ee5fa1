"""Recognise sequencing counts, and notice when depth alone tells the classes apart."""

import re
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Table
from ..core.estimator import Transformer
from ..features.counts import NormaliseCounts
from .design import Design
from .uncertainty import interval

NOT_GENES = re.compile(r"(age|sex|gender|bmi|weight|height|stage|grade|dose|day|year)s?([ _(].*)?")


def whole_share(X: Array) -> float:
    """The share of whole numbers in the first rows. Small ones may be logs: log2(1 + 3) is 2."""
    first = X[:20]
    values = first[first > (3 if (first > 3).any() else 0)]
    return float(np.mean(values == np.floor(values))) if len(values) else 1.0


def count_columns(X: Array, names: Any, numeric: Array, counts: bool | None) -> Array:
    """True for the columns of read counts. `counts` is the user's word, or None to judge."""
    may_be = (
        numeric & ~(X < 0).any(axis=0) & [not NOT_GENES.fullmatch(str(n).lower()) for n in names]
    )
    whole = may_be & ~(np.floor(X) < X).any(axis=0)
    # Where few columns hold fractions, those are other measurements; otherwise, estimated counts.
    genes = whole if whole.sum() >= 0.9 * may_be.sum() else may_be
    if counts and genes.sum() < max(2, numeric.sum() / 2):
        raise ValueError("counts=True needs raw counts, but these columns hold negative values.")
    if counts is None and genes.sum() >= max(10, 0.9 * numeric.sum()):
        values = X[:200, genes]
        top = np.nanmax(values, initial=0)
        # Counts tail off. Genotypes and graded scores stop at a top value that is common.
        counts = top > 2 and np.mean(values == top) < 0.005 and whole_share(values) >= 0.5
        counts = counts and not _are_scaled(values)
        if counts and genes.sum() < 200:
            _check_not_panel(values)
            counts = False
    return genes & bool(counts)


def _are_scaled(values: Array) -> bool:
    """As rounded counts per million are: equal totals, and zeros but never a single read."""
    totals = np.nansum(values, axis=1)
    no_ones = ((values == 0).sum(axis=1) >= 10) & ~(values.round() == 1).any(axis=1)
    return bool(totals.std() < totals.mean() / 10 and no_ones.mean() > 1 / 4)


def _check_not_panel(values: Array) -> None:
    """So few columns could be clinical tests. Counts rise and fall together, with the depth."""
    together = pd.DataFrame(values).corr("spearman").to_numpy()
    if np.nanmedian(together) > (0.05 if len(together) >= 20 else 0.25):
        raise ValueError(
            f"The {values.shape[1]} columns of whole numbers rise and fall together, as read "
            "counts do with the depth of sequencing. Give counts=True if they are counts, so that "
            "depth earns no credit, or counts=False if they are other measurements."
        )


class NormaliseGenes(Transformer):
    """`NormaliseCounts` on every column but `others`, which pass through. Dropped genes are 0."""

    accepts_missing = True

    def __init__(self, others: tuple[int, ...] = ()) -> None:
        self.others = others

    def _fit(self, X: Array, y: Array) -> None:
        self.genes_ = np.delete(np.arange(X.shape[1]), list(self.others))
        self.normaliser_ = NormaliseCounts().fit(X[:, self.genes_].round())

    def transform(self, X: Table) -> Any:
        values = self._read(X).copy()
        logged = self.normaliser_.transform(values[:, self.genes_].round())
        values[:, self.genes_] = 0
        values[:, self.genes_[self.normaliser_.kept_]] = logged
        return self._like(X, values)

    def __repr__(self) -> str:
        return "NormaliseGenes(NormaliseCounts())"


def not_detected(X: Array) -> Array:
    """True for each gap or zero among measurements, even a zero that has since been logged."""
    X = X[:, (np.floor(X) < X).any(axis=0) | (X > 10).any(axis=0)]  # not grades or genotypes
    lowest = np.fmin.reduce(X, axis=1, initial=np.inf, keepdims=True) == X
    found = np.isnan(X) | (X == 0) | (lowest & (lowest.sum(axis=1, keepdims=True) > 1))
    if found.sum() > found.size / 200:
        return found
    # Hardly any: perhaps each gene was centred, which leaves its zeros together at its own foot.
    foot = np.fmin.reduce(X) == X
    return found | (foot & (foot.sum(axis=0) > 2))


def zeros_auc(undetected: Array, design: Design) -> float:
    """What the number of undetected features predicts alone, or 0.5 if that could be luck."""
    if undetected.shape[1] < 30:
        return 0.5
    scores = np.zeros((len(undetected), len(design.classes)))
    found = 0.5
    for c in design.judged:
        is_c = design.codes == c
        # Depth touches all features. Biology switches off a few, so the extremes are passed over.
        order = np.argsort(undetected[is_c].mean(axis=0) - undetected[~is_c].mean(axis=0))
        scores[:, c] = undetected[:, order[len(order) // 10 : -(len(order) // 10)]].sum(axis=1)
        one = design.judging(c)
        low, high = interval(one, [(design.rows, scores)], widen=2)  # beyond doubt: about 99.5%
        if not low <= 0.5 <= high:
            found = max(found, 0.5 + abs(one.auc(design.rows, scores) - 0.5))
    return found
