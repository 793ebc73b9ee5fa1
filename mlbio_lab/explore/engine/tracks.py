"""A control as the browser knows it: a row of positions, each with a value and a text."""

import math
import re
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import numpy as np

from .controls import ends_of, options_of

MOST_POSITIONS = 1000  # no slider has more pixels; a value in between can still be typed


@dataclass(frozen=True)
class Track:
    kind: str  # "slider", "menu" or "checkbox"
    values: list[Any]
    texts: list[str]
    scale: str = "list"  # or "linear" or "log", which have values between their positions

    def position(self, value: Any) -> float:
        """A whole number, unless the value lies between two positions."""
        if self.scale == "list":
            return self.values.index(value)
        even: Any = np.log if self.scale == "log" else np.asarray
        place = float(np.interp(even(value), even(self.values), range(len(self.values))))
        return round(place) if abs(place - round(place)) < 1e-9 else place

    def text(self, value: Any) -> str:
        place = self.position(value)
        if isinstance(place, int):
            return self.texts[place]
        return f"{value:,}" if isinstance(value, int) else _figures(value, 4)

    def read(self, typed: str) -> Any:
        """The value that someone means by this text."""
        typed = typed.strip().replace("−", "-")
        if typed in self.texts:
            return self.values[self.texts.index(typed)]
        if re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", typed):
            typed = typed.replace(",", "")
        try:
            number = float(typed)
        except ValueError:
            raise ValueError(f"Type a value such as {self.texts[-1]}; got {typed!r}.") from None
        return int(number) if number.is_integer() else number


def track_of(control: Any) -> Track | None:
    """None for any other kind of ipywidget, which then shows itself."""
    match control:
        case widgets.Checkbox():
            return Track("checkbox", [False, True], ["no", "yes"])
        case widgets.Dropdown() | widgets.SelectionSlider() if control.index is not None:
            kind = "menu" if isinstance(control, widgets.Dropdown) else "slider"
            return Track(kind, options_of(control), [_name(option) for option in control.options])
        case widgets.FloatLogSlider():
            values = [_tidy(control.base**power) for power in _stops(control)]
            values = np.clip(values, *ends_of(control)).tolist()
            return Track("slider", values, [_figures(value, 3) for value in values], "log")
        case widgets.IntSlider() | widgets.FloatSlider():
            values = _stops(control)
            decimals = _decimals(values, control.step or 1)
            return Track("slider", values, [f"{v:,.{decimals}f}" for v in values], "linear")
    return None


def _stops(control: Any) -> list[Any]:
    span = control.max - control.min
    step = control.step or span / 100 or 1
    step *= max(1, math.ceil(span / step / MOST_POSITIONS - 1e-9))
    stops = [control.min + i * step for i in range(math.ceil(span / step - 1e-6))]
    if isinstance(step, float):
        digits = 6 - math.floor(math.log10(step))  # so that three steps of 0.1 make 0.3
        stops = [max(round(stop, digits) + 0.0, control.min) for stop in stops]
    return [*stops, control.max]


def _decimals(values: list[Any], step: float) -> int:
    """As many as the step needs, and one more for steps like 0.25."""
    least = max(0, math.ceil(-math.log10(step) - 1e-9))
    return least + any(abs(round(value, least) - value) > step * 1e-4 for value in values)


def _tidy(value: float) -> float:
    return float(f"{value:.12g}")


def _figures(value: float, n: int) -> str:
    """Rounded to n significant figures, and written out in full: 0.0001, 3.16, 10,000."""
    if value and not 1e-6 <= abs(value) < 1e9:
        return f"{value:.{n}g}"
    text = f"{float(f'{value:.{n}g}'):,.10f}"
    return text.rstrip("0").rstrip(".")


def _name(option: Any) -> str:
    if isinstance(option, tuple):
        return str(option[0])
    if isinstance(option, float):
        return _figures(option, 6)
    return f"{option:,}" if type(option) is int else str(option)
