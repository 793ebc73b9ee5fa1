"""A small network with its genes' names, and scores as colours on its nodes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, SymLogNorm
from matplotlib.lines import Line2D

from ..core.arrays import Array
from .picture import Picture, legend
from .style import BLUE, GREY, INK, MARKERS, ORANGE, add_line, plain

# Scores fall by a factor at each step, so the colours follow their logarithm.
SCALE = SymLogNorm(0.01, linscale=0.5, vmin=-1, vmax=1)
SHADES = LinearSegmentedColormap.from_list("guilt", [BLUE, "white", ORANGE], 15)
NODE: dict[str, Any] = {"linestyle": "none", "markersize": 11, "markeredgecolor": INK}
LABELLED: dict[str, Any] = NODE | {"markersize": 11, "markeredgewidth": 3}
SILENT: dict[str, Any] = NODE | {"marker": "s", "markersize": 7, "markeredgecolor": GREY}


def frame_gene_map(figure: Picture, genes: Iterable[Any], W: Any, xy: Array) -> Axes:
    figure.set_layout_engine("none")
    ax = figure.add_axes((0, 0, 0.87, 0.92), xlim=(-0.06, 1.06), ylim=(-0.11, 1.06))
    ax.set_axis_off()
    edges = np.column_stack(W.nonzero())
    segments = list(xy[edges[edges[:, 0] < edges[:, 1]]])
    ax.add_artist(LineCollection(segments, colors="#B4B4B4", linewidths=1))
    paper = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 0.3}
    for name, (x, y) in zip(genes, xy):
        ax.text(x, y - 0.046, plain(name), ha="center", va="top", fontsize=8.5, bbox=paper)
    looks: dict[str, Any] = {
        "labelled": LABELLED | {"marker": MARKERS[1], "color": "white", "markersize": 10},
        "leans positive": NODE | {"marker": MARKERS[1], "color": SHADES(0.8)},
        "leans negative": NODE | {"marker": MARKERS[0], "color": SHADES(0.2)},
        "no verdict": SILENT | {"color": "white"},
    }
    legend(ax, {name: Line2D([], [], **look) for name, look in looks.items()}, above=True)
    key = figure.colorbar(ScalarMappable(SCALE, SHADES), figure.add_axes((0.885, 0.05, 0.02, 0.8)))
    ticks = [-1, -0.1, 0, 0.1, 1]
    key.set_ticks(ticks, labels=[f"{t:g}".replace("-", "−") for t in ticks], fontsize=9)
    key.minorticks_off()
    key.ax.set_title("score", fontsize=9)
    return ax


def draw_genes(ax: Axes, xy: Array, y: Array, score: Array) -> None:
    """Scores run from -1 to 1. A gene with a score of exactly 0 has no verdict."""
    shade = (np.asarray(SCALE(score)) * SHADES.N).astype(int).clip(0, SHADES.N - 1)
    side = np.sign(np.where(y == 0, score, y)).astype(int)
    for s, sign in sorted(set(zip(shade[y == 0], side[y == 0]))):  # one artist for each look
        look = NODE | {"marker": MARKERS[int(sign > 0)]} if sign else SILENT
        add_line(ax, *xy[(y == 0) & (shade == s) & (side == sign)].T, look, color=SHADES(s))
    for c, colour in enumerate([BLUE, ORANGE]):
        add_line(ax, *xy[y == 2 * c - 1].T, LABELLED, marker=MARKERS[c], color=colour)
