"""Simulated points in a cube, as dimensions are added. Only feature 1 decides the class."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..evaluation.dimensions import edge_length, nearest_and_farthest
from ..models.distances import squared_distances
from ..models.knn import KNN
from ..plots.cube import draw_box, draw_distances, draw_votes, frame_cube
from ..plots.picture import Picture
from .engine.controls import slider
from .engine.explorer import Explorer

N_TRAINING, N_HELD_OUT, MOST_DIMENSIONS, K = 300, 200, 200, 15


def curse(random_state: int | None = 0, **first: Any) -> Explorer:
    """Controls: dimensions, and the share of the cube that the neighbourhood must hold."""
    X = np.random.default_rng(random_state).random((N_TRAINING + N_HELD_OUT, MOST_DIMENSIONS))
    y = (X[:, 0] > 0.5).astype(int)
    train, test = slice(N_TRAINING), slice(N_TRAINING, None)

    def frame(figure: Picture) -> list[Axes]:
        axes = figure.panels(3)
        frame_cube(axes, X)
        return axes

    def measured(dimensions: int) -> tuple[Array, Any, Array]:
        known, new = X[train, :dimensions], X[test, :dimensions]
        score = KNN(K).fit(known, y[train]).predict_proba(new)[:, 1]
        return np.sqrt(squared_distances(new, known)), nearest_and_farthest(new, known), score

    def draw(axes: list[Axes], dimensions: int, share: float, measured: Any) -> dict[str, Any]:
        distances, ends, score = measured
        edge = edge_length(share, dimensions)
        draw_box(axes[0], X, edge, dimensions)
        draw_distances(axes[1], distances)
        draw_votes(axes[2], X[test, 0], score, y[test])
        return {"edge": edge, **ends, "held_out_accuracy": np.mean((score > 0.5) == y[test])}

    return Explorer(
        {"dimensions": slider(1, MOST_DIMENSIONS, 2), "share": slider(0.01, 0.5, 0.1, 0.01)},
        frame=frame,
        draw=[draw],
        steps=[measured],
        first=first,
        height=320,
        alt="Simulated points in a cube: the box that holds a share of them, a histogram of their "
        "distances, and the kNN scores of held-out points against the one feature that matters.",
    )
