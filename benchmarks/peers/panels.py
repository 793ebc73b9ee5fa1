"""The peers' figure, and the two panels of a classifier."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from sklearn.metrics import auc, confusion_matrix, roc_curve
from sklearn.model_selection import PredefinedSplit, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlbio_lab.explore.points import Points, built_in
from mlbio_lab.plots.picture import DPI, HEIGHT, WIDTH
from mlbio_lab.plots.plane import Plane
from mlbio_lab.plots.style import COLOURS, MARKERS

GRID = 100
OWN: dict[str, Points] = {}  # the benchmark's own data sets, by the name in the explorer's menu
CURVES: dict[Any, Any] = {}


def subplots(panels: int, height: int = HEIGHT, **options: Any) -> Any:
    size = (WIDTH / DPI, height / DPI)
    return plt.subplots(options.pop("nrows", 1), panels, figsize=size, dpi=DPI, **options)


def ticks_of(plane: Plane) -> Any:
    return np.linspace(plane.low, plane.high, GRID).T


def grid_of(plane: Plane) -> Any:
    return np.column_stack([values.ravel() for values in np.meshgrid(*ticks_of(plane))])


def points_of(dataset: str) -> Points:
    return OWN.get(dataset) or built_in(dataset, 1 / 3)


def classifier_panels(
    model: Any,
    dataset: str,
    threshold: float,
    scaler: Any = None,
    side: bool = False,
    roc: bool = True,
    curves: Sequence[tuple[str, Sequence[float], float]] = (),
) -> tuple[list[Any], Any, Any]:
    """Fit and draw. Returns the axes, the fitted pipeline and the scores on the grid.

    `curves` has (setting, its values, its present value) for each accuracy curve. A peer does
    less than an explorer: its grid is 100 x 100, and it keeps a curve until the degree changes.
    """
    points = points_of(dataset)
    X, y, test = points.places, points.truth, points.tested
    fitted = make_pipeline(scaler or StandardScaler(), model).fit(X[~test], y[~test])
    queries = np.vstack([grid_of(points.plane), X])
    has_proba = hasattr(fitted, "predict_proba")
    scores = fitted.predict_proba(queries)[:, 1] if has_proba else fitted.decision_function(queries)
    grid, scores = scores[: GRID**2].reshape(GRID, GRID), scores[GRID**2 :]
    widths = [2.5] + [1.5] * side + [1] * (len(curves) + roc)
    figure, axes = subplots(len(widths), width_ratios=widths)
    left, right = axes[0], axes[-1]
    levels = np.linspace(0, 1, 11) if has_proba else np.linspace(-2.5, 2.5, 11)
    shades = left.contourf(*ticks_of(points.plane), grid, levels, cmap="RdBu_r", extend="both")
    figure.colorbar(shades, ticks=levels[::5])
    left.contour(*ticks_of(points.plane), grid, [threshold], colors="k")
    called, drawn = scores >= threshold, np.arange(len(X)) < len(points.xy)
    for c, name in enumerate(points.classes):
        look = {"marker": MARKERS[c], "s": 14}
        left.scatter(*X[(y == c) & ~test].T, color=COLOURS[c], label=name, **look)
        left.scatter(*X[(y == c) & test & drawn].T, color="w", edgecolors=COLOURS[c], **look)
    left.scatter(*X[(called != y) & test & drawn].T, color="k", marker="x", label="called wrongly")
    points.plane.frame(left)
    left.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False)
    left.locator_params(nbins=5)
    print((called == y)[~test].mean(), (called == y)[test].mean())
    for ax, (setting, values, present) in zip(axes[1 + side :], curves):
        if (key := (dataset, type(model), getattr(model, "degree", None), setting)) not in CURVES:
            name, split = f"{fitted.steps[-1][0]}__{setting}", PredefinedSplit(test - 1)
            both = validation_curve(fitted, X, y, param_name=name, param_range=values, cv=split)
            CURVES[key] = np.hstack(both)
        ax.plot(values, CURVES[key])
        ax.axvline(present)
        ax.set(xlabel=setting, ylabel="accuracy")
        ax.locator_params(nbins=3)
    if roc:
        fpr, tpr, _ = roc_curve(y[test], scores[test])
        right.plot([0, 1], [0, 1], "k:")
        right.plot(fpr, tpr, "k")
        right.plot(called[test & ~y].mean(), called[test & y].mean(), "o")
        right.text(0.4, 0.1, str(confusion_matrix(y[test], called[test])))
        right.set(xlabel="false positive rate", ylabel="true positive rate")
        right.set(title="held-out ROC", xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        print(auc(fpr, tpr))
    return list(axes), fitted, grid
