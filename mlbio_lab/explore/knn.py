"""k nearest neighbours, with k on a slider."""

from typing import Any

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..models.knn import KNN, Neighbours
from ..plots.plane import Plane
from ..plots.reasons import draw_neighbours
from ..plots.survey import Lattice, Survey
from .classifier import classifier_explorer, given_points
from .engine.controls import choice, slider
from .engine.explorer import Explorer
from .layers import Spot
from .layout import Panels
from .points import Points
from .training import Scaler, Sweep, Training, Trial

DEPTHS = [8, 16, 32, 60]  # a search goes further than k, so that the next few moves are free
AT_ONCE = 2**19  # neighbours in one search, to bound the memory


def knn(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: k, weights, scaling, threshold, dataset, curve. The slider reaches 60, or a
    larger `k`."""
    given = given_points(X, y, positive, first)
    most = max(60, first["k"]) if isinstance(first.get("k"), int) else 60
    most = min(most, int(np.sum(~given.held_out))) if given else most
    controls = {
        "k": slider(1, most, min(5, most)),
        "weights": choice(["uniform", "inverse_square"]),
        "scaling": choice(["min-max", "z-score", "none"]),
    }
    return classifier_explorer(
        given,
        controls=controls,
        steps=[model, depth, around_nodes, around_points, survey, scores, trial],
        name="k nearest neighbours",
        first=first,
        sweeps=[Sweep("k", [*range(1, most, 1 + most // 61), most])],
        splits=20,
        draw=[reason],
    )


class Searches:
    """The neighbours of some fixed places, each found when it is first wanted, and then kept."""

    def __init__(self, training: Training, places: Array, depth: int) -> None:
        self.training, self.places, self.depth = training, places, depth
        self._searcher = KNN(depth).fit(training.X, training.y)
        self._slot, self._filled = np.full(len(places), -1), 0
        self._kept: list[Array] = []

    def scores(self, model: KNN, rows: Array) -> Array:
        parts = np.array_split(rows, 1 + len(rows) * self.depth // AT_ONCE)
        votes = [model.vote(self._neighbours(part, model.k)) for part in parts]
        return np.vstack(votes)[:, self.training.column(model)]

    def _neighbours(self, rows: Array, k: int) -> Neighbours:
        if self.depth > DEPTHS[-1]:  # too many to keep
            return self._searcher.neighbours(self.places[rows])
        if len(new := rows[self._slot[rows] < 0]):
            found = self._searcher.neighbours(self.places[new])
            # An empty array takes memory only as it is filled.
            self._kept = self._kept or [
                np.empty((len(self.places), *part.shape[1:]), part.dtype) for part in found
            ]
            start, self._filled = self._filled, self._filled + len(new)
            for kept, part in zip(self._kept, found):
                kept[start : start + len(new)] = part
            self._slot[new] = start + np.arange(len(new))
        return Neighbours(*(kept[self._slot[rows], :k] for kept in self._kept))


def model(training: Training, k: int, weights: str) -> KNN:
    return KNN(k, weights).fit(training.X, training.y)


def depth(k: int, training: Training) -> int:
    return min(next((depth for depth in DEPTHS if depth >= k), k), len(training.X))


def around_nodes(training: Training, lattice: Lattice, scaler: Scaler, depth: int) -> Searches:
    return Searches(training, scaler(lattice.xy), depth)


def around_points(training: Training, points: Points, scaler: Scaler, depth: int) -> Searches:
    return Searches(training, scaler(points.places), depth)


def survey(lattice: Lattice, around_nodes: Searches, model: KNN) -> Survey:
    return Survey(lattice, lambda nodes: around_nodes.scores(model, nodes))


def scores(around_points: Searches, model: KNN) -> Array:
    return around_points.scores(model, np.arange(len(around_points.places)))


def trial(weights: str) -> Trial:
    def on(training: Training, places: Array) -> Any:
        voter = model(training, 1, weights)
        found = voter.neighbours(places, min(DEPTHS[-1], len(training.X)))

        def with_k(k: int) -> Array:
            nonlocal found
            if k > len(training.X):  # points have been removed
                return np.full(len(places), np.nan)
            if k > found.rows.shape[1]:
                found = voter.neighbours(places, min(2 * k, len(training.X)))
            voter.k = k
            return voter.vote(found)[:, training.column(voter)]

        return with_k

    return on


def reason(
    axes: Panels, spot: Spot | None, model: KNN, plane: Plane, points: Points, scaler: Scaler
) -> dict[str, Any]:
    if not spot:
        return {}
    near = model.neighbours(spot.scaled)
    d2, rows = near.d2[0, : model.k], near.rows[0, : model.k]
    xy, codes = points.xy[~points.held_out][rows], points.codes[~points.held_out][rows]
    # A circle for the model, which is an ellipse on these axes.
    unit = (plane.high - plane.low) / np.diff(scaler(np.array([plane.low, plane.high])), axis=0)[0]
    say = np.ones(model.k)
    if model.weights != "uniform":
        say = np.divide(d2[0], d2, out=say, where=d2 > 0)
    draw_neighbours(axes.plane, spot.xy, xy, codes, say, np.sqrt(d2[-1]) * unit)
    up = int(codes.sum())
    words = f"The dashed ring holds its {model.k} nearest: {up} ▲ and {model.k - up} ●."
    if model.k == 1:
        words = f"The dashed ring reaches its nearest neighbour, a {'●▲'[up]}."
    if model.weights != "uniform":
        words += f" The nearer count for more, and ▲ gets {spot.score:.0%} of the vote."
    elif not np.isclose(up / model.k, spot.score):
        words += " Others are just as near as the last of them, and share its vote."
    elif 2 * up == model.k:
        words += " The vote is even."
    return {"reason": f"{spot.verdict} {words}"}
