"""Simulated points in a cube, as dimensions are added. Only feature 1 decides the class."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
lazy from scipy.spatial.distance import cdist

from ..core.arrays import Array
from ..evaluation.dimensions import edge_length
from ..models.knn import KNN
from ..plots.cube import draw_box, draw_distances, draw_votes, frame_cube
from ..plots.picture import Picture
from .engine.controls import slider
from .engine.explorer import Explorer

N_TRAINING, N_HELD_OUT, MOST_DIMENSIONS, K = 300, 2000, 200, 15
N_DRAWN = 200  # of the held-out points, which also give the distances


def curse(random_state: int | None = 0, **first: Any) -> Explorer:
    """Controls: dimensions, and the share of the cube that the neighbourhood must hold."""
    X = np.random.default_rng(random_state).random((N_TRAINING + N_HELD_OUT, MOST_DIMENSIONS))
    y = (X[:, 0] > 0.5).astype(int)
    train, test = slice(N_TRAINING), slice(N_TRAINING, None)

    def frame(figure: Picture) -> list[Axes]:
        axes = figure.panels(3)
        frame_cube(axes, X[train])
        return axes

    def measured(dimensions: int) -> tuple[Array, Array]:
        known, new = X[train, :dimensions], X[test, :dimensions]
        score = KNN(K).fit(known, y[train]).predict_proba(new)[:, 1]
        return cdist(new[:N_DRAWN], known), score

    def draw(axes: list[Axes], dimensions: int, share: float, measured: Any) -> dict[str, Any]:
        distances, score = measured
        edge = edge_length(share, dimensions)
        draw_box(axes[0], X[train], edge, dimensions)
        draw_distances(axes[1], distances)
        draw_votes(axes[2], X[test, 0][:N_DRAWN], score[:N_DRAWN], y[test][:N_DRAWN])
        nearest, farthest = distances.min(axis=1).mean(), distances.max(axis=1).mean()
        return {
            "edge": edge,
            "nearest": nearest,
            "farthest": farthest,
            "ratio": nearest / farthest,
            "held_out_accuracy": np.mean((score > 0.5) == y[test]),
            "note": f"Simulated: only feature 1 decides the class. {K}-NN learns from {N_TRAINING} "
            f"points and is tested on {N_HELD_OUT:,}, of which {N_DRAWN} are drawn.",
        }

    return Explorer(
        {
            "dimensions": slider(1, MOST_DIMENSIONS, 2),
            "share": slider(0.01, 0.5, 0.1, 0.01, "share in box"),
        },
        frame=frame,
        draw=[draw],
        steps=[measured],
        first=first,
        alt="Simulated points in a cube: the box that holds a share of them, a histogram of their "
        "distances, and the kNN scores of held-out points against the one feature that matters.",
    )
