"""Which samples are tested when, how estimates scatter, and learning curves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import to_rgba_array
from matplotlib.patches import Patch

from ..core.arrays import Array
from ..core.checks import check_kind
from ..evaluation.learning import LearningCurve
from .charts import as_numbers
from .keys import CHANCE, CURVE, WRONG, key
from .picture import legend, panel
from .style import BLUE, GOLD, GREY, MARKERS, PALE, add_line, line_style, plain

USES = to_rgba_array([GOLD, PALE, "#404040"])  # of a sample that trains 0, 1 or more times
DOT: dict[str, Any] = {"linestyle": "none", "marker": "o", "markersize": 5, "color": BLUE}


def frame_splits(ax: Axes, counts: pd.Series) -> None:
    """A column for each sample, class by class. `counts` holds the size of each class."""
    edges = np.append(0, counts.cumsum())
    ax.set(xlim=(0, edges[-1]), ylim=(1, 0), yticks=[], ylabel="a row for each fit")
    ax.set_xlabel("a column for each biopsy")
    ax.set_xticks(edges, [""] * len(edges))
    names = [plain(f"{n} {name}") for name, n in counts.items()]
    ax.set_xticks((edges[:-1] + edges[1:]) / 2, names, minor=True)
    ax.tick_params(which="minor", length=0, pad=6)
    uses = {"trains": 1, "trains twice or more": 2, "tested": 0}
    patches = {name: Patch(color=USES[times]) for name, times in uses.items()}
    key(ax, "Who trains, and who is tested", patches | {"called wrongly": WRONG})


def draw_splits(ax: Axes, times: Array, wrong: Array) -> None:
    """times[fit, sample] counts its uses in training; `wrong` marks the tests that it failed."""
    fits, n = times.shape
    height, gap = 1 / fits, 0.01 * fits * (fits <= 20)
    up = (np.arange(fits)[:, None] + [gap, 1 - gap]).ravel() * height
    colours = np.zeros((2 * fits - 1, n, 4))  # every other row of cells is a clear gap
    colours[::2] = USES[np.minimum(times, 2)]
    corners = np.stack(np.meshgrid(np.arange(n + 1), up), axis=-1)
    ax.add_artist(QuadMesh(corners, antialiased=False, facecolors=colours.reshape(-1, 4)))
    fit, sample = np.nonzero(wrong)
    add_line(ax, sample + 0.5, (fit + 0.5) * height, WRONG)


def frame_strips(
    ax: Axes, names: Sequence[Any], ylabel: str, chance: float | None, dot: str, title: str = ""
) -> None:
    """`dot` says what one dot stands for."""
    ax.set_xticks(range(len(names)), [plain(name, 60) for name in names])
    ax.set(xlim=(-0.6, len(names) - 0.4), ylabel=plain(ylabel))
    entries = {dot: DOT, "mean": CURVE}
    if chance is not None:
        ax.axhline(chance, **CHANCE)
        entries["chance"] = CHANCE
    key(ax, title, entries)


def draw_strip(ax: Axes, place: int, values: Any) -> None:
    """A dot for each value, side by side so that equal ones show, and a bar at their mean."""
    across = place + np.linspace(-0.25, 0.25, len(values) + 2)[1:-1]
    add_line(ax, across, values, DOT)
    add_line(ax, [place - 0.33, place + 0.33], [np.mean(values)] * 2, CURVE)


def strips(
    table: Any,
    ylabel: str,
    chance: float | None = None,
    ax: Axes | None = None,
    dot: str = "one result",
    **settings: Any,
) -> Any:
    """Each column's values as dots, with a bar at their mean. Settings go to `Axes.set`.

    `dot` says in the key what one dot stands for.
    """
    table = as_numbers(table)
    figure, ax = panel(ax, f"Dots of {ylabel} for {', '.join(map(str, table))}, with their means.")
    frame_strips(ax, list(table), ylabel, chance, dot)
    for place, (_, values) in enumerate(table.items()):
        draw_strip(ax, place, values.to_numpy())
        ax.update_datalim([(place, values.min()), (place, values.max())])
    ax.autoscale(axis="y")
    ax.set_title(settings.pop("title", ""), pad=24)  # clear of the key
    ax.set(**settings)
    return figure


def learning_curve(curve: LearningCurve, ax: Axes | None = None, **settings: Any) -> Any:
    """Mean figures against training size, in bands that hold the middle 80% of the repeats."""
    check_kind("curve", curve, LearningCurve, "the result of learning_curve(model, X, y)")
    metric = curve.metric.replace("auc", "AUC")
    figure, ax = panel(ax, f"Training and held-out {metric} against the size of the training set.")
    entries: dict[str, Any] = {}
    for i, (name, values) in enumerate(
        {"training": curve.training, "held out": curve.held_out}.items()
    ):
        look = line_style(i)
        low, high = np.quantile(values, [0.1, 0.9], axis=1)
        ax.fill_between(curve.sizes, low, high, color=look["color"], alpha=0.15, linewidth=0)
        (entries[name],) = ax.plot(curve.sizes, values.mean(axis=1), marker=MARKERS[i], **look)
    ax.set(**{"xlabel": f"training {curve.unit}", "ylabel": metric} | settings)
    if settings.get("xscale") == "log":
        ax.set_xticks(curve.sizes, [f"{size:,}" for size in curve.sizes])
        ax.minorticks_off()
    entries["middle 80% of repeats"] = Patch(color=GREY, alpha=0.25, linewidth=0)
    legend(ax, entries, loc="lower right")
    return figure
