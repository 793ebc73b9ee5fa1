"""The penalty's kind and strength, seen in the weights and in the error."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Labels, Table
from ..core.checks import check_order, positive_mask
from ..core.columns import as_table, take
from ..datasets.bundled import alzheimer
from ..evaluation.folds import Folds
from ..evaluation.splitters import Holdout
from ..features.scaling import StandardScaler
from ..models.logistic_path import CoefficientPath, coefficient_path
from ..plots.paths import coefficient_paths, frame_strength, mark_strength, prominent
from ..plots.picture import Picture, legend
from ..plots.style import line_style
from .engine.controls import choice, log_slider
from .engine.explorer import Explorer
from .engine.pointer import Pointer

L1_SHARE = {"L1": 1.0, "elastic net": 0.5, "L2": 0.0}
STRENGTHS = np.logspace(-2, 3, 26)


def regularisation(
    X: Table = None, y: Labels = None, positive: Any = None, **first: Any
) -> Explorer:
    """Controls: penalty, strength (or drag on a panel), measure. X may have any number of features.

    A third of the samples is held out, and features become z-scores. The default data are
    `datasets.alzheimer()`.
    """
    if X is None and y is None:
        data = alzheimer()
        X, y, positive = data.X, data.y, data.positive
    check_order(X, y)
    X, y = as_table(X), positive_mask(y, positive)
    ((train, test),) = Folds(X, y, Holdout()).splits
    if len(set(y[test])) < 2:
        raise ValueError("Each class needs at least two samples, so that one can be held out.")
    scale = StandardScaler().fit(take(X, train)).transform
    sets = {
        "training": (scale(take(X, train)), y[train]),
        "held out": (scale(take(X, test)), y[test]),
    }

    def path(penalty: str) -> CoefficientPath:
        return coefficient_path(*sets["training"], True, STRENGTHS, L1_SHARE[penalty])

    def chosen(path: CoefficientPath, penalty: str, strength: float) -> CoefficientPath:
        return coefficient_path(*sets["training"], True, [strength], L1_SHARE[penalty], near=path)

    def frame(figure: Picture, path: CoefficientPath, measure: str) -> list[Axes]:
        left, right = figure.panels(2, width_ratios=[1.2, 1])
        coefficient_paths(path, ax=left)
        entries = {
            name: right.plot(path.errors(*rows)[measure], **line_style(i))[0]
            for i, (name, rows) in enumerate(sets.items())
        }
        frame_strength(right, STRENGTHS, measure)
        legend(right, entries, above=True)
        return [left, right]

    def drawn(path: CoefficientPath) -> Any:
        return prominent(path)

    def draw(
        axes: list[Axes], chosen: CoefficientPath, drawn: Any, strength: float, measure: str
    ) -> dict[str, Any]:
        theta = chosen.coefficients.to_numpy()[0]
        training, held_out = (chosen.errors(*rows)[measure].item() for rows in sets.values())
        mark_strength(axes[0], strength, theta[drawn][theta[drawn] != 0], size=4)
        mark_strength(axes[1], strength, np.array([training, held_out]), size=9)
        name = measure.replace(" ", "_")
        return {
            "features_used": np.count_nonzero(theta),
            "largest_weight": np.abs(theta).max(),
            f"training_{name}": training,
            f"held_out_{name}": held_out,
        }

    def pointer(event: Pointer) -> dict[str, Any]:
        return {"strength": 10 ** round(float(np.log10(event.xy[0])), 1)}

    controls = {
        "penalty": choice(L1_SHARE),
        "strength": log_slider(STRENGTHS[0], STRENGTHS[-1], 1.0, label="strength λ"),
        "measure": choice(["log loss", "error rate"]),
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[draw],
        steps=[path, chosen, drawn],
        pointer=pointer,
        first=first,
        alt="Each feature's weight, and the training and held-out error, against the penalty.",
    )
