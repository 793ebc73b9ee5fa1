"""Naive Bayes in pictures: each feature's distribution by class, and the odds that it adds."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from ..core.arrays import Array
from .style import COLOURS, DASHES, GOLD, GREY, INK, MARKERS, add_line, plain

REACH = 3  # the bars' axis runs to odds of 10^REACH either way
MOST_NAMES = 18
CLASS_LOOKS: list[dict[str, Any]] = [
    {"color": COLOURS[c], "marker": MARKERS[c], "linestyle": DASHES[c]} for c in (0, 1)
]


def frame_evidence(ax: Axes, names: Sequence[str], classes: Sequence[Any]) -> None:
    """A row for the prior, for each feature and for the posterior."""
    rows = ["prior", *names, "posterior"]
    every = -(-len(rows) // MOST_NAMES)
    named = [0, *range(every, len(rows) - every, every), len(rows) - 1]
    ax.set_yticks(named, [plain(rows[i], 26) for i in named], fontsize=9)
    ax.set_xticks(range(-3, 4), ["1/1000", "1/100", "1/10", "1", "10", "100", "1000"], fontsize=9)
    ax.set(xlim=(-REACH - 0.2, REACH + 0.2), ylim=(len(rows) - 0.4, -0.6))
    left, right = (plain(name, 24) for name in classes)
    ax.set_xlabel(f"← favours {left}        ratio        favours {right} →")
    ax.axvline(0, color=GREY, linewidth=1)


def draw_evidence(ax: Axes, log_ratios: Array) -> None:
    """An arrow ends a bar that runs off the scale, and a cross one that a zero makes endless."""
    x = np.nan_to_num(log_ratios / np.log(10)).clip(-REACH, REACH)
    rows = np.arange(len(x))
    corners = np.stack([np.outer(x, [0, 1, 1, 0]), rows[:, None] + [-0.35, -0.35, 0.35, 0.35]], -1)
    colours = [*(COLOURS[int(length > 0)] for length in x[:-1]), INK]
    ax.add_artist(PolyCollection(corners, facecolors=colours, linewidths=0))  # type: ignore[arg-type]
    endless = np.isinf(log_ratios)
    for marker, at in (("X", endless), ("<", x == -REACH), (">", x == REACH)):
        if (at := at if marker == "X" else at & ~endless).any():
            look = {"linestyle": "none", "markersize": 8, "markeredgewidth": 0, "color": INK}
            add_line(ax, x[at] * (1 + 0.1 / REACH), rows[at], look, marker=marker)


def frame_factor(ax: Axes, name: str, values: Array, is_number: bool) -> None:
    ax.set_title(plain(name, 26), fontsize=10)
    ax.tick_params(labelsize=9)
    if is_number:
        ax.set(xlim=(values[0], values[-1]), ylim=(-0.05, 1.1), yticks=[])
        ax.locator_params(axis="x", nbins=3)
        return
    words = [plain(str(value)[:12]) for value in values]
    tilted: dict[str, Any] = (
        {"rotation": 40, "ha": "right", "size": 8} if len("".join(words)) > 22 else {}
    )
    ax.set_xticks(range(len(values)), words, **tilted)
    ax.set(xlim=(-0.5, len(values) - 0.5), ylim=(-0.08, 1.1), yticks=[0, 0.5, 1])


def draw_factor(ax: Axes, values: Array, factors: Array, chosen: Any, is_number: bool) -> None:
    """factors[i, c] is P(values[i] | class c), and a gold band marks the record's value."""
    if chosen is not None:
        at = chosen if is_number else list(values).index(chosen)
        width = np.ptp(values) / 30 if is_number else 0.8
        ax.add_artist(Rectangle((at - width / 2, -1), width, 3, facecolor=GOLD, alpha=0.3))
    for c, look in enumerate(CLASS_LOOKS):
        if is_number:
            add_line(ax, values, factors[:, c] / (factors.max() or 1), look, marker="", linewidth=2)
            continue
        x = np.arange(len(values)) + 0.24 * (c - 0.5)
        stems = np.outer(factors[:, c], [np.nan, 0, 1]).ravel()
        add_line(ax, x.repeat(3), stems, look, linestyle="-", linewidth=2, markevery=(2, 3))


def frame_record(
    figure: Any, names: list[str], values: list[Array], is_number: list[bool], classes: list[Any]
) -> list[Axes]:
    """A panel for each feature and, below them, one for the evidence."""
    widths = [2.5 if number else min(len(v), 5) for v, number in zip(values, is_number)]
    grid = figure.add_gridspec(2, len(names), width_ratios=widths)
    axes = [
        figure.add_subplot(place)
        for place in [*(grid[0, j] for j in range(len(names))), grid[1, :]]
    ]
    for ax in axes:
        ax.spines[["top", "right"]].set_visible(False)
    for panel in zip(axes, names, values, is_number):
        frame_factor(*panel)
    axes[0].set_ylabel("P(value | class)", fontsize=9)
    frame_evidence(axes[-1], names, classes)
    handles = [Line2D([], [], **look) for look in CLASS_LOOKS]
    labels = [plain(name, 24) for name in classes]
    figure.legend(
        handles, labels, title="class", loc="outside right upper", frameon=False, fontsize=9
    )
    return axes
