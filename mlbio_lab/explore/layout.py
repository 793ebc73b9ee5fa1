"""Where the panels of a classifier's explorer go, in pixels. The samples get all that is left."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from ..plots.picture import WIDTH, Picture

type Box = tuple[float, float, float, float]  # left, bottom, width, height

LEFT, FOOT, RIGHT = 80, 52, 22  # margins
GUTTER = 72  # before a panel, for its tick labels and axis label
TITLE = 24
SCALE = 230  # the key to the shades, with its label
COUNTS = (165, 100)


class Side(NamedTuple):
    """One more panel, for what is particular to a model."""

    frame: Callable[[Axes], None]
    width: int
    gutter: int = 20
    foot: int = FOOT


class Panels(NamedTuple):
    plane: Axes
    side: Any  # each of these is None where it is not shown
    roc: Any
    counts: Any
    scale: Axes
    sweeps: list[Axes]


def key_columns(names: Sequence[str]) -> int:
    """As many as fit beside the key to the shades, in two rows if need be."""
    needed = sum(42 + 8 * len(name) for name in names)
    return len(names) if needed < WIDTH - SCALE else -(-len(names) // 2)


def boxes(
    height: int, names: Sequence[str], side: Side | None, roc: bool, sweeps: int
) -> dict[str, Box]:
    top = height - (36 if key_columns(names) == len(names) else 52)
    column = 0 if not (roc or sweeps) else 200 if side and not (roc and sweeps) else 320
    left = WIDTH - RIGHT - column
    edge = left - GUTTER * bool(column)
    beside: dict[str, Box] = {}
    if side:
        width = min(side.width, int(0.52 * (edge - LEFT - side.gutter)))
        beside["side"] = (edge - width, side.foot, width, top - TITLE - side.foot)
        edge -= width + side.gutter
    if roc:
        size = 140 if sweeps else min(column, top - TITLE - FOOT)
        bottom = top - TITLE - size if sweeps or side else FOOT
        beside["roc"] = (left, bottom, size, size)
        if sweeps:  # the counts go beside the curve, beneath it, or in its empty corner
            beside["counts"] = (left + size + 15, bottom + 20, *COUNTS)
        elif side:
            beside["counts"] = (left, bottom - FOOT - COUNTS[1] - 6, *COUNTS)
        else:
            beside["counts"] = (left + size - COUNTS[0], bottom + 6, *COUNTS)
    beside["scale"] = (WIDTH - RIGHT - 140, height - 18, 140, 13)
    ceiling = beside["roc"][1] - FOOT - TITLE if roc else top - TITLE * (1 + (column < 300))
    for i in range(sweeps):
        each = (column - 36 * (sweeps - 1)) / sweeps
        beside[f"sweep {i}"] = (left + i * (each + 36), FOOT, each, ceiling - FOOT)
    return {"plane": (LEFT, FOOT, edge - LEFT, top - FOOT)} | beside


def add_panels(figure: Picture, layout: Mapping[str, Box], key: Mapping[str, Any]) -> Panels:
    figure.set_layout_engine("none")
    width, height = figure.bbox.size
    axes = {}
    for name, (x, y, across, up) in layout.items():
        ax = axes[name] = figure.add_axes((x / width, y / height, across / width, up / height))
        ax.spines[["top", "right"]].set_visible(False)
        ax.locator_params(nbins=5)
        ax.tick_params(labelsize=10 if name == "plane" else 9)
    figure.legend(
        list(key.values()),
        list(key),
        loc="upper left",
        ncols=key_columns(list(key)),
        frameon=False,
        fontsize=9,
        borderaxespad=0.1,
        handlelength=1.4,
        handletextpad=0.4,
        columnspacing=0.9,
        labelspacing=0.25,
    )
    named: dict[str, Any] = {name: axes.get(name) for name in Panels._fields}
    named["sweeps"] = [ax for name, ax in axes.items() if name.startswith("sweep")]
    return Panels(**named)
