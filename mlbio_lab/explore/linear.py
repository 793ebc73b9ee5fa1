"""Four classifiers' boundaries on one picture, and a projection line to turn by hand."""

from typing import Any

import numpy as np
from matplotlib.lines import Line2D
from scipy.special import expit, logit

from ..core.arrays import Array, Labels, Table
from ..models.fisher import FisherDiscriminant, fisher_criterion
from ..models.lda import LDA
from ..models.logistic import LogisticRegression
from ..models.naive_bayes import NaiveBayes
from ..plots.landscape import draw_level
from ..plots.picture import HEIGHT, TALL
from ..plots.projection import (
    draw_drop,
    draw_projection_line,
    draw_shadows,
    frame_shadows,
    projection_key,
)
from ..plots.style import GREEN, PURPLE
from ..plots.survey import Lattice
from .classifier import Score, classifier_explorer, given_points
from .engine.controls import checkbox, choice, slider
from .engine.explorer import Explorer
from .engine.steps import Step
from .layers import Spot
from .layout import Panels, Side
from .points import Points
from .training import Scaler, Training
from .turning import direction, handle, ruler, turn, within_reach

# No line takes the colour of a class.
METHODS: dict[str, tuple[Any, dict[str, Any]]] = {
    "logistic": (LogisticRegression, {"color": GREEN, "linestyle": "-"}),
    "LDA": (LDA, {"color": "#5D3A9B", "linestyle": (0, (2.5, 1))}),
    "Fisher": (FisherDiscriminant, {"color": "#6B4F00", "linestyle": (0, (1, 1))}),
    "naive Bayes": (NaiveBayes, {"color": PURPLE, "linestyle": (0, (3, 1, 1, 1))}),
}
BY_HAND = "by hand"


def linear(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: angle (or drag the gold handle), method, boundaries, threshold, dataset.

    `method` says who shades the regions. Angles and positions are those of z-scores.
    """
    controls = {
        "angle": slider(0, 360, 90),
        "method": choice([BY_HAND, *METHODS]),
        "boundaries": checkbox(True, "show the four boundaries"),
    }
    alone = not (first.get("roc", True) and first.get("held_out", True))
    steps: list[Step] = [fitted, log_odds, direction, ruler, handle, by_hand, score, own_key]
    return classifier_explorer(
        given_points(X, y, positive, first),
        controls=controls,
        steps=[*steps, true_angles, within_reach],
        name="linear classifiers, with the classes projected on to a line",
        first=first,
        draw=[four_boundaries, projection, reason],
        side=Side(frame_shadows, 340 if alone else 180, gutter=76),
        pointer=turn,
        height=TALL if alone else HEIGHT,
    )


def true_angles() -> bool:
    return True


def own_key(boundaries: bool) -> dict[str, Any]:
    lines = {name: Line2D([], [], linewidth=2, **look) for name, (_, look) in METHODS.items()}
    return projection_key() | (lines if boundaries else {})


def fitted(training: Training) -> dict[str, Any]:
    return {name: model().fit(training.X, training.y) for name, (model, _) in METHODS.items()}


def probability(model: Any, X: Array, training: Training) -> Array:
    scores = training.scores(model, X)
    # Fisher's f is half of the log-odds that its threshold assumes.
    return expit(2 * scores) if isinstance(model, FisherDiscriminant) else scores


def log_odds(
    fitted: dict[str, Any], training: Training, lattice: Lattice, scaler: Scaler
) -> dict[str, Array]:
    """In these a straight boundary has a straight contour, however coarse the lattice."""
    places = scaler(lattice.xy[lattice.corners.ravel()])
    each = {name: probability(model, places, training) for name, model in fitted.items()}
    return {
        name: logit(p.clip(1e-15, 1 - 1e-15)).reshape(lattice.corners.shape)
        for name, p in each.items()
    }


def by_hand(training: Training, direction: Array) -> FisherDiscriminant:
    """With the direction given, only the threshold is left to fit."""
    return FisherDiscriminant().fit(training.X @ direction[:, None], training.y)


def score(
    method: str,
    fitted: dict[str, Any],
    by_hand: FisherDiscriminant,
    direction: Array,
    training: Training,
    scaler: Scaler,
) -> Score:
    if method == BY_HAND:
        return lambda xy: probability(by_hand, scaler(xy) @ direction[:, None], training)
    return lambda xy: probability(fitted[method], scaler(xy), training)


def four_boundaries(
    axes: Panels, log_odds: dict[str, Array], boundaries: bool, threshold: float
) -> None:
    for name, (_, look) in METHODS.items() if boundaries and 0 < threshold < 1 else ():
        draw_level(axes.plane, log_odds[name], logit(threshold), linewidth=2, zorder=3.8, **look)


def projection(
    axes: Panels,
    points: Points,
    training: Training,
    fitted: dict[str, Any],
    by_hand: FisherDiscriminant,
    direction: Array,
    ruler: tuple[Array, Array],
    handle: Array,
    method: str,
    boundaries: bool,
    threshold: float,
) -> dict[str, Any]:
    z, codes = training.X @ direction, points.codes[~points.held_out]
    origin, along = ruler[0], ruler[1] * direction
    feet, ends = (origin + np.outer(t, along) for t in (z, [-200, 200]))
    draw_projection_line(axes.plane, points.xy[~points.held_out], feet, ends, handle)
    cut = None
    if method == BY_HAND and by_hand.coef_[0] != 0 and 0 < threshold < 1:
        f = logit(threshold) / 2 * (1 if by_hand.classes_[1] == training.positive else -1)
        cut = (f - by_hand.intercept_) / by_hand.coef_[0]
    draw_shadows(axes.side, z, codes, cut)
    shown = {"J": fisher_criterion(z[codes == 1], z[codes == 0])}
    if boundaries:
        best = training.X @ fitted["Fisher"].coef_
        shown["Fisher's J"] = fisher_criterion(best[codes == 1], best[codes == 0])
    return shown


def reason(
    axes: Panels,
    spot: Spot | None,
    method: str,
    fitted: dict[str, Any],
    training: Training,
    direction: Array,
    ruler: tuple[Array, Array],
) -> dict[str, Any]:
    if not spot:
        return {}
    z = float(spot.scaled[0] @ direction)
    draw_drop(axes.plane, axes.side, spot.xy, ruler[0] + z * ruler[1] * direction, z)
    if method == BY_HAND:
        return {"reason": f"{spot.verdict} Only its position on the line counts, which is {z:.2f}."}
    each = (f"{name} {probability(m, spot.scaled, training)[0]:.2f}" for name, m in fitted.items())
    return {"reason": f"{spot.verdict} The probability of ▲ there: {', '.join(each)}."}
