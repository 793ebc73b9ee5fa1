"""The Explorer: controls above, a picture that answers them, and numbers below."""

import inspect
import os
import time
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np

from ...core.checks import check_choice, check_number
from ...plots.picture import HEIGHT, WIDTH, Picture, image_bundle, to_png
from . import readout
from .board import Board, Values
from .link import SLOW, Link
from .live import Live, lock
from .recording import Recording, record
from .scene import Scene
from .screen import Screen
from .steps import Step
from .still import Still, with_caption


class Explorer:
    """Every function given here asks for what it needs by the names of its arguments:
    a control, an entry of `state`, one of `steps`, or `fine` (False while someone is waiting).

    frame(figure, ...) draws what stays, and returns the axes. Each of `draw` gets them as `axes`,
    adds what moves, and returns its readout. pointer(event, ...) returns new values for controls
    or state; it hears of hovering while `tool` is one of `hover_tools`, and of the end of a press
    if `reach` gives the points that can be held. `enabled` says when a control applies. `first`
    holds the user's opening values, and their `show` and `hide`.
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
        self.name, self.alt = name or _maker(), alt
        self._board = board = Board(controls, tools or {}, state or {}, first or {}, hide)
        self.controls, self.tools, self.state = board.controls, board.tools, board.state
        self.shown = board.shown
        self._scene = Scene(frame, draw, steps, enabled or {}, reach, alt, height)
        about = {"name": self.name, "alt": alt, "width": WIDTH, "height": height}
        screen = Screen(about=about | {"pointing": pointer is not None})
        start = time.thread_time()
        with lock:
            self._live = Live(board, self._scene, screen, pointer, hover_tools, reach is not None)
        slow = time.thread_time() - start > 3 * SLOW  # the first frame also lays out the axes
        self._link = Link(self._live, lambda: self._still({}, 3, 6).png, slow)
        others = [board.widgets[name] for name in board.shown if name not in board.tracks]
        self.widget = widgets.VBox([*others, screen]) if others else screen

    @property
    def png(self) -> bytes:
        """The picture on screen."""
        return self._live.settled().png

    @property
    def readout(self) -> dict[str, Any]:
        """The numbers on screen."""
        return readout.numbers_in(self._live.settled().shown)

    @property
    def html(self) -> str:
        """All that stands under the picture: numbers, sentences and tables."""
        return self._live.settled().html

    @property
    def error(self) -> str | None:
        return self._live.settled().error

    @property
    def figure(self) -> Picture:
        with lock:
            if self.error:
                self._scene.draw(self._live.values)  # as far as it goes
                return self._scene.stage(self._live.values | {"fine": True}).figure
            return self._scene.drawn(self._live.values)[0].figure

    def set(self, **values: Any) -> None:
        """Move several controls, and redraw once."""
        self._board.check(values)
        self._live.change(values)

    def reset(self) -> None:
        """Put points and controls back as they opened."""
        self._live.change(self._board.opening)

    def click(self, x: float, y: float, panel: int = 0) -> None:
        """Do as a click at this place, in the panel's units."""
        self.drag((x, y), panel=panel)

    def hover(self, x: float, y: float, panel: int = 0) -> None:
        """Do as the pointer resting at this place."""
        self._point("hover", (x, y), panel)

    def drag(self, *path: Sequence[float], panel: int = 0) -> None:
        """Do as a press at the first place, and a move through the others."""
        for i, place in enumerate(path):
            self._point("move" if i else "down", place, panel)
        if path:
            self._point("up", path[-1], panel)

    def still(self, **values: Any) -> Still:
        """A captioned picture with these values. The explorer stays as it is."""
        with lock, self._scene.aside():
            return self._still(values, 2, 6)

    def record(
        self, moves: Sequence[Mapping[str, Any]] = (), most: int = 41, keep: Collection[float] = ()
    ) -> Recording:
        """Frames for a sweep of each control shown, and for each {"sweep": name, "at": values}.

        A slider of more than `most` positions is thinned, but for the values to `keep`.
        """
        with lock, self._scene.aside():
            return record(self._board, self._scene, moves, most, keep)

    def save(self, path: str | Path) -> None:
        """Save the picture for a handout: .png with its caption underneath, or .pdf or .svg."""
        check_choice("The file's ending", Path(path).suffix.lower(), [".png", ".pdf", ".svg"])
        if Path(path).suffix.lower() == ".png":
            self._still({}, 3, 6).save(path)
        else:
            self.figure.savefig(path)

    def __repr__(self) -> str:
        settings = self._settings(self._live.values)
        return f"{settings}\n{self.error or readout.as_text(self.readout)}".lstrip()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still picture for whoever reads without a kernel."""
        stored = "MLBIO_LAB_STORING" in os.environ  # the lessons' own stills are worth more time
        png = self.png if self.error else self._still({}, 1 + stored, 1 + 5 * stored).png
        data, metadata = image_bundle(png, WIDTH, self.alt, repr(self))
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return data | {"application/vnd.jupyter.widget-view+json": view}, metadata

    def _settings(self, values: Values, also: Collection[str] = ()) -> str:
        unused = self._scene.disabled(values | {"fine": True})
        return self._board.settings(values, {*self.shown, *also}.difference(unused))

    def _still(self, changes: Values, scale: int, effort: int) -> Still:
        with lock:
            values = self._board.with_values(changes)
            stage, shown = self._scene.drawn(values)
            caption = f"{self._settings(values, changes)}\n{readout.as_caption(shown)}".strip()
            pixels = with_caption(stage.pixels(scale), caption)
        return Still(to_png(pixels, effort), self.alt, caption)

    def _point(self, kind: str, place: Sequence[float], panel: int) -> None:
        if np.shape(place) != (2,) or not np.isfinite(place).all():
            raise ValueError(f"A place is two numbers, (x, y); got {place!r}.")
        with lock:
            axes = self._scene.stage(self._live.values | {"fine": True}).figure.axes
            check_number("panel", panel, 0, len(axes) - 1, whole=True)
            if changes := self._live.point(kind, axes[panel].transData.transform(place)):
                self._live.change(changes)


def _maker() -> str:
    """The name of the function that the user called, such as knn."""
    frames = [info.frame for info in inspect.stack(0)[2:]]
    ours = [f for f in frames if f.f_globals.get("__name__", "").startswith("mlbio_lab.explore.")]
    name = (ours[-1] if ours else frames[0]).f_code.co_name
    return name if name.isidentifier() else "explorer"
