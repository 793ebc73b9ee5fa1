"""Frames for the places that a control can go next, and which of them to draw first."""

from .board import Place
from .scene import Frame

SWEEP = 3_000_000  # bytes sent for one control, around where it stands
MOST_HELD = 8_000_000  # live.js holds a little more, so it has all that are held here


class Frames:
    """They die together, with the state that they were drawn for; `epoch` counts those states."""

    def __init__(self) -> None:
        self.epoch = 0
        self.held: dict[Place, Frame] = {}

    def renew(self) -> None:
        self.epoch += 1
        self.held = {}

    def keep(self, place: Place, frame: Frame) -> None:
        self.held.pop(place, None)
        self.held[place] = frame
        while sum(len(frame.png) for frame in self.held.values()) > MOST_HELD:
            del self.held[next(iter(self.held))]

    def next_missing(self, place: Place, control: int, positions: int) -> Place | None:
        spent = 0
        for position in nearest_first(place[control], positions):
            other = (*place[:control], position, *place[control + 1 :])
            if other not in self.held:
                return other
            spent += len(self.held[other].png)
            if spent >= SWEEP:
                break
        return None


def nearest_first(here: float, positions: int) -> list[int]:
    """+1, -1, then +2, +3, -2, -3 and so on: a run on one side can share its steps' results."""

    def turn(position: int) -> tuple[int, bool, float]:
        distance = abs(position - here)
        return int(distance).bit_length(), position < here, distance

    return sorted(range(positions), key=turn)
