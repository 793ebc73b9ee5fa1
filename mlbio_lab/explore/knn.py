"""k nearest neighbours, with k on a slider."""

from typing import Any

from ..core.arrays import Array, Labels, Table
from ..models.knn import KNN, Neighbours
from .classifier import Training, classifier_explorer
from .engine.controls import choice, slider
from .engine.explorer import Explorer
from .points import Points


def knn(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: k, weights, scaling, threshold, dataset. The slider reaches 60, or a larger `k`."""
    most = max(60, first["k"]) if isinstance(first.get("k"), int) else 60
    if X is not None and y is not None:
        trained = ~Points.of(X, y, positive, first.get("held_out", 1 / 3)).held_out
        most = min(most, int(trained.sum()))

    def depth(k: int, training: Training) -> int:
        # Distances do not depend on k. Look further than it, and the next few moves are free.
        return min(8 * (1 + (k - 1) // 8), len(training.X))

    def neighbours(training: Training, queries: Array, depth: int) -> Neighbours:
        return KNN(depth).fit(training.X, training.y).neighbours(queries)

    def scores(training: Training, neighbours: Neighbours, k: int, weights: str) -> Array:
        model = KNN(k, weights).fit(training.X, training.y)
        return model.vote(neighbours)[:, model.classes_.tolist().index(training.positive)]

    controls = {
        "k": slider(1, most, min(5, most)),
        "weights": choice(["uniform", "inverse_square"]),
        "scaling": choice(["min-max", "z-score", "none"]),
    }
    return classifier_explorer(
        X,
        y,
        positive,
        controls=controls,
        steps=[depth, neighbours, scores],
        name="k nearest neighbours",
        first=first,
    )
