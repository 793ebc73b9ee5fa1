"""A line through the middle of the samples, which the pointer turns by its handle."""

from typing import Any

import numpy as np

from ..core.arrays import Array
from ..plots.plane import Plane
from .classifier import edit
from .engine.pointer import Pointer
from .points import Points

HANDLE = -1  # stands in `grabbed` where a point's row would


def direction(angle: int) -> Array:
    return np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])


def ruler(plane: Plane, scaler: Any) -> tuple[Array, Array]:
    """The origin of the z-scores and the length of one, in the axes' units."""
    low, high = scaler(np.array([plane.low, plane.high]))
    unit = (plane.high - plane.low) / (high - low)
    return plane.low - low * unit, unit


def handle(plane: Plane, ruler: tuple[Array, Array], direction: Array) -> Array:
    """Most of the way from the origin to the edge of the picture."""
    origin, along = ruler[0], ruler[1] * direction
    room = np.where(along > 0, plane.high - origin, origin - plane.low)
    return origin + 0.9 * along / np.max(np.abs(along) / room)


def within_reach(plane: Plane, points: Points, handle: Array) -> Array:
    return np.vstack([handle, plane.pinned(points.xy)])


def turn(
    event: Pointer,
    handle: Array,
    ruler: tuple[Array, Array],
    plane: Plane,
    points: Points,
    tool: str,
    grabbed: int | None,
    dataset: str,
    edits: dict[str, Points],
) -> dict[str, Any] | None:
    """The handle turns the line; anywhere else, the pointer edits the points."""
    pressed = event.kind == "down" and event.nearest(handle[None]) is not None
    if event.panel != 0 or not (pressed or (event.kind == "move" and grabbed == HANDLE)):
        return edit(event, plane, points, tool, grabbed, dataset, edits)
    across, up = (event.xy - ruler[0]) / ruler[1]
    return {"angle": round(np.degrees(np.arctan2(up, across))) % 360, "grabbed": HANDLE}
