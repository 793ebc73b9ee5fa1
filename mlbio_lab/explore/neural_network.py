"""A neural network's boundary, beside the hidden units from which it is built."""

from typing import Any

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..models.backpropagation import UNITS
from ..models.neural_network import NeuralNetwork
from ..plots.plane import Plane
from ..plots.units import TILE, draw_unit_lines, draw_units, frame_units, unit_key
from .classifier import classifier_explorer, given_points
from .engine.controls import choice, log_slider, slider, steps_slider
from .engine.explorer import Explorer
from .layers import Spot
from .layout import Panels, Side
from .training import Scaler, Sweep, Training, Trial

STEPS = [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200, 500]


def neural_network(
    X: Table = None, y: Labels = None, positive: Any = None, **first: Any
) -> Explorer:
    """Controls: hidden, unit, decay, steps, start (the random_state), threshold, dataset, curve."""
    controls = {
        "hidden": slider(1, 16, 4, label="hidden units"),
        "unit": choice(UNITS),
        "decay": log_slider(0.0001, 10, 0.1, step=0.25),
        "steps": steps_slider(STEPS, 50),
        "start": slider(0, 20, 0),
    }
    return classifier_explorer(
        given_points(X, y, positive, first),
        controls=controls,
        steps=[model, trial, maps, output_weights, own_key],
        name="a neural network, and a map of each hidden unit,",
        first={"curve": False} | first,
        sweeps=[Sweep("steps", STEPS, log=True)],
        draw=[units, reason],
        side=Side(frame_units, 380 if first.get("roc") is False else 250),
    )


def model(
    training: Training, hidden: int, unit: str, decay: float, steps: int, start: int
) -> NeuralNetwork:
    return NeuralNetwork(hidden, unit, decay, steps, start).fit(training.X, training.y)


def trial(hidden: int, unit: str, decay: float, start: int) -> Trial:
    def on(training: Training, places: Array) -> Any:
        def after(steps: int) -> Array:
            return training.scores(model(training, hidden, unit, decay, steps, start), places)

        return after

    return on


def own_key() -> dict[str, Any]:
    return unit_key()


def maps(model: NeuralNetwork, plane: Plane, scaler: Scaler) -> Array:
    """Each unit's value all over the plane, corners included."""
    x, y = np.meshgrid(*np.linspace(plane.low, plane.high, TILE).T)
    return model.hidden_features(scaler(np.c_[x.ravel(), y.ravel()])).T.reshape(-1, TILE, TILE)


def output_weights(model: NeuralNetwork, training: Training) -> Array:
    """v, with + for the positive class."""
    return model.weights_.V[:, 0] * (1 if model.classes_[1] == training.positive else -1)


def units(
    axes: Panels,
    model: NeuralNetwork,
    maps: Array,
    output_weights: Array,
    plane: Plane,
    spot: Spot | None,
) -> dict[str, Any]:
    star = (spot.xy - plane.low) / (plane.high - plane.low) if spot else None
    draw_units(axes.side, maps, output_weights, star)
    draw_unit_lines(axes.plane, maps, output_weights)
    return {"loss": model.loss_}


def reason(
    spot: Spot | None, model: NeuralNetwork, output_weights: Array, training: Training
) -> dict[str, Any]:
    if not spot:
        return {}
    pushes = output_weights * model.hidden_features(spot.scaled)[0]
    f = model.decision_function(spot.scaled)[0] * (2 * training.column(model) - 1)
    up, down = pushes[pushes > 0].sum(), np.abs(pushes[pushes < 0].sum())
    return {
        "reason": f"{spot.verdict} The units that are on there push {up:.2f} towards ▲ and "
        f"{down:.2f} towards ●, and b adds {f - pushes.sum():+.2f}: log-odds {f:+.2f}."
    }
