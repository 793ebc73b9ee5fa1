"""From the values of controls and state to a frame. Nothing here knows of a screen."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core.arrays import Array
from ...core.threads import one_thread
from ...plots.picture import WIDTH, Picture, to_png
from . import readout
from .board import Values
from .stage import Stage
from .steps import Step, Steps, same, same_values

# Jupyter keeps every widget for ever, so only the explorers used last keep their workings.
_awake: deque[Scene] = deque()
MOST_AWAKE = 5
EFFORT = 6  # of compression: a third fewer bytes than the least, for a twentieth of a frame's time


@dataclass(frozen=True)
class Frame:
    png: bytes
    shown: dict[str, Any]  # numbers, sentences and tables
    disabled: list[str]
    reach: bytes  # x and y in pixels of each point that can be held, as 16-bit integers
    fine: bool
    error: str | None = None

    @property
    def html(self) -> str:
        return readout.as_alert(self.error) if self.error else readout.as_html(self.shown)


class Scene:
    def __init__(
        self,
        frame: Step,
        layers: Sequence[Step],
        steps: Sequence[Step],
        enabled: Mapping[str, Step],
        reach: Step | None,
        alt: str,
        height: int,
    ) -> None:
        self.alt, self.height, self.steps = alt, height, Steps(steps)
        self._frame, self._layers, self._enabled, self._reach = frame, layers, enabled, reach
        self.switched = list(enabled)
        self._can_hurry = any("fine" in self.steps.needs(step) for step in [*layers, *steps])
        self._stage: Stage | None = None
        self._framed: list[Any] = []  # the arguments that the stage was made with
        self._composed: Values = {}  # the inputs of the layers that are on it
        self._shown: dict[str, Any] = {}

    def draw(self, values: Values, *, fine: bool = True, strict: bool = False) -> Frame:
        """A failure is part of the frame, unless `strict`: Jupyter would hide it in its log."""
        fine = fine or not self._can_hurry
        inputs = values | {"fine": fine}
        shown: dict[str, Any] = {}
        disabled: list[str] = []
        reach, error = b"", None
        with self._working():
            try:
                disabled = self.disabled(inputs)
                shown = self._compose(inputs)
                pixels, reach = self.stage(inputs).pixels(), self._held(inputs)
            except Exception as failure:
                if strict:
                    raise
                shown, error = {}, str(failure) or type(failure).__name__
                pixels = self._bare_pixels()
                with suppress(Exception):
                    reach = self._held(inputs)
            return Frame(to_png(pixels, EFFORT if fine else 1), shown, disabled, reach, fine, error)

    def drawn(self, values: Values) -> tuple[Stage, dict[str, Any]]:
        """The stage with every layer on it, and their readout."""
        inputs = values | {"fine": True}
        with self._working():
            if not same_values(inputs, self._composed):
                self._compose(inputs)
            return self.stage(inputs), self._shown

    def stage(self, inputs: Values) -> Stage:
        """The axes that go with these inputs, whatever is drawn on them."""
        framed = self.steps.arguments(self._frame, inputs | {"figure": None})
        if self._stage is None or not same(framed, self._framed):
            self._stage, self._composed = None, {}
            figure = Picture(self.alt, WIDTH, self.height)
            axes = self.steps.call(self._frame, inputs | {"figure": figure})
            self._stage, self._framed = Stage(figure, axes), framed
        return self._stage

    def call(self, step: Step, inputs: Values) -> Any:
        with self._working():
            return self.steps.call(step, inputs)

    def disabled(self, inputs: Values) -> list[str]:
        return [name for name, test in self._enabled.items() if not self.steps.call(test, inputs)]

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Draw something else, such as another data set, and keep the workings of this one."""
        kept = self.steps.copy(), self._stage, self._framed
        yield
        self.steps, self._stage, self._framed = kept
        self._composed = {}

    def _compose(self, inputs: Values) -> dict[str, Any]:
        self._composed = {}
        if self._stage is not None:
            self._stage.clear()
        stage = self.stage(inputs)
        stage.clear()
        self._shown = {}
        for layer in self._layers:
            self._shown |= self.steps.call(layer, inputs | {"axes": stage.axes}) or {}
        self._composed = inputs
        return self._shown

    def _held(self, inputs: Values) -> bytes:
        if self._reach is None or self._stage is None:
            return b""
        found = self.steps.call(self._reach, inputs)
        panel, xy = found if isinstance(found, tuple) else (0, found)
        if xy is None or not len(xy):
            return b""
        ax = self._stage.figure.axes[panel]
        pixels = ax.transData.transform(xy)
        low, high = ax.bbox.padded(1).get_points()
        inside = ((low <= pixels) & (pixels <= high)).all(axis=1)
        return pixels[inside].round().astype("<i2").tobytes()

    def _bare_pixels(self) -> Array:
        """The layers that were drawn before a failure: the points, say, so they can be mended."""
        blank = np.full((self.height, WIDTH, 4), 255, np.uint8)
        with suppress(Exception):
            return self._stage.pixels() if self._stage else blank
        return blank

    @contextmanager
    def _working(self) -> Iterator[None]:
        if self in _awake:
            _awake.remove(self)
        _awake.append(self)
        if len(_awake) > MOST_AWAKE:
            _awake.popleft()._forget()
        try:
            with one_thread():
                yield
        except KeyboardInterrupt:
            self._forget()  # a step's result, such as a growing ensemble, may be half changed
            raise

    def _forget(self) -> None:
        self.steps.forget()
        self._stage, self._framed, self._composed = None, [], {}
