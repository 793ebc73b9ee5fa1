"""Naive Bayes in pictures: each feature's distribution by class, and the odds that it adds."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import MaxNLocator

from ..core.arrays import Array
from .keys import key
from .style import COLOURS, DASHES, GOLD, GREY, INK, MARKERS, add_line, plain

REACH = 3  # the bars' axis runs to odds of 10^REACH either way
MOST_NAMES = 18
RECORD: dict[str, Any] = {"facecolor": (GOLD, 0.3)}
END: dict[str, Any] = {"linestyle": "none", "markersize": 8, "markeredgewidth": 0, "color": INK}
CLASS_LOOKS: list[dict[str, Any]] = [
    {"color": COLOURS[c], "marker": MARKERS[c], "linestyle": DASHES[c]} for c in (0, 1)
]


def frame_evidence(ax: Axes, names: Sequence[str], classes: Sequence[Any]) -> None:
    """A row for the prior, for each feature and for the posterior."""
    rows = ["prior", *names, "posterior"]
    every = -(-len(rows) // MOST_NAMES)
    named = [0, *range(every, len(rows) - every, every), len(rows) - 1]
    ax.set_yticks(named, [plain(rows[i], 26) for i in named], fontsize=9)
    ax.set_xticks(range(-3, 4), ["1/1,000", "1/100", "1/10", "1", "10", "100", "1,000"], fontsize=9)
    ax.set(xlim=(-REACH - 0.2, REACH + 0.2), ylim=(len(rows) - 0.4, -0.6))
    left, right = (plain(name, 24) for name in classes)
    ax.set_xlabel(f"← favours {left}        ratio        favours {right} →")
    ax.axvline(0, color=GREY, linewidth=1)
    entries = {
        "their product": Patch(color=INK),
        "off the scale": END | {"marker": ">"},
        "a factor of 0": END | {"marker": "X"},
    }
    key(ax, "", entries)


def draw_evidence(ax: Axes, log_ratios: Array) -> None:
    """An arrow ends a bar that runs off the scale, and a cross one that a zero makes endless."""
    x = np.nan_to_num(log_ratios / np.log(10)).clip(-REACH, REACH)
    rows = np.arange(len(x))
    corners = np.stack([np.outer(x, [0, 1, 1, 0]), rows[:, None] + [-0.35, -0.35, 0.35, 0.35]], -1)
    colours = [*(COLOURS[int(length > 0)] for length in x[:-1]), INK]
    ax.add_artist(PolyCollection(corners, facecolors=colours, linewidths=0))
    endless = np.isinf(log_ratios)
    for marker, at in (("X", endless), ("<", x == -REACH), (">", x == REACH)):
        if (at := at if marker == "X" else at & ~endless).any():
            add_line(ax, x[at] * (1 + 0.1 / REACH), rows[at], END, marker=marker)


def frame_factor(ax: Axes, name: str, values: Array, is_number: bool, peak: float | None) -> None:
    """`peak` is the top of a bell curve. Without one, the factors are probabilities."""
    ax.set_xlabel(plain(name, 22), fontsize=9)
    ax.tick_params(labelsize=9)
    top = peak or 1
    ax.set_ylim(-0.06 * top, 1.1 * top)
    ax.set_ylabel("density" if peak else "probability", fontsize=9)
    ax.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5]))
    ax.yaxis.set_major_formatter("{x:g}")
    if is_number:
        ax.set_xlim(values[0], values[-1])
        ax.locator_params(axis="x", nbins=4)
        return
    words = [plain(str(value)[:12]) for value in values]
    tilted: dict[str, Any] = (
        {"rotation": 40, "ha": "right", "size": 8} if len("".join(words)) > 32 else {}
    )
    ax.set_xticks(range(len(values)), words, **tilted)
    ax.set_xlim(-0.5, len(values) - 0.5)


def draw_factor(ax: Axes, values: Array, factors: Array, chosen: Any, is_number: bool) -> None:
    """factors[i, c] is P(values[i] | class c), and a gold band marks the record's value."""
    if chosen is not None:
        at = chosen if is_number else list(values).index(chosen)
        width = np.ptp(values) / 30 if is_number else 0.8
        bottom, top = ax.get_ylim()
        ax.add_artist(Rectangle((at - width / 2, bottom), width, top - bottom, **RECORD))
    for c, look in enumerate(CLASS_LOOKS):
        if is_number:
            add_line(ax, values, factors[:, c], look, marker="", linewidth=2)
            continue
        x = np.arange(len(values)) + 0.24 * (c - 0.5)
        stems = np.outer(factors[:, c], [np.nan, 0, 1]).ravel()
        add_line(ax, x.repeat(3), stems, look, linestyle="-", linewidth=2, markevery=(2, 3))


def panels_for_record(figure: Any, n: int, classes: list[Any]) -> list[Axes]:
    """A panel for each of n features and, below them, one for the evidence."""
    grid = figure.add_gridspec(3, n, height_ratios=[0.01, 1, 1.1])
    places = [*(grid[1, j] for j in range(n)), grid[2, :]]
    axes = [figure.add_subplot(place) for place in places]
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
    heading = figure.add_subplot(grid[0, :])  # a key on a narrow panel would push the others apart
    heading.set_axis_off()
    entries: dict[str, Any] = {f"class: {name}": look for name, look in zip(classes, CLASS_LOOKS)}
    key(heading, "", entries | {"this record": Patch(**RECORD)}, most=30)
    return axes
