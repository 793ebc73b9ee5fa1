"""Bagging, forests and boosting, with the number of members on a slider."""

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..models.adaboost import AdaBoost
from ..models.bagging import Bagging
from ..models.forest import RandomForest
from ..models.gradient_boosting import GradientBoosting
from ..plots.ensembles import draw_weights, weight_key
from ..plots.plane import Plane
from ..plots.reasons import draw_votes
from ..plots.survey import Lattice
from .classifier import Score, classifier_explorer, given_points
from .engine.controls import choice, slider
from .engine.explorer import Explorer
from .engine.steps import Step
from .layers import Spot
from .layout import Panels
from .points import Points
from .tally import Growing, Tally, nursery, tally_at, tally_over
from .training import Sweep, Training, Trial

METHODS = {
    "random forest": RandomForest,
    "bagging": Bagging,
    "AdaBoost": AdaBoost,
    "gradient boosting": GradientBoosting,
}
MOST = 200


def ensemble(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: method, size, threshold, dataset, curve. Moving `size` fits no member twice."""
    steps: list[Step] = [grower, growing, at_points, at_nodes, score, scores, surveyed, trial]
    return classifier_explorer(
        given_points(X, y, positive, first),
        controls={"method": choice(METHODS), "size": slider(1, MOST, 25)},
        steps=[*steps, boosting, own_key, square],
        name="an ensemble of trees",
        first=first,
        scale="none",  # trees need none
        sweeps=[Sweep("size", range(1, MOST + 1), log=True)],
        draw=[emphasis, reason],
    )


def grower(method: str) -> Callable[[Training], Growing]:
    return nursery(METHODS[method])


def growing(grower: Callable[[Training], Growing], training: Training) -> Growing:
    return grower(training)


def at_points(growing: Growing, points: Points) -> Tally:
    return tally_at(growing, points.places)


def at_nodes(growing: Growing, lattice: Lattice) -> Tally:
    return tally_over(growing, lattice)


def score(growing: Growing, size: int) -> Score:
    return lambda xy: tally_at(growing, xy).scores(size)


def scores(at_points: Tally, size: int) -> Array:
    return at_points.scores(size)


def surveyed(at_nodes: Tally, lattice: Lattice, size: int) -> Array:
    return at_nodes.scores(size).reshape(lattice.shape)


def trial(grower: Callable[[Training], Growing]) -> Trial:
    def on(training: Training, places: Array) -> Any:
        return tally_at(grower(training), places, every=MOST).scores

    return on


def square() -> bool:
    return True


def boosting(method: str) -> bool:
    return hasattr(METHODS[method], "emphasis")


def own_key(boosting: bool) -> dict[str, Any]:
    return weight_key() if boosting else {}


def emphasis(
    axes: Panels,
    boosting: bool,
    growing: Growing,
    at_points: Tally,
    size: int,
    plane: Plane,
    points: Points,
) -> dict[str, Any]:
    if not boosting:
        return {}
    (model, members), trained = growing.of(size), ~points.held_out
    weights = model.emphasis(at_points.total(size)[~points.tested], model.y_)
    draw_weights(axes.plane, plane.pinned(points.xy[trained]), points.codes[trained], weights)
    note = "A disc's area is its sample's share of the residuals that the next tree will fit."
    if isinstance(model, AdaBoost):
        error, alpha = model.errors_[members - 1], model.alphas_[members - 1]
        note = f"Round {members}: weighted error {error:.3f}, alpha {alpha:.3f}. " + (
            "Boosting stops here." if members < size else "A disc's area is its next weight."
        )
    return {"largest_weight": weights.max(), "reason": note}


def reason(
    axes: Panels, spot: Spot | None, boosting: bool, growing: Growing, size: int, training: Training
) -> dict[str, Any]:
    if not spot:
        return {}
    model, members = growing.of(size)
    votes = np.vstack(list(islice(model.votes(spot.scaled), members)))
    lean = (votes[:, 1] - votes[:, 0]) * (2 * training.column(model) - 1)
    draw_votes(axes.plane, spot.xy, lean)
    words = f"The card shows each tree's vote: {np.sum(lean > 0)} for ▲, {np.sum(lean <= 0)} for ●."
    if boosting:
        up, down = lean[lean > 0].sum(), np.abs(lean[lean < 0].sum())
        words += f" They weigh {up:.2f} against {down:.2f}."
    return {"reason": f"{spot.verdict} {words}"}
