"""A neural network's boundary, beside the hidden units from which it is built."""

from typing import Any

from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..evaluation.scores import positive_scores
from ..models.backpropagation import UNITS
from ..models.neural_network import NeuralNetwork
from ..plots.plane import GRID
from ..plots.units import draw_unit_lines, draw_units, frame_units
from .classifier import Training, classifier_explorer
from .engine.controls import choice, log_slider, slider, steps_slider
from .engine.explorer import Explorer
from .points import Points

STEPS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, 500]


def neural_network(
    X: Table = None, y: Labels = None, positive: Any = None, **first: Any
) -> Explorer:
    """Controls: hidden, unit, decay, steps, start (the random_state), threshold, dataset."""

    def model(
        training: Training, hidden: int, unit: str, decay: float, steps: int, start: int
    ) -> NeuralNetwork:
        return NeuralNetwork(hidden, unit, decay, steps, start).fit(training.X, training.y)

    def scores(model: NeuralNetwork, training: Training, queries: Array) -> Array:
        return positive_scores(model, queries, training.positive)

    def maps(model: NeuralNetwork, queries: Array) -> Array:
        """Each unit's value at every third place of the grid, corners included."""
        places = queries[: GRID**2].reshape(GRID, GRID, 2)[::3, ::3]
        return model.hidden_features(places.reshape(-1, 2)).T.reshape(-1, *places.shape[:2])

    def overlay(
        axes: list[Axes], model: NeuralNetwork, maps: Array, training: Training, points: Points
    ) -> dict[str, Any]:
        towards_positive = 1 if model.classes_[1] == training.positive else -1
        draw_units(axes[1], maps, towards_positive * model.weights_.V[:, 0])
        draw_unit_lines(axes[0], points.plane, maps)
        return {"loss": model.loss_}

    controls = {
        "hidden": slider(1, 16, 4, label="hidden units"),
        "unit": choice(UNITS),
        "decay": log_slider(0.0001, 10, 0.1, step=0.25),
        "steps": steps_slider(STEPS, 50),
        "start": slider(0, 20, 0),
    }
    return classifier_explorer(
        X,
        y,
        positive,
        controls=controls,
        steps=[model, scores, maps],
        name="a neural network, and a map of each hidden unit,",
        first=first,
        overlay=overlay,
        side=frame_units,
    )
