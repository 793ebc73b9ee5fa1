"""What would the whole comparison have reported if the labels meant nothing?"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import check_number
from ..core.progress import progress
from ..core.report import Report
from .candidates import BEST
from .contest import Contest
from .design import Design


@dataclass(frozen=True, repr=False, eq=False)
class ShuffleTest(Report):
    auc: float  # with the real labels
    shuffled: Array  # the same figure for each shuffle

    @property
    def p_value(self) -> float:
        """The real labels count as one more shuffle, so p is never 0."""
        return float((1 + np.sum(self.shuffled >= self.auc - 1e-12)) / (1 + len(self.shuffled)))

    def table(self) -> pd.DataFrame:
        rows = ["real labels", "shuffled, mean", "shuffled, highest"]
        return pd.DataFrame({"AUC": [self.auc, self.shuffled.mean(), self.shuffled.max()]}, rows)

    def caption(self) -> str:
        n = len(self.shuffled)
        at_floor = ", the least that so few can give" if self.p_value == 1 / (1 + n) else ""
        return f"p = {self.p_value:.3g} from {n} shuffles{at_floor}"


def run_shuffles(contest: Contest, auc: float, shuffles: int) -> ShuffleTest:
    """Every shuffle gets new folds, and its own selection, tuning and choice of model.

    It gets one repeat, to save time. Its figures then scatter a little more, so p errs high.
    """
    check_number("shuffles", shuffles, 1, whole=True)
    rng, figures = np.random.default_rng(contest.random_state).spawn(1)[0], []
    for _ in progress(range(shuffles), "Shuffling labels"):
        design = replace(contest.design, codes=shuffle_labels(contest.design, rng))
        outcomes = replace(contest, design=design, repeats=1).outcomes([BEST])[BEST]
        figures.append(np.mean([design.auc(rows, scores) for rows, _, scores in outcomes]))
    return ShuffleTest(auc, np.array(figures))


def shuffle_labels(design: Design, rng: np.random.Generator) -> Array:
    """Groups of one class swap labels whole, since replicates must go on agreeing.

    A group of several classes, such as a patient's tumour and normal tissue, is shuffled within.
    No label leaves its batch.
    """
    codes, unit, batch = design.codes, design.unit, design.batch
    label = codes[np.unique(unit, return_index=True)[1]]
    mixed = np.bincount(unit, codes != label[unit]) > 0
    batches_of_unit = pd.factorize(pd.Series(batch).groupby(unit).agg(frozenset))[0]
    label[~mixed] = _shuffle_within(label[~mixed], batches_of_unit[~mixed], rng)
    within = _shuffle_within(codes, unit * (batch.max() + 1) + batch, rng)
    return np.where(mixed[unit], within, label[unit])


def _shuffle_within(values: Array, block: Array, rng: np.random.Generator) -> Array:
    shuffled = np.empty_like(values)
    shuffled[np.argsort(block, kind="stable")] = values[np.lexsort([rng.random(len(block)), block])]
    return shuffled
