"""Four classifiers' boundaries on one picture, and a projection line to turn by hand."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit, logit

from ..core.arrays import Array, Labels, Table
from ..evaluation.scores import positive_scores
from ..models.fisher import FisherDiscriminant, fisher_criterion
from ..models.lda import LDA
from ..models.logistic import LogisticRegression
from ..models.naive_bayes import NaiveBayes
from ..plots.plane import GRID, draw_contour
from ..plots.projection import (
    cover_key,
    draw_projection_line,
    draw_shadows,
    frame_key,
    frame_shadows,
)
from ..plots.style import BLUE, GREEN, ORANGE, PURPLE
from .classifier import Training, classifier_explorer
from .engine.controls import checkbox, choice, slider
from .engine.explorer import Explorer
from .points import Points
from .turning import direction, handle, ruler, turn

METHODS = {
    "logistic": (LogisticRegression, {"color": GREEN, "linestyle": "-", "linewidth": 2}),
    "LDA": (LDA, {"color": BLUE, "linestyle": "--", "linewidth": 2}),
    "Fisher": (FisherDiscriminant, {"color": ORANGE, "linestyle": ":", "linewidth": 2.5}),
    "naive Bayes": (NaiveBayes, {"color": PURPLE, "linestyle": "-.", "linewidth": 2}),
}
BY_HAND = "by hand"


def linear(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: angle (or drag the gold handle), method, boundaries, threshold, dataset.

    `method` says who tints the regions. Angles and positions are those of z-scores.
    """
    controls = {
        "angle": slider(0, 360, 90),
        "method": choice([BY_HAND, *METHODS]),
        "boundaries": checkbox(True, "show the four boundaries"),
    }
    return classifier_explorer(
        X,
        y,
        positive,
        controls=controls,
        steps=[fitted, fields, direction, ruler, handle, by_hand, scores],
        name="linear classifiers, with the classes projected on to a line",
        first=first,
        true_angles=True,
        overlay=overlay,
        side=frame_side,
        pointer=turn,
    )


def fitted(training: Training) -> dict[str, Any]:
    return {name: model().fit(training.X, training.y) for name, (model, _) in METHODS.items()}


def probability(model: Any, X: Array, positive: Any) -> Array:
    scores = positive_scores(model, X, positive)
    # Fisher's f is half of the log-odds that its threshold assumes.
    return expit(2 * scores) if isinstance(model, FisherDiscriminant) else scores


def fields(fitted: dict[str, Any], training: Training, queries: Array) -> dict[str, Array]:
    return {name: probability(model, queries, training.positive) for name, model in fitted.items()}


def by_hand(training: Training, direction: Array) -> FisherDiscriminant:
    """With the direction given, only the threshold is left to fit."""
    return FisherDiscriminant().fit(training.X @ direction[:, None], training.y)


def scores(
    method: str,
    fields: dict[str, Array],
    by_hand: Any,
    direction: Array,
    training: Training,
    queries: Array,
) -> Array:
    if method == BY_HAND:
        return probability(by_hand, queries @ direction[:, None], training.positive)
    return fields[method]


def frame_side(ax: Axes) -> None:
    frame_shadows(ax)
    frame_key(ax, {name: look for name, (_, look) in METHODS.items()})


def overlay(
    axes: list[Axes],
    points: Points,
    training: Training,
    fitted: dict[str, Any],
    fields: dict[str, Array],
    by_hand: FisherDiscriminant,
    direction: Array,
    ruler: tuple[Array, Array],
    handle: Array,
    method: str,
    boundaries: bool,
    threshold: float,
) -> dict[str, Any]:
    level = logit(np.clip(threshold, 1e-9, 1 - 1e-9))
    for name, (_, look) in METHODS.items() if boundaries and 0 < threshold < 1 else ():
        # Log-odds, in which a straight boundary has a straight contour.
        f = logit(fields[name][: GRID**2].clip(1e-15, 1 - 1e-15))
        draw_contour(axes[0], points.plane, f, level, zorder=3.8, **look)
    z, codes = training.X @ direction, points.codes[~points.held_out]
    origin, along = ruler[0], ruler[1] * direction
    feet, ends = (origin + np.outer(t, along) for t in (z, [-200, 200]))
    draw_projection_line(axes[0], points.xy[~points.held_out], feet, ends, handle)
    f = level / 2 if by_hand.classes_[1] == training.positive else -level / 2
    has_cut = method == BY_HAND and by_hand.coef_[0] != 0
    draw_shadows(
        axes[1], z, codes, (f - by_hand.intercept_) / by_hand.coef_[0] if has_cut else None
    )
    shown = {"J": fisher_criterion(z[codes == 1], z[codes == 0])}
    if boundaries:
        best = training.X @ fitted["Fisher"].coef_
        shown["Fisher's J"] = fisher_criterion(best[codes == 1], best[codes == 0])
    else:
        cover_key(axes[0])
    return shown
