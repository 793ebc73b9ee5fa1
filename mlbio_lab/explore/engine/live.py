"""What is on screen now: the one place where values change and their frame is shown."""

import threading
from collections.abc import Collection, Mapping
from typing import Any

from ...core.arrays import Array
from .ahead import Frames
from .board import Board, Values
from .pointer import Pointer
from .scene import Frame, Scene
from .screen import Screen
from .steps import Step, same_values

# JupyterLab can be set to deliver its messages on a thread of its own while a cell is running.
lock = threading.RLock()


class Live:
    def __init__(
        self,
        board: Board,
        scene: Scene,
        screen: Screen,
        pointer: Step | None,
        hover_tools: Collection[str],
        wants_up: bool,
    ) -> None:
        self.board, self.scene, self.screen, self.frames = board, scene, screen, Frames()
        self._pointer, self._hover_tools, self._wants_up = pointer, hover_tools, wants_up
        self._pressed: int | None = None
        self.answered: str | None = None  # the browser's last message
        self.values = board.values()
        self._take(self.values, scene.draw(self.values, strict=True))
        self.publish()
        board.watch(self.change)

    @property
    def hovering(self) -> bool:
        return self.values.get("tool") in self._hover_tools

    def change(self, changes: Mapping[str, Any] | None = None) -> None:
        """A change from Python: drawn afresh, and in full."""
        with lock:
            self.frames.renew()
            try:
                self.move(changes or {}, hurry=False)
            finally:
                self.publish()

    def move(self, changes: Mapping[str, Any], hurry: bool) -> None:
        board = self.board
        try:
            board.assign(board.with_values(changes))
            values = board.values()
            if not same_values(self._off_screen(values), self._off_screen(self.values)):
                self.frames.renew()
            held = self.frames.held.get(board.place(values))
            self._take(values, held or self.scene.draw(values, fine=not hurry))
        except KeyboardInterrupt:
            board.assign(self.values)  # back to the values of the picture
            self.frames.renew()
            raise

    def settled(self) -> Frame:
        """The frame on screen, once a coarse one has given way to its fine one."""
        with lock:
            if not self.frame.fine:
                self._take(self.values, self.scene.draw(self.values))
                self.publish()
            return self.frame

    def point(self, kind: str, pixel: Array) -> Values:
        """The changes that this event of the pointer asks for."""
        unwanted = {"hover": not self.hovering, "up": not self._wants_up}
        if self._pointer is None or unwanted.get(kind):
            return {}
        inputs = self.values | {"fine": self.frame.fine}
        axes = self.scene.stage(inputs).figure.axes
        if kind in ("down", "hover"):
            self._pressed = next((i for i, ax in enumerate(axes) if ax.bbox.contains(*pixel)), None)
        if self._pressed is None:
            return {}
        event = Pointer(kind, self._pressed, axes[self._pressed], pixel)
        changes = self.scene.call(self._pointer, inputs | {"event": event}) or {}
        return {} if same_values(self.values | changes, self.values) else changes

    def publish(self, with_picture: bool = True, notice: str = "") -> None:
        """One message, so that controls, picture and numbers never disagree."""
        self.screen.show(
            self.board.describe(),
            self.frame,
            with_picture,
            epoch=self.frames.epoch,
            answered=self.answered,
            at=self.board.place(self.values),
            texts=self.board.texts(self.values),
            hovering=self.hovering,
            notice=notice,
        )

    def _take(self, values: Values, frame: Frame) -> None:
        self.values, self.frame = values, frame
        if frame.fine:
            self.frames.keep(self.board.place(values), frame)
        for name in self.scene.switched:
            self.board.widgets[name].disabled = name in frame.disabled

    def _off_screen(self, values: Values) -> Values:
        return {name: value for name, value in values.items() if name not in self.board.tracks}
