"""Frames drawn once and kept, so that a web page can have sliders with no kernel behind it."""

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...core.checks import check_choice
from .board import Board, Place, Values
from .scene import Frame, Scene
from .tracks import Track, track_of

FEW = 2.5  # if all combinations take no more frames than this many sweeps, all are recorded


@dataclass(frozen=True)
class Recording:
    controls: list[dict[str, Any]]  # name, label, kind, and the text of each position
    opening: Place
    frames: dict[Place, Frame]
    texts: dict[Place, list[str]]  # what the controls read in each frame


def record(
    board: Board,
    scene: Scene,
    moves: Sequence[Mapping[str, Any]],
    most: int,
    keep: Collection[float],
) -> Recording:
    start = board.values()
    for move in moves:
        check_choice("A control to sweep", move["sweep"], board.controls)
    named = {name for move in moves for name in (move["sweep"], *move.get("at", {}))}
    tracks = {
        name: track
        for name in board.controls
        if (name in board.shown or name in named) and (track := track_of(board.controls[name]))
    }
    stops = {name: thinned(track, start[name], most, keep) for name, track in tracks.items()}
    bases = [board.with_values(move.get("at", {})) for move in moves]
    for name, base in itertools.product(tracks, bases):
        if base[name] not in stops[name]:
            stops[name] = [*stops[name], base[name]]

    wanted = [start]
    if math.prod(map(len, stops.values())) <= FEW * most:
        wanted += [start | dict(zip(stops, row)) for row in itertools.product(*stops.values())]
    waiting = [name for name in tracks if name in board.shown]
    # A control that does not apply at first, such as a degree, is swept where it first does.
    for base in wanted:
        unused = scene.disabled(base | {"fine": True}) if waiting else []
        for name in [name for name in waiting if name not in unused]:
            waiting.remove(name)
            wanted += [base | {name: value} for value in stops[name]]
    # A checkbox reveals something, which the reader will then want to see move.
    main = next((name for name, track in tracks.items() if track.kind == "slider"), None)
    for name, track in tracks.items():
        if main and track.kind == "checkbox" and name not in scene.disabled(start | {"fine": True}):
            wanted += [start | {name: not start[name], main: value} for value in stops[main]]
    for move, base in zip(moves, bases):
        on_the_way = itertools.product(*([start[name], base[name]] for name in move.get("at", {})))
        wanted += [start | dict(zip(move.get("at", {}), row)) for row in on_the_way]
        wanted += [base | {move["sweep"]: value} for value in stops[move["sweep"]]]
    return _draw(wanted, tracks, board, scene)


def _draw(wanted: list[Values], tracks: dict[str, Track], board: Board, scene: Scene) -> Recording:
    frames, texts = {}, {}
    for values in wanted:
        place = tuple(track.position(values[name]) for name, track in tracks.items())
        if place not in frames:
            frames[place] = scene.draw(values)
            texts[place] = [track.text(values[name]) for name, track in tracks.items()]
    moved = [i for i in range(len(tracks)) if len({place[i] for place in frames}) > 1]
    controls = [board.describe_one(name, track) for name, track in tracks.items()]

    def cut(row: Sequence[Any]) -> Any:
        return tuple(row[i] for i in moved)

    return Recording(
        list(cut(controls)),
        cut(next(iter(frames))),
        {cut(place): frame for place, frame in frames.items()},
        {cut(place): list(cut(row)) for place, row in texts.items()},
    )


def thinned(track: Track, here: Any, most: int, keep: Collection[float]) -> list[Any]:
    """About `most` evenly spaced values of a slider, with its ends, `here` and those to `keep`."""
    if track.kind != "slider" or len(track.values) <= most:
        return track.values
    last = len(track.values) - 1
    stride = next(s for s in (2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000) if last / s < most)
    # Round values: 5, 10, 15 on a slider that starts at 1.
    offset = -1 % stride if track.values[:2] == [1, 2] else 0
    chosen = [
        value
        for i, (value, text) in enumerate(zip(track.values, track.texts))
        if i % stride == offset or i in (0, last) or _number(text) in keep
    ]
    return chosen if here in chosen else [*chosen, here]


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", ""))
    except ValueError:
        return None
