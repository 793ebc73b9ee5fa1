"""What would the whole comparison have reported if the labels meant nothing?"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import check_number, encode_labels
from ..core.progress import progress
from ..core.report import Report
from .candidates import BEST
from .contest import Contest
from .study import Study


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


def run_shuffles(study: Study, models: Any, auc: float, shuffles: int) -> ShuffleTest:
    """Every shuffle gets new folds, and its own selection, tuning and choice of model."""
    check_number("shuffles", shuffles, 1, whole=True)
    rng, figures = np.random.default_rng(study.random_state).spawn(1)[0], []
    for _ in progress(range(shuffles), "Shuffling labels"):
        contest = Contest(replace(study, y=shuffle_labels(study.y, study.unit, rng)), models)
        outcomes = enumerate(contest.outcomes([BEST])[BEST])
        figures.append(np.mean([contest.auc(fold, scores) for fold, (_, scores) in outcomes]))
    return ShuffleTest(auc, np.array(figures))


def shuffle_labels(y: Array, unit: Array, rng: np.random.Generator) -> Array:
    """Groups of one class swap labels whole, since replicates must go on agreeing.

    A group of several classes, such as a patient's tumour and normal tissue, is shuffled within.
    """
    classes, codes = encode_labels(y)
    label = codes[np.unique(unit, return_index=True)[1]]
    mixed = np.bincount(unit, codes != label[unit]) > 0
    label[~mixed] = rng.permutation(label[~mixed])
    within = np.empty_like(codes)
    within[np.argsort(unit, kind="stable")] = codes[np.lexsort([rng.random(len(y)), unit])]
    return classes[np.where(mixed[unit], within, label[unit])]
