"""An SVM's margins, support vectors and slack."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..core.arrays import Array
from .landscape import draw_level
from .style import GREEN, INK, add_line

RING: dict[str, Any] = {
    "linestyle": "none",
    "marker": "o",
    "markersize": 9,
    "markerfacecolor": "none",
    "markeredgecolor": INK,
    "markeredgewidth": 0.8,
}
MARGIN: dict[str, Any] = {"color": INK, "linestyle": (0, (4, 2)), "linewidth": 0.9, "zorder": 2.6}
SLACK: dict[str, Any] = {"color": GREEN, "linewidth": 2, "solid_capstyle": "butt", "zorder": 2.8}


def margin_key(slack: bool) -> dict[str, Any]:
    # A ring round a dot, since a bare ring is the key to a held-out sample.
    ringed = Line2D([], [], **RING), Line2D([], [], linestyle="none", marker=".", color=INK)
    key = {"margin's edge": Line2D([], [], **MARGIN), "support vector": ringed}
    return key | ({"slack": Line2D([], [], **SLACK)} if slack else {})


def draw_margins(ax: Axes, f: Array) -> None:
    """Dashes where f, on a lattice over the panel, is -1 and +1."""
    for level in (-1, 1):
        draw_level(ax, f[::2, ::2], level, **MARGIN)


def draw_support(ax: Axes, xy: Array) -> None:
    size = {"markersize": np.interp(len(xy), [10, 80, 1000], [12, 7.5, 3])}
    weight = {"markeredgewidth": np.interp(len(xy), [10, 80, 1000], [1.1, 0.5, 0.25])}
    add_line(ax, *xy.T, RING, size, weight, zorder=4)


def draw_slack(ax: Axes, xy: Array, shift: Array) -> None:
    """A line from each point to where it would need no slack."""
    path = np.stack([xy, xy + shift, np.full_like(xy, np.nan)], axis=1).reshape(-1, 2)
    add_line(ax, *path.T, SLACK, linewidth=np.interp(len(xy), [15, 100], [2, 0.6]))
