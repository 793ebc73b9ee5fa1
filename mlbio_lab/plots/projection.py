"""A line through the samples, and the classes' shadows on it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon

from ..core.arrays import Array
from .style import COLOURS, GOLD, GREY, INK, STAR, add_line

REACH = 4  # the histograms cover this many z-scores on each side
EDGES = np.linspace(-REACH, REACH, 33)
TALLEST = 0.4  # a bar's share of its class; a taller one is cut off
THREAD: dict[str, Any] = {"color": GREY, "linewidth": 0.5, "zorder": 2}
LINE: dict[str, Any] = {"color": GOLD, "linewidth": 2.5, "zorder": 4}
HANDLE: dict[str, Any] = {"marker": "o", "markerfacecolor": GOLD, "markeredgecolor": INK}


def projection_key() -> dict[str, Any]:
    line, thread = Line2D([], [], **LINE, **HANDLE), Line2D([], [], **THREAD)
    return {"the line, and its handle": line, "drop to the line": thread}


def draw_projection_line(ax: Axes, xy: Array, feet: Array, ends: Array, handle: Array) -> None:
    """The line with its handle, and a thread from some of the points to their feet on it."""
    some = slice(None, None, 1 + len(xy) // 50)
    threads = np.stack([xy, feet, np.full_like(xy, np.nan)], axis=1)[some].reshape(-1, 2)
    add_line(ax, *threads.T, THREAD)
    add_line(ax, *ends.T, LINE)
    add_line(ax, handle[:1], handle[1:], HANDLE, markersize=11, zorder=6)


def draw_drop(plane: Axes, shadows: Axes, xy: Array, foot: Array, z: float) -> None:
    """One place's way to the line, and its position among the histograms."""
    add_line(plane, *np.array([xy, foot]).T, color=INK, linewidth=1.5, linestyle=":", zorder=5)
    add_line(shadows, [np.clip(z, -REACH, REACH)], [0], STAR)


def frame_shadows(ax: Axes) -> None:
    ax.set(xlim=(-REACH, REACH), ylim=(-TALLEST, TALLEST), yticks=[-0.3, 0, 0.3])
    ax.set(xlabel="position on the line", ylabel="share of class")
    ax.yaxis.set_major_formatter(lambda share, _: f"{abs(share):.0%}")
    ax.set_title("projected: ▲ up, ● down", fontsize=10)
    ax.axhline(0, color=INK, linewidth=0.8)


def draw_shadows(ax: Axes, z: Array, codes: Array, cut: float | None) -> None:
    """Histograms of the positions z, positives upwards, with the threshold if there is one."""
    for c in (0, 1):
        counts = np.histogram(z[codes == c].clip(-REACH, REACH), EDGES)[0]
        heights = np.pad(np.repeat(np.minimum(counts / counts.sum(), TALLEST) * (2 * c - 1), 2), 1)
        ax.add_artist(Polygon(np.c_[np.repeat(EDGES, 2), heights], color=COLOURS[c], linewidth=0))
    if cut is not None:
        add_line(ax, [cut, cut], [-TALLEST, TALLEST], color=INK, linewidth=1.5)
