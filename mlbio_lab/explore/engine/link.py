"""The kernel's side of live.js: it answers the browser, and draws ahead between its messages.

There is no thread. Each frame drawn ahead is one turn on the kernel's own event loop, so a real
move or a cell waits for that frame at most.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, ClassVar

import numpy as np

from ...plots.picture import to_png
from .board import Values
from .live import Live, lock
from .scene import EFFORT

GAP = 0.002  # seconds between frames, in which the loop takes in whatever has arrived
REST = 0.06  # seconds without a move, after which a coarse frame gives way to its fine one
WINDOW = 12  # frames on their way at once: more would hold up a real move on a slow line
SLOW = 1.0  # seconds of work for one frame, past which drawing ahead would be in the way


class Link:
    _latest: ClassVar[Link | None] = None  # only the explorer in use holds frames

    def __init__(self, live: Live, picture_to_save: Callable[[], bytes], slow: bool) -> None:
        self._live, self._picture_to_save, self._slow = live, picture_to_save, slow
        self._near: str | None = None
        self._slow_controls: set[str] = set()
        self._sent = self._seen = 0
        self._timer: asyncio.TimerHandle | None = None
        live.screen.on_msg(lambda _, message, buffers: self.receive(message))

    def receive(self, message: dict[str, Any]) -> None:
        with lock:
            kind = message["kind"]
            if kind == "got":
                self._seen = max(self._seen, message["number"])
            elif kind == "sharpen":
                self._sharpen()
            else:
                self._near = message["near"]
                if kind != "near":
                    self._answer(message)
                if kind != "hello":
                    self._become_latest()
            self._wake()

    def _answer(self, message: dict[str, Any]) -> None:
        """Whatever happens, the browser gets an answer: it sends no more until it has one."""
        live, notice, has_picture = self._live, "", False
        try:
            if message["kind"] == "hello":  # messages may have been lost, in either direction
                self._seen = self._sent
                live.frames.renew()
                if live.frame.fine:
                    live.frames.keep(live.board.place(live.values), live.frame)
            before = live.frame
            if changes := self._changes(message):
                live.move(changes, hurry=True)
            if message["kind"] == "save":
                live.screen.send({"kind": "save", "id": message["id"]}, [self._picture_to_save()])
            now = [live.frames.epoch, *live.board.place(live.values)]
            unmoved = live.frame is before and message["kind"] in ("down", "move", "up", "hover")
            has_picture = unmoved or message.get("has") == now
        except Exception as error:
            notice = str(error) or type(error).__name__
        finally:
            live.answered = message["id"]
            live.publish(not has_picture, notice)

    def _changes(self, message: dict[str, Any]) -> Values:
        live, board = self._live, self._live.board
        match message["kind"]:
            case "set" | "hello":
                return {name: board.tracks[name].values[i] for name, i in message["to"].items()}
            case "type":
                return {message["name"]: board.tracks[message["name"]].read(message["text"])}
            case "reset":
                return board.opening
            case "down" | "move" | "up" | "hover" as kind:
                return live.point(kind, np.array([message["x"], message["y"]]))
        return {}

    def _sharpen(self) -> None:
        live = self._live
        if not live.settled().error:
            png = to_png(live.scene.drawn(live.values)[0].pixels(2), EFFORT)
            about = {"epoch": live.frames.epoch, "at": live.board.place(live.values)}
            live.screen.send({"kind": "sharp"} | about, [png])

    def _become_latest(self) -> None:
        other, Link._latest = Link._latest, self
        if other not in (None, self):
            other._near = None
            other._live.frames.renew()
            other._live.publish()

    def _wake(self) -> None:
        if self._timer:
            self._timer.cancel()
        delay = GAP if self._live.frame.fine else REST
        self._timer = asyncio.get_running_loop().call_later(delay, self._work)

    def _work(self) -> None:
        with lock:
            if not self._live.frame.fine:
                self._live.settled()
                self._wake()
            elif self._draw_ahead():
                self._wake()

    def _draw_ahead(self) -> bool:
        """Draw and send one frame, if one is wanted."""
        live, name = self._live, self._near
        if name not in live.board.tracks or name in live.frame.disabled:
            return False
        if self._slow or name in self._slow_controls or self._sent - self._seen >= WINDOW:
            return False
        track, control = live.board.tracks[name], list(live.board.tracks).index(name)
        place = live.frames.next_missing(live.board.place(live.values), control, len(track.values))
        if place is None:
            return False
        start = time.thread_time()
        with nullcontext() if track.kind == "slider" else live.scene.aside():
            frame = live.scene.draw(live.values | {name: track.values[int(place[control])]})
        if time.thread_time() - start > SLOW:
            self._slow_controls.add(name)
        live.frames.keep(place, frame)
        self._sent += 1
        live.screen.send_ahead(frame, number=self._sent, epoch=live.frames.epoch, at=place)
        return True
