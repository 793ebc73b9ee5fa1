"""The penalty's kind and strength, seen in the weights and in the error."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_kind, check_order, positive_mask, training_labels
from ..core.columns import as_table, take
from ..core.groups import groups_of
from ..datasets.bundled import alzheimer
from ..evaluation.splitters import StratifiedKFold
from ..features.scaling import StandardScaler
from ..models.logistic_path import CoefficientPath, coefficient_path
from ..plots.keys import HERE, key
from ..plots.paths import coefficient_paths, frame_strength, mark_strength, prominent, short_names
from ..plots.picture import Picture
from ..plots.style import line_style
from .engine.controls import choice, log_slider
from .engine.explorer import Explorer
from .engine.pointer import Pointer

L1_SHARE = {"L1": 1.0, "elastic net": 0.5, "L2": 0.0}
STRENGTHS = np.logspace(3, -2, 26)
FOLDS = 5
MEASURES = ["log loss", "error rate"]

# For each measure, a row for each strength, with its training and its held-out value.
type Errors = dict[str, Array]


def regularisation(
    X: Table = None, y: Labels = None, positive: Any = None, *, names: Any = None, **first: Any
) -> Explorer:
    """Controls: penalty, strength (or drag on a panel), measure. X may have any number of features.

    Features become z-scores. The weights are fitted to all the samples, and the errors are means
    over five folds. `names` gives columns a name to show. The default data are
    `datasets.alzheimer()`.
    """
    if X is None and y is None:
        data = alzheimer()
        X, y, positive = data.X, data.y, data.positive
    check_order(X, y)
    groups = groups_of(X, y)
    training_labels(y, (X := as_table(X)).shape)
    y = positive_mask(y, positive)
    check_kind("names", names, Mapping | pd.Series | None, "a dict from column to name")
    if (rarest := min(y.sum(), (~y).sum())) < 2:
        raise ValueError("Each class needs at least two samples, so that one can be held out.")
    splits = list(StratifiedKFold(int(min(FOLDS, rarest))).split(X, y, groups))

    def fit(penalty: str, strengths: Any) -> tuple[CoefficientPath, Errors]:
        def path_on(Z: Table, labels: Array) -> CoefficientPath:
            return coefficient_path(Z, labels, True, strengths, L1_SHARE[penalty])

        by_fold = []
        for train, test in splits:
            scale = StandardScaler().fit(take(X, train)).transform
            sets = [(scale(take(X, rows)), y[rows]) for rows in (train, test)]
            path = path_on(*sets[0])
            by_fold.append([path.errors(*rows)[MEASURES].to_numpy() for rows in sets])
        errors = dict(zip(MEASURES, np.mean(by_fold, axis=0).T))
        return path_on(StandardScaler().fit_transform(X), y), errors

    @cache  # each penalty is a few seconds' work, and its result is small
    def whole(penalty: str) -> tuple[CoefficientPath, Errors]:
        return fit(penalty, STRENGTHS)

    def chosen(whole: Any, penalty: str, strength: float) -> tuple[Array, Errors]:
        """The slider stops only at STRENGTHS, so a move fits nothing. Python may ask for others."""
        (rows,) = np.nonzero(np.isclose(STRENGTHS, strength))
        (path, errors), row = (whole, rows[0]) if len(rows) else (fit(penalty, [strength]), 0)
        return path.coefficients.to_numpy()[row], {name: e[row] for name, e in errors.items()}

    def drawn(whole: Any) -> Array:
        return prominent(whole[0])

    def frame(figure: Picture, whole: Any, measure: str) -> list[Axes]:
        (path, errors), (left, right) = whole, figure.panels(2, width_ratios=[1.25, 1])
        coefficient_paths(path, ax=left, names=names)
        entries: dict[str, Any] = {}
        for i, name in enumerate(["training", "held out"]):
            (entries[name],) = right.plot(STRENGTHS, errors[measure][:, i], **line_style(i))
        frame_strength(right, STRENGTHS, measure)
        key(right, f"The error, as a mean of {len(splits)} folds", entries | {"this λ": HERE})
        return [left, right]

    def draw(
        axes: list[Axes], whole: Any, chosen: Any, drawn: Array, strength: float, measure: str
    ) -> dict[str, Any]:
        theta, (training, held_out) = chosen[0], chosen[1][measure]
        mark_strength(axes[0], strength, theta[drawn][theta[drawn] != 0], size=4)
        mark_strength(axes[1], strength, np.array([training, held_out]), size=9)
        heaviest = [j for j in np.argsort(-np.abs(theta), kind="stable")[:3] if theta[j]]
        named = zip(short_names(whole[0], heaviest, names), theta[heaviest])
        listed = "; ".join(f"{name} {weight:+.2g}" for name, weight in named)
        name = measure.replace(" ", "_")
        return {
            "features_used": np.count_nonzero(theta),
            "largest_weight": np.abs(theta).max(),
            f"training_{name}": training,
            f"held_out_{name}": held_out,
            "heaviest": f"Largest weights: {listed}." if listed else "Every weight is 0.",
        }

    def pointer(event: Pointer) -> dict[str, Any]:
        return {"strength": STRENGTHS[np.abs(np.log(STRENGTHS / event.xy[0])).argmin()]}

    controls = {
        "penalty": choice(L1_SHARE),
        "strength": log_slider(STRENGTHS[-1], STRENGTHS[0], 1.0, 0.2, label="strength λ"),
        "measure": choice(MEASURES),
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[draw],
        steps=[whole, chosen, drawn],
        pointer=pointer,
        first=first,
        alt="Each feature's weight, and the training and held-out error, against the penalty.",
    )
