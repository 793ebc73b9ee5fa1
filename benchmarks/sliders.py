"""Every slider of every explorer against `interact`, both inside one real kernel."""

import gc
from functools import partial
from importlib import import_module
from statistics import median
from typing import Any

import ipywidgets as widgets
import numpy as np
from IPython.display import display

from mlbio_lab import explore
from mlbio_lab.explore.engine.controls import options_of, snap

from .measure import heading, kernel, once, row
from .peers.panels import points_of

COLUMNS = "explorer", "what", "ours, ms", "peer, ms", "times faster", "at the worst position"


def main(only: str) -> None:
    heading(*COLUMNS)
    with kernel() as run:
        run("from benchmarks.sliders import time_explorer")
        for name in explore.__all__:
            if only in name:
                run(f"time_explorer({name!r})")


def positions(control: Any) -> list[Any]:
    """Where a hand can put the slider, from left to right, but for where it is."""
    if hasattr(control, "options"):
        values = options_of(control)
    else:
        values = np.arange(control.min, control.max + control.step / 2, control.step)
        is_log = isinstance(control, widgets.FloatLogSlider)
        values = [float(control.base**v) if is_log else snap(control, v) for v in values]
    return [value for value in values if value != control.value]


def time_peer(name: str, explorer: Any, changes: list[dict[str, Any]]) -> list[float]:
    """How long `interact` takes to show each of these settings."""
    draw = import_module(f"benchmarks.peers.{name}").draw
    opening = {key: control.value for key, control in explorer.controls.items()}
    turn = widgets.IntSlider(0, 0, len(changes))
    settings = [opening, *(opening | change for change in changes)]
    widgets.interact(lambda turn: draw(**settings[turn]), turn=turn)
    return [once(partial(setattr, turn, "value", i + 1)) for i in range(len(changes))]


def time_slider(name: str, key: str, opener: Any, label: str, most: int = 200) -> None:
    """We visit every position once; the peer, a sample of them and our slowest."""
    explorer = opener()
    display(explorer)
    control = explorer.controls[key]
    values = positions(control)
    values = values[:: -(-len(values) // most)]
    ours = []
    gc.collect()  # of the figures that the peer left, which are not ours to pay for
    for value in values:
        ours.append(once(partial(setattr, control, "value", value)))
        if explorer.error:
            raise ValueError(f"{name}, {key} = {value}: {explorer.error}")
    sample = sorted({*np.linspace(0, len(values) - 1, 7).round().astype(int), np.argmax(ours)})
    peer = time_peer(name, explorer, [{key: values[i]} for i in sample])
    worst = min(theirs / ours[i] for i, theirs in zip(sample, peer))
    row(label, key, median(ours), median(peer), median(peer) / median(ours), worst)


def time_drag(name: str, opener: Any, label: str, moves: int = 12) -> None:
    explorer = opener()
    points = points_of(explorer.controls["dataset"].value)
    start = points.xy[~points.held_out][0]
    path = np.linspace(start, points.xy.mean(axis=0), moves + 1)[1:]
    pixels = explorer.figure.axes[0].transData.transform([start, *path])

    def send(kind: str, x: float, y: float) -> None:
        """As the browser does."""
        explorer._link.receive({"kind": kind, "x": x, "y": y, "id": "", "near": None})

    send("down", *pixels[0])
    gc.collect()
    ours = [once(partial(send, "move", *pixel)) for pixel in pixels[1:]]
    peer = median(time_peer(name, explorer, [{}] * 3))
    row(label, "dragged point", median(ours), peer, peer / median(ours), peer / max(ours))


def time_explorer(name: str) -> None:
    opener, module = getattr(explore, name), import_module(f"benchmarks.peers.{name}")
    explorer = opener()
    opening = median(once(lambda: display(opener())) for _ in range(3))
    first_picture = median(time_peer(name, explorer, [{}] * 3))
    row(name, "opening", opening, first_picture, first_picture / opening, "")
    for key, control in explorer.controls.items():
        if "Slider" in type(control).__name__:
            first = getattr(module, "OPENING", {}).get(key, {})
            time_slider(name, key, partial(opener, **first), name)
    if "tool" in explorer.tools and "dataset" in explorer.controls:
        time_drag(name, opener, name)
