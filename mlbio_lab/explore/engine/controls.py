"""The kinds of control. A control's label is its name, unless it is given another."""

import math
from collections.abc import Iterable
from typing import Any

import ipywidgets as widgets

from ...core.checks import check_choice, check_number


def slider(low: float, high: float, value: float, step: float = 1, label: str = "") -> Any:
    """Whole numbers if `low`, `high` and `step` are all ints."""
    limits = {"min": low, "max": high, "step": step, "value": value}
    if all(isinstance(number, int) for number in (low, high, step)):
        return widgets.IntSlider(**limits, description=label)
    decimals = max(0, math.ceil(-math.log10(step) - 1e-9))
    return widgets.FloatSlider(**limits, readout_format=f".{decimals}f", description=label)


def log_slider(low: float, high: float, value: float, step: float = 0.1, label: str = "") -> Any:
    """`step` is in powers of ten."""
    limits = {"min": math.log10(low), "max": math.log10(high), "step": step, "value": value}
    return widgets.FloatLogSlider(**limits, readout_format=".3r", description=label)


def score_slider(scores: Any) -> Any:
    """A threshold in round steps, from where every score is called to where none is."""
    low, high = float(min(scores)), float(max(scores))
    decimals = -math.floor(math.log10(((high - low) or abs(high) or 1) / 50))
    step = 10.0**-decimals
    low = round(math.floor(low / step + 1e-9) * step, decimals)
    high = round((math.floor(high / step + 1e-9) + 1) * step, decimals)
    control = slider(low, high, low, step)
    control.value = snap(control, 0.5 if 0 <= low < 0.5 < high <= 1 + step else (low + high) / 2)
    return control


def snap(control: Any, value: float) -> float:
    """The position of a linear slider that is nearest to this value."""
    steps = round((value - control.min) / control.step)
    value = type(control.value)(float(f"{control.min + steps * control.step:.14g}"))
    return min(max(value, control.min), control.max)


def steps_slider(options: Iterable[Any], value: Any, label: str = "") -> Any:
    """A slider over a list, such as 1, 2, 5, 10, 20."""
    return widgets.SelectionSlider(options=list(options), value=value, description=label)


def choice(options: Iterable[Any], value: Any = None, label: str = "") -> Any:
    options = list(options)
    named = [(str(option).replace("_", " "), option) for option in options]
    value = options[0] if value is None else value
    return widgets.Dropdown(options=named, value=value, description=label)


def checkbox(value: bool, label: str = "") -> Any:
    return widgets.Checkbox(value=value, indent=False, description=label)


def options_of(control: Any) -> list[Any]:
    return [option[1] if isinstance(option, tuple) else option for option in control.options]


def ends_of(control: Any) -> tuple[float, float]:
    if isinstance(control, widgets.FloatLogSlider):
        return control.base**control.min, control.base**control.max
    return control.min, control.max


def check_value(name: str, control: Any, value: Any) -> None:
    """Refuse what the control cannot show: ipywidgets would silently put another value in."""
    if hasattr(control, "options"):
        check_choice(name, value, options_of(control))
    elif hasattr(control, "min"):
        low, high = ends_of(control)
        whole = isinstance(control.value, int)
        check_number(name, value, low - 1e-12 * abs(low), high + 1e-12 * abs(high), whole=whole)
    elif isinstance(control.value, bool):
        check_choice(name, value, [False, True])
