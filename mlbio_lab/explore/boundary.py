"""Sliders for any classifier, ours or scikit-learn's."""

from typing import Any

import ipywidgets as widgets
import numpy as np

from ..core.arrays import Array, Labels, Table
from ..core.estimator import check_classifier, clone
from ..models.logistic import LogisticRegression
from ..plots.landscape import has_square_regions
from .classifier import classifier_explorer, given_points
from .engine.controls import choice, ends_of, log_slider, options_of, slider, steps_slider
from .engine.explorer import Explorer
from .engine.steps import gather
from .training import Sweep, Training, Trial

OWN_KEYWORDS = (
    "threshold",
    "dataset",
    "tool",
    "roc",
    "held_out",
    "fresh",
    "curve",
    "why",
    "show",
    "hide",
)
MOST_PLACES = 13  # along the accuracy curve, since each costs a fit


def boundary(
    model: Any = None, X: Table = None, y: Labels = None, positive: Any = None, **controls: Any
) -> Explorer:
    """Each keyword names a setting of the model, and gives it a control.

    (low, high) or (low, high, step) is a slider: whole for ints, logarithmic for floats that
    span a factor of 100 or more. A list or a range is a choice among its values, an ipywidget is
    used as it is, and any other value just sets the setting. `curve=True` draws accuracy along the
    first slider.
    """
    first = {name: controls.pop(name) for name in OWN_KEYWORDS if name in controls}
    if model is None:
        model = LogisticRegression(l2=1.0)
        l2 = log_slider(0.01, 1000, 1.0)
        if isinstance(controls.setdefault("l2", l2), int | float):
            first["l2"], controls["l2"] = controls["l2"], l2
    check_classifier(model)
    model = clone(model)
    made = {}
    for name, wish in controls.items():
        if (control := _control(name, wish, _setting(model, name))) is None:
            model.set_params(**{name: wish})
        else:
            made[name] = control

    sweeps = [sweep for name, control in made.items() if (sweep := _sweep(name, control))][:1]
    others = [name for name in made if name not in [sweep.control for sweep in sweeps]]

    def fitted(training: Training, settings: dict[str, Any]) -> Any:
        chosen = clone(model).set_params(**settings) if settings else clone(model)
        return chosen.fit(training.X, training.y)

    def trial(other_settings: dict[str, Any]) -> Trial:
        def on(training: Training, places: Array) -> Any:
            return lambda **one: training.scores(fitted(training, other_settings | one), places)

        return on

    fitted.__name__ = "model"
    return classifier_explorer(
        given_points(X, y, positive, first),
        controls=made,
        steps=[
            gather("settings", list(made)),
            gather("other_settings", others),
            fitted,
            trial,
            square,
        ],
        name=type(model).__name__,
        first={"curve": False} | first,
        probability=hasattr(model, "predict_proba"),
        sweeps=sweeps,
    )


def square(model: Any) -> bool:
    return has_square_regions(model)


def _sweep(name: str, control: Any) -> Sweep | None:
    """Places along a slider of numbers, at both ends and evenly between."""
    if isinstance(control, widgets.FloatLogSlider):
        return Sweep(name, np.geomspace(*ends_of(control), MOST_PLACES).tolist(), log=True)
    if isinstance(control, widgets.SelectionSlider):
        stops = options_of(control)
        if not all(isinstance(stop, int | float) and np.isfinite(stop) for stop in stops):
            return None
        rows = np.unique(np.linspace(0, len(stops) - 1, MOST_PLACES).round().astype(int))
        return Sweep(name, [sorted(stops)[row] for row in rows], 0 < 100 * min(stops) <= max(stops))
    if isinstance(control, widgets.IntSlider | widgets.FloatSlider):
        last = int((control.max - control.min) / control.step + 1e-9)
        moves = np.unique(np.linspace(0, last, MOST_PLACES).round().astype(int)).tolist()
        return Sweep(name, [min(control.min + n * control.step, control.max) for n in moves])
    return None


def _setting(model: Any, name: str) -> Any:
    params = model.get_params()
    return params.get(name, next((v for k, v in params.items() if k.endswith(f"__{name}")), None))


def _control(name: str, wish: Any, current: Any) -> Any:
    """The control that was asked for, opening at the model's own value if it can."""
    if isinstance(wish, widgets.Widget):
        return wish
    if isinstance(wish, tuple) and all(isinstance(number, int | float) for number in wish):
        if len(wish) not in (2, 3) or wish[0] >= wish[1] or wish[-1] <= 0 < len(wish) - 2:
            raise ValueError(f"{name}={wish!r} should be (low, high) or (low, high, step).")
        low, high = wish[:2]
        value = min(max(current, low), high) if isinstance(current, int | float) else low
        if len(wish) == 3 or all(isinstance(number, int) for number in wish):
            return slider(low, high, value, *wish[2:])
        if low > 0 and high >= 100 * low:
            return log_slider(low, high, value)
        return slider(low, high, value, (high - low) / 100)
    if (
        isinstance(wish, tuple | list | range)
        or hasattr(wish, "tolist")
        and hasattr(wish, "__len__")
    ):
        options = wish.tolist() if hasattr(wish, "tolist") else list(wish)
        if not options:
            raise ValueError(f"{name} needs at least one value to choose from.")
        numeric = all(isinstance(option, int | float) for option in options)
        return (steps_slider if numeric else choice)(
            options, current if current in options else options[0]
        )
    return None
