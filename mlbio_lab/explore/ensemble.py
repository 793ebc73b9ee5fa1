"""Bagging, forests and boosting, with the number of members on a slider."""

from typing import Any

from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..models.adaboost import AdaBoost
from ..models.bagging import Bagging
from ..models.forest import RandomForest
from ..models.gradient_boosting import GradientBoosting
from ..plots.ensembles import draw_weights
from ..plots.plane import GRID
from .classifier import Training, classifier_explorer
from .engine.controls import choice, slider
from .engine.explorer import Explorer
from .points import Points

METHODS = {
    "random forest": RandomForest,
    "bagging": Bagging,
    "AdaBoost": AdaBoost,
    "gradient boosting": GradientBoosting,
}


class Tally:
    """An ensemble that grows on demand, with its running total of votes on the queries."""

    def __init__(self, method: str, training: Training, queries: Array) -> None:
        self.model: Any = METHODS[method]()
        self.training, self.queries = training, queries
        self.totals: list[Any] = [0]

    def after(self, size: int) -> tuple[Array, int]:
        """The total, and the members in it: fewer than `size` if boosting has stopped early."""
        model, counted = self.model, len(self.totals) - 1
        if size > counted:
            if counted:
                model.grow(size)
            else:
                model.set_params(**{model.size_setting: size}).fit(self.training.X, self.training.y)
            for vote in model.votes(self.queries, start=counted):
                self.totals.append(self.totals[-1] + vote)
        members = min(size, model.n_members_)
        return self.totals[members], members


def ensemble(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: method, size, threshold, dataset. Moving `size` fits no member twice."""

    def tally(method: str, training: Training, queries: Array) -> Tally:
        return Tally(method, training, queries)

    def scores(tally: Tally, size: int, training: Training) -> Array:
        total, members = tally.after(size)
        column = tally.model.classes_.tolist().index(training.positive)
        return tally.model.combine(total, members)[:, column].copy()

    def overlay(axes: list[Axes], tally: Tally, size: int, points: Points) -> dict[str, Any]:
        (total, members), model, trained = tally.after(size), tally.model, ~points.held_out
        if not hasattr(model, "emphasis"):
            return {}
        weights = model.emphasis(total[GRID**2 :][trained], model.y_)
        draw_weights(axes[0], points.xy[trained], points.codes[trained], weights)
        note = "A disc's area is its sample's share of the residuals that the next tree will fit."
        if isinstance(model, AdaBoost):
            error, alpha = model.errors_[members - 1], model.alphas_[members - 1]
            note = f"Round {members}: weighted error {error:.3f}, alpha {alpha:.3f}. " + (
                "Boosting stops here." if members < size else "A disc's area is its next weight."
            )
        return {"largest_weight": weights.max(), "note": note}

    return classifier_explorer(
        X,
        y,
        positive,
        controls={"method": choice(METHODS), "size": slider(1, 200, 25)},
        steps=[tally, scores],
        name="an ensemble of trees",
        first=first,
        scale="none",  # trees need none
        overlay=overlay,
    )
