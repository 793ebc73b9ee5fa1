"""A line through the samples, and the classes' shadows on it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon, Rectangle

from ..core.arrays import Array
from .style import COLOURS, GOLD, GREY, INK, add_line

REACH = 4  # the histograms cover this many z-scores on each side
EDGES = np.linspace(-REACH, REACH, 33)
TALLEST = 0.4  # a bar's share of its class; a taller one is cut off
KEY_HEIGHT = 0.07  # as a share of the picture's


def draw_projection_line(ax: Axes, xy: Array, feet: Array, ends: Array, handle: Array) -> None:
    """The line with its handle, and a thread from some of the points to their feet on it."""
    some = slice(None, None, 1 + len(xy) // 40)
    threads = np.stack([xy, feet, np.full_like(xy, np.nan)], axis=1)[some].reshape(-1, 2)
    add_line(ax, threads[:, 0], threads[:, 1], color=GREY, linewidth=0.4, zorder=2)
    add_line(ax, ends[:, 0], ends[:, 1], color=GOLD, linewidth=2.5, zorder=4)
    look = {"markerfacecolor": GOLD, "markeredgecolor": INK, "markersize": 11, "zorder": 6}
    add_line(ax, handle[:1], handle[1:], look, marker="o")


def frame_shadows(ax: Axes) -> None:
    ax.set(xlim=(-REACH, REACH), ylim=(-TALLEST, TALLEST), yticks=[-0.3, 0, 0.3])
    ax.set(xlabel="position on the line", ylabel="share of class")
    ax.yaxis.set_major_formatter(lambda share, _: f"{abs(share):.0%}")
    ax.set_title("projected: ▲ up, ● down", fontsize=10)
    ax.axhline(0, color=INK, linewidth=0.8)


def frame_key(ax: Axes, looks: dict[str, Any]) -> None:
    """A key to the boundaries along the foot of the picture, where it hides no samples."""
    lines = [Line2D([], [], **look) for look in looks.values()]
    place: dict[str, Any] = {"loc": "outside lower left", "ncols": len(looks), "borderpad": 0}
    key = ax.figure.legend(lines, list(looks), frameon=False, fontsize=9, handlelength=3.4, **place)
    key.set_zorder(-1)  # beneath the panels, so that `cover_key` works on paper too


def cover_key(ax: Axes) -> None:
    """Blank the key out: to take it away would mean laying out the whole picture again."""
    strip = Rectangle((0, 0), 1, KEY_HEIGHT, transform=ax.figure.transFigure, clip_on=False)
    ax.add_artist(strip).set(facecolor="white", linewidth=0, in_layout=False)


def draw_shadows(ax: Axes, z: Array, codes: Array, cut: float | None) -> None:
    """Histograms of the positions z, positives upwards, with the threshold if there is one."""
    for c in (0, 1):
        counts = np.histogram(z[codes == c].clip(-REACH, REACH), EDGES)[0]
        heights = np.pad(np.repeat(np.minimum(counts / counts.sum(), TALLEST) * (2 * c - 1), 2), 1)
        ax.add_artist(Polygon(np.c_[np.repeat(EDGES, 2), heights], color=COLOURS[c], linewidth=0))
    if cut is not None:
        add_line(ax, [cut, cut], [-TALLEST, TALLEST], color=INK, linewidth=1.5)
