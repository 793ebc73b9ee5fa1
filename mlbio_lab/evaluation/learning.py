"""Learning curves: would more samples help?"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_choice, check_number, choose_positive, generator
from ..core.dataset import unpacked
from ..core.progress import progress
from ..core.report import Report
from .curves import roc
from .folds import Folds
from .splitters import Holdout

SCHEDULES: dict[str, Any] = {"arithmetic": np.linspace, "geometric": np.geomspace}
SMALLEST, STEPS = 10, 6


@dataclass(frozen=True, repr=False, eq=False)
class LearningCurve(Report):
    """`training` and `held_out` have a row for each of `sizes` and a column for each repeat."""

    sizes: Array
    training: Array
    held_out: Array
    metric: str
    unit: str  # what the sizes count: "samples" or "groups"

    def table(self) -> pd.DataFrame:
        columns = {
            "training": self.training.mean(axis=1),
            "held out": self.held_out.mean(axis=1),
            "sd": self.held_out.std(axis=1, ddof=1),
        }
        return pd.DataFrame(columns, index=pd.Index(self.sizes, name=f"training {self.unit}"))

    def caption(self) -> str:
        return f"Mean {self.metric} of {self.held_out.shape[1]} repeats; sd is of the held-out one"


def learning_curve(
    model: Any,
    X: Table,
    y: Labels = None,
    positive: Any = None,
    sizes: Any = "geometric",
    repeats: int = 20,
    test_share: float = 1 / 3,
    groups: Labels = None,
    metric: str = "accuracy",
    random_state: int | None = 0,
) -> LearningCurve:
    """Hold out a test set, train on more and more of the rest, and repeat.

    `sizes` is a list, or "arithmetic" or "geometric" for six sizes from 10 up to all there are.
    With `groups`, sizes count whole groups. Only metric="auc" needs `positive`.
    """
    check_choice("metric", metric, ["accuracy", "auc"])
    check_number("repeats", repeats, 2, whole=True)
    X, y, positive, groups = unpacked(X, y, positive, groups)
    data = Folds(X, y, Holdout(test_share, repeats, random_state), groups)
    if metric == "auc":
        c = data.classes.tolist().index(choose_positive(data.classes, positive))
    unit = np.arange(len(data.y)) if data.groups is None else data.groups
    sizes = _schedule(sizes, len(data.classes), len(np.unique(unit[data.splits[0][0]])))
    rng = generator(random_state)
    figures = np.empty((2, len(sizes), repeats))
    for repeat, (pool, test) in enumerate(progress(data.splits, "Learning curve")):
        queue = _queue(unit[pool], data.codes[pool], rng)
        for i, size in enumerate(sizes):
            train = pool[np.isin(unit[pool], queue[:size])]
            fitted = data.fit(model, train)
            for side, rows in enumerate([train, test]):
                predicted, scores = data.predict(fitted, train, rows)
                if metric == "auc":
                    figures[side, i, repeat] = roc(data.codes[rows] == c, scores[:, c]).auc
                else:
                    figures[side, i, repeat] = np.mean(predicted == data.y[rows])
    counted = "samples" if data.groups is None else "groups"
    return LearningCurve(sizes, figures[0], figures[1], metric, counted)


def _schedule(sizes: Any, fewest: int, most: int) -> Array:
    if isinstance(sizes, str) or not np.iterable(sizes) or not (sizes := list(sizes)):
        check_choice("sizes, unless it is a list of numbers,", sizes, SCHEDULES)
        start = min(max(min(SMALLEST, most // 2), fewest), most)
        sizes = SCHEDULES[str(sizes)](start, most, STEPS).round().astype(int)
    for size in sizes:
        check_number("Each training size", size, min(fewest, most), most, whole=True)
    return np.unique(sizes)


def _queue(unit: Array, codes: Array, rng: np.random.Generator) -> Array:
    """The units in a random order that opens with every class, and then keeps their mix."""
    units = rng.permutation(np.unique(unit))
    place = np.ones(unit.max() + 1)
    for c in np.unique(codes):
        members = units[np.isin(units, unit[codes == c])]
        place[members] = np.minimum(place[members], np.arange(len(members)) / len(members))
    return units[np.argsort(place[units], kind="stable")]
