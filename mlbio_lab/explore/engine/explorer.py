"""The Explorer: controls above, a picture that answers them, and numbers below."""

import inspect
import os
import threading
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
from PIL import Image

from ...core.arrays import Array
from ...core.checks import check_choice, check_number
from ...core.threads import one_thread
from ...plots.picture import DPI, HEIGHT, WIDTH, Picture, image_bundle, to_png
from . import readout
from .controls import check_value
from .pointer import Pointer
from .screen import Screen
from .stage import Stage
from .steps import Step, Steps, same
from .still import Still, with_caption

# JupyterLab may call from a thread of its own while a cell is running.
_lock = threading.RLock()
# Jupyter keeps every widget for ever, so only the explorers used last keep their workings.
_awake: deque[Explorer] = deque()
MOST_AWAKE = 5


class Explorer:
    """Every function given here asks for what it needs by the names of its arguments:
    a control, an entry of `state`, or one of `steps`.

    frame(figure, ...) draws what stays, and returns the axes. Each of `draw` gets them as `axes`,
    adds what moves, and returns its readout. pointer(event, ...) returns new values for controls
    or state. `enabled` says when a control applies; `first` holds the user's opening values.
    """

    def __init__(
        self,
        controls: Mapping[str, Any],
        *,
        frame: Step,
        draw: Sequence[Step],
        alt: str,
        steps: Sequence[Step] = (),
        first: Mapping[str, Any] | None = None,
        state: Mapping[str, Any] | None = None,
        pointer: Step | None = None,
        tools: Mapping[str, Any] | None = None,
        enabled: Mapping[str, Step] | None = None,
        hide: Collection[str] = (),
        height: int = HEIGHT,
        name: str | None = None,
        hover_tools: Collection[str] = (),
        reach: Step | None = None,
    ) -> None:
        self.name, self._hover_tools, self._reach = name or _maker(), hover_tools, reach
        self.controls, self.tools, self.state = dict(controls), dict(tools or {}), dict(state or {})
        self.readout: dict[str, Any] = {}
        self.error: str | None = None
        self._frame, self._draw, self._pointer = frame, draw, pointer
        self._enabled, self._hide, self._height = enabled or {}, hide, height
        self._steps = Steps(steps)
        self._stage: Stage | None = None
        self._framed: list[Any] = []
        self._pressed: int | None = None
        self._setting = False
        self._screen = Screen(alt=alt, width=WIDTH, pointing=pointer is not None)
        first, known = dict(first or {}), self.controls | self.tools
        show, unwanted = (
            [names] if isinstance(names, str) else list(names)
            for names in (first.pop("show", known), first.pop("hide", ()))
        )
        for name in [*show, *unwanted, *hide]:
            check_choice("A control to show or hide", name, known)
        self.shown = [name for name in known if name in show and name not in [*unwanted, *hide]]
        self._hide = [name for name in known if name not in self.shown]
        self._assign(first)
        self._opening = self._inputs()
        del self._opening["fine"]
        self._redraw(strict=True)
        self.widget = self._lay_out()
        for control in self.controls.values():
            control.observe(self._moved, "value")
        self._screen.on_msg(lambda _, message, buffers: self._receive(message))

    @property
    def png(self) -> bytes:
        """The picture on screen."""
        return bytes(self._screen.png)

    @property
    def html(self) -> str:
        return self._screen.html

    def still(self, **values: Any) -> Still:
        before = {name: value for name, value in self._inputs().items() if name in values}
        try:
            self._update(values)
            if self.error:
                raise ValueError(self.error)
            return Still(to_png(self._still(2), 6), self._screen.alt, repr(self))
        finally:
            self._update(before)

    def hover(self, x: float, y: float, panel: int = 0) -> None:
        if self._inputs().get("tool") in self._hover_tools:
            self._point("hover", self.figure.axes[panel].transData.transform((x, y)))

    @property
    def figure(self) -> Picture:
        return self._current_stage().figure

    def set(self, **values: Any) -> None:
        """Move several controls, and redraw once."""
        self._assign(values)
        self._redraw()

    def reset(self) -> None:
        """Put points and controls back as they opened. The choice of data set stays."""
        self._update({name: v for name, v in self._opening.items() if name != "dataset"})

    def click(self, x: float, y: float, panel: int = 0) -> None:
        """Do as a click at this place, in the panel's units."""
        self.drag((x, y), panel=panel)

    def drag(self, *path: Sequence[float], panel: int = 0) -> None:
        """Do as a press at the first place, and a move through the others."""
        check_number("panel", panel, 0, len(self.figure.axes) - 1, whole=True)
        for i, place in enumerate(path):
            if np.shape(place) != (2,) or not np.isfinite(place).all():
                raise ValueError(f"A place is two numbers, (x, y); got {place!r}.")
            pixel = self.figure.axes[panel].transData.transform(place)
            self._point("move" if i else "down", pixel)
        if path and self._reach:
            self._point("up", pixel)

    def save(self, path: str | Path) -> None:
        """Save the picture for a handout: .png with its numbers underneath, or .pdf or .svg."""
        check_choice("The file's ending", Path(path).suffix.lower(), [".png", ".pdf", ".svg"])
        if Path(path).suffix.lower() == ".png":
            Image.fromarray(self._still(3)).save(path, dpi=(3 * DPI, 3 * DPI))
        else:
            self.figure.savefig(path)

    def __repr__(self) -> str:
        settings = {
            name: float(f"{c.value:.3g}") if isinstance(c, widgets.FloatLogSlider) else c.value
            for name, c in self.controls.items()
            if name not in self._hide and not c.disabled
        }
        shown = [
            f"{name} = {v:g}" if isinstance(v, float) else f"{name} = {v}"
            for name, v in settings.items()
        ]
        return f"{', '.join(shown)}\n{self.error or readout.as_text(self.readout)}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still picture for whoever reads without a kernel."""
        stored = "MLBIO_LAB_STORING" in os.environ  # the lessons' own stills are worth more time
        png = self.png if self.error else to_png(self._still(1 + stored), effort=1 + 5 * stored)
        data, metadata = image_bundle(png, WIDTH, self._screen.alt, repr(self))
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return data | {"application/vnd.jupyter.widget-view+json": view}, metadata

    def _inputs(self) -> dict[str, Any]:
        values = {name: c.value for name, c in (self.controls | self.tools).items()}
        return self.state | values | {"fine": True}

    def _assign(self, values: Mapping[str, Any]) -> None:
        known = self.controls | self.tools
        for name, value in values.items():
            check_choice("A control", name, known)
            check_value(name, known[name], value)
        self._setting = True
        try:
            for name, value in values.items():
                known[name].value = value.item() if isinstance(value, np.generic) else value
        finally:
            self._setting = False

    def _update(self, values: Mapping[str, Any]) -> None:
        self.state |= {name: v for name, v in values.items() if name in self.state}
        self.set(**{name: v for name, v in values.items() if name not in self.state})

    def _moved(self, _change: Any) -> None:
        if not self._setting:
            self._redraw()

    def _redraw(self, strict: bool = False) -> None:
        with _lock, one_thread():
            try:
                shown = self._compose()
                png, html = to_png(self._current_stage().pixels()), readout.as_html(shown)
                self.readout, self.error = readout.numbers_in(shown), None
            except Exception as error:
                if strict:
                    raise
                # Jupyter would hide this in its log, under a picture that is no longer true.
                self.readout, self.error = {}, str(error) or type(error).__name__
                png, html = to_png(self._bare_pixels()), readout.as_alert(self.error)
            self._screen.show(png, html)

    def _compose(self) -> dict[str, Any]:
        self._stay_awake()
        inputs = self._inputs()
        for name, applies in self._enabled.items():
            self.controls[name].disabled = not self._steps.call(applies, inputs)
        if self._stage is not None:
            self._stage.clear()
        framed = self._steps.arguments(self._frame, inputs | {"figure": None})
        if self._stage is None or not same(framed, self._framed):
            self._stage = None
            figure = Picture(self._screen.alt, WIDTH, self._height)
            axes = self._steps.call(self._frame, inputs | {"figure": figure})
            self._stage, self._framed = Stage(figure, axes), framed
        shown: dict[str, Any] = {}
        for layer in self._draw:
            shown |= self._steps.call(layer, inputs | {"axes": self._stage.axes}) or {}
        return shown

    def _bare_pixels(self) -> Array:
        """The layers that were drawn before a failure: the points, say, so they can be mended."""
        blank = np.full((self._height, WIDTH, 4), 255, np.uint8)
        with suppress(Exception):
            return self._stage.pixels() if self._stage else blank
        return blank

    def _stay_awake(self) -> None:
        if self in _awake:
            _awake.remove(self)
        _awake.append(self)
        if len(_awake) > MOST_AWAKE:
            oldest = _awake.popleft()
            oldest._steps.forget()
            oldest._stage, oldest._framed = None, []

    def _current_stage(self) -> Stage:
        if self._stage is None:
            self._redraw()
        if self._stage is None:
            raise ValueError(self.error)
        return self._stage

    def _still(self, scale: int) -> Array:
        with _lock:
            return with_caption(self._current_stage().pixels(scale), repr(self))

    def _point(self, kind: str, pixel: Array) -> None:
        axes = self.figure.axes
        if kind in ("down", "hover"):
            self._pressed = next((i for i, ax in enumerate(axes) if ax.bbox.contains(*pixel)), None)
        if self._pointer is not None and self._pressed is not None:
            event = Pointer(kind, self._pressed, axes[self._pressed], pixel)
            if changes := self._steps.call(self._pointer, self._inputs() | {"event": event}):
                self._update(changes)

    def _receive(self, message: dict[str, Any]) -> None:
        with _lock:
            if message["kind"] == "sharpen":
                self._screen.show(to_png(self._current_stage().pixels(2)), self._screen.html)
                return
            try:
                pixel = np.array([message["x"] * WIDTH, message["y"] * self._height])
                self._point(message["kind"], pixel)
            finally:
                self._screen.send({"kind": "ready"})

    def _lay_out(self) -> Any:
        shown = {n: c for n, c in (self.controls | self.tools).items() if n not in self._hide}
        for name, control in shown.items():
            control.description = control.description or readout.label(name)
        reset = widgets.Button(description="Reset", layout={"width": "110px"})
        reset.on_click(lambda _: self.reset())
        save = widgets.Button(description="Save picture", layout={"width": "130px"})
        save.on_click(
            lambda _: self._screen.send({"kind": "download"}, [to_png(self._still(3), 6)])
        )
        row = widgets.HBox([*shown.values(), widgets.HBox([reset, save])])
        row.layout.flex_flow = "row wrap"
        box = widgets.VBox([row, self._screen], layout={"max_width": f"{WIDTH}px"})
        return box.add_class("mlbio-explorer")


def _maker() -> str:
    """The name of the function that the user called, such as knn."""
    frames = [info.frame for info in inspect.stack(0)[2:]]
    ours = [f for f in frames if f.f_globals.get("__name__", "").startswith("mlbio_lab.explore.")]
    return (ours[-1] if ours else frames[0]).f_code.co_name
