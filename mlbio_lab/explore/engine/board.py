"""All that a picture depends on: controls, tools, and the state that the pointer edits."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import numpy as np

from ...core.checks import check_choice
from . import readout
from .controls import check_value
from .tracks import Track, track_of

type Values = dict[str, Any]
type Place = tuple[float, ...]  # the position of each control on screen


class Board:
    def __init__(
        self,
        controls: Mapping[str, Any],
        tools: Mapping[str, Any],
        state: Mapping[str, Any],
        first: Mapping[str, Any],
        hide: Collection[str],
    ) -> None:
        self.controls, self.tools, self.state = dict(controls), dict(tools), dict(state)
        self.widgets = self.controls | self.tools
        self._assigning = False
        first = dict(first)
        show = _names(first.pop("show", None), otherwise=self.widgets)
        hide = [*hide, *_names(first.pop("hide", None), otherwise=())]
        for name in [*show, *hide]:
            check_choice("A control to show or hide", name, self.widgets)
        self.shown = [name for name in self.widgets if name in show and name not in hide]
        for name in self.shown:
            self.widgets[name].description = self.label(name)
        self.check(first)
        self.assign(first)
        self.opening = self.values()
        self.measure()

    def measure(self) -> None:
        tracks = {name: track_of(self.widgets[name]) for name in self.shown}
        self.tracks: dict[str, Track] = {name: track for name, track in tracks.items() if track}

    def watch(self, changed: Callable[[], None]) -> None:
        """Call `changed` when a control is changed by anything but `assign`."""

        def notice(change: Any) -> None:
            if change.name != "value":
                self.measure()
            if not self._assigning:
                changed()

        for widget in self.widgets.values():
            widget.observe(notice, ["value", "min", "max", "step", "options", "description"])

    def label(self, name: str) -> str:
        return self.widgets[name].description or readout.label(name)

    def values(self) -> Values:
        return self.state | {name: widget.value for name, widget in self.widgets.items()}

    def check(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            check_choice("A control", name, self.widgets)
            check_value(name, self.widgets[name], value)

    def with_values(self, values: Mapping[str, Any]) -> Values:
        """What `values()` would give after `assign(values)`."""
        self.check({name: value for name, value in values.items() if name not in self.state})
        held = {n: self._as_held(n, v) for n, v in values.items() if n in self.widgets}
        return self.values() | dict(values) | held

    def assign(self, values: Mapping[str, Any]) -> None:
        self._assigning = True
        try:
            for name, value in values.items():
                if name in self.widgets:
                    self.widgets[name].value = self._as_held(name, value)
                else:
                    self.state[name] = value
        finally:
            self._assigning = False

    def place(self, values: Values) -> Place:
        return tuple(track.position(values[name]) for name, track in self.tracks.items())

    def texts(self, values: Values) -> list[str]:
        return [track.text(values[name]) for name, track in self.tracks.items()]

    def describe(self) -> list[dict[str, Any]]:
        """The controls, for panel.js to build."""
        return [self.describe_one(name, track) for name, track in self.tracks.items()]

    def describe_one(self, name: str, track: Track) -> dict[str, Any]:
        return {"name": name, "label": self.label(name), "kind": track.kind, "texts": track.texts}

    def settings(self, values: Values, names: Collection[str]) -> str:
        """These controls in the words of the screen: "k = 5, weights = uniform"."""
        parts = []
        for name in filter(names.__contains__, self.controls):
            track = self.tracks.get(name) or track_of(self.controls[name])
            text = track.text(values[name]) if track else values[name]
            parts.append(f"{self.label(name)} = {text}")
        return ", ".join(parts)

    def _as_held(self, name: str, value: Any) -> Any:
        value = value.item() if isinstance(value, np.generic) else value
        widget = self.widgets[name]
        is_float = isinstance(widget.value, float) and not hasattr(widget, "options")
        return float(value) if is_float else value


def _names(names: str | Collection[str] | None, otherwise: Collection[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(otherwise if names is None else names)
