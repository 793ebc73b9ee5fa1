"""An SVM's margins, support vectors and slack."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..core.arrays import Array
from .plane import Plane, draw_contour
from .style import INK, add_line

RING: dict[str, Any] = {
    "linestyle": "none",
    "marker": "o",
    "markersize": 8,
    "markerfacecolor": "none",
    "markeredgecolor": INK,
    "markeredgewidth": 0.8,
}


def support_key() -> tuple[Line2D, Line2D]:
    """A ring round a dot, since a bare ring is the key to a held-out sample."""
    return Line2D([], [], **RING), Line2D([], [], linestyle="none", marker=".", color=INK)


def draw_margins(ax: Axes, plane: Plane, f: Array, support_vectors: Array) -> None:
    """Dashes where f on the grid is -1 and +1, and a ring round each support vector."""
    for level in (-1, 1):
        draw_contour(ax, plane, f, level, linestyle="--", linewidth=1)
    n = len(support_vectors)
    size = {"markersize": np.interp(n, [10, 80, 1000], [10, 6, 3])}
    weight = {"markeredgewidth": np.interp(n, [10, 80, 1000], [1.0, 0.5, 0.25])}
    add_line(ax, support_vectors[:, 0], support_vectors[:, 1], RING, size, weight, zorder=4)


def draw_slack(ax: Axes, xy: Array, shift: Array) -> None:
    """A thin line from each point to where it would need no slack."""
    path = np.stack([xy, xy + shift, np.full_like(xy, np.nan)], axis=1).reshape(-1, 2)
    add_line(ax, path[:, 0], path[:, 1], color=INK, linewidth=0.7, alpha=0.6, zorder=2.5)
