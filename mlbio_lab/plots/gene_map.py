"""A small network with its genes' names, and scores as colours on its nodes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap, SymLogNorm

from ..core.arrays import Array
from .keys import Look, key
from .network_layout import PANEL, edges_of, name_sizes
from .picture import Picture
from .style import BLUE, GREY, INK, MARKERS, ORANGE, add_line, plain, shorten

# Scores fall by a factor at each step, so the colours follow their logarithm. The palest shades
# are not white: which way a gene leans can be seen, however slightly it does.
SCALE = SymLogNorm(0.01, linscale=0.5, vmin=-1, vmax=1)
_RAMP = LinearSegmentedColormap.from_list("guilt", [BLUE, "white", ORANGE])
SHADES = ListedColormap(_RAMP(np.r_[np.linspace(0, 0.37, 7), np.linspace(0.63, 1, 7)]))
EDGE: Look = {"color": "#A8A8A8", "linewidth": 1}
NODE: Look = {"linestyle": "none", "markersize": 11, "markeredgecolor": GREY}
LABELLED: Look = NODE | {"markersize": 13, "markeredgewidth": 2.2, "markeredgecolor": INK}
SILENT: Look = NODE | {"marker": "s", "markersize": 7, "color": "white"}
LONGEST_NAME = 12


def name_boxes(genes: Iterable[Any]) -> Array:
    """The width and height of each name, as shares of the panel."""
    return name_sizes([shorten(name, LONGEST_NAME) for name in genes])


def frame_gene_map(figure: Picture, genes: Iterable[Any], W: Any, xy: Array, at: Array) -> Axes:
    """`at` holds the middle of each name."""
    figure.set_layout_engine("none")
    border = np.array([50, 30]) / PANEL
    width, height = PANEL * (1 + 2 * border) / figure.bbox.size
    ax = figure.add_axes((0, 0, width, height))
    ax.set(xlim=(-border[0], 1 + border[0]), ylim=(-border[1], 1 + border[1]))
    ax.set_axis_off()
    ax.add_artist(LineCollection(list(xy[edges_of(W)]), **EDGE))
    paper = {"facecolor": "white", "alpha": 0.6, "linewidth": 0, "pad": 0}
    for name, (x, y) in zip(genes, at):
        ax.text(x, y, plain(name, LONGEST_NAME), ha="center", va="center", size=8.5, bbox=paper)
    looks = {
        "known positive": LABELLED | {"marker": MARKERS[1], "color": ORANGE, "markersize": 10},
        "known negative": LABELLED | {"marker": MARKERS[0], "color": BLUE, "markersize": 10},
        "leans positive": NODE | {"marker": MARKERS[1], "color": SHADES(0.7)},
        "leans negative": NODE | {"marker": MARKERS[0], "color": SHADES(0.3)},
        "no verdict": SILENT,
        "interaction": EDGE,
    }
    key(ax, "", looks, columns=6)
    bar = figure.colorbar(ScalarMappable(SCALE, SHADES), figure.add_axes((0.93, 0.05, 0.015, 0.8)))
    ticks = [-1, -0.1, 0, 0.1, 1]
    bar.set_ticks(ticks, labels=[f"{t:g}".replace("-", "−") for t in ticks], fontsize=9)
    bar.minorticks_off()
    bar.ax.set_title("score", fontsize=9)
    return ax


def draw_genes(ax: Axes, xy: Array, y: Array, score: Array) -> None:
    """Scores run from -1 to 1. A gene with a score of exactly 0 has no verdict."""
    half = SHADES.N // 2
    depth = (np.abs(2 * np.asarray(SCALE(score)) - 1) * half).astype(int).clip(max=half - 1)
    shade = np.where(score > 0, half + depth, half - 1 - depth)
    leaning = (y == 0) & (score != 0)
    for s in np.unique(shade[leaning]):  # one artist for each look
        look = {"marker": MARKERS[int(s >= half)], "color": SHADES(s)}
        add_line(ax, *xy[leaning & (shade == s)].T, NODE, look)
    add_line(ax, *xy[(y == 0) & (score == 0)].T, SILENT)
    for c, colour in enumerate([BLUE, ORANGE]):
        add_line(ax, *xy[y == 2 * c - 1].T, LABELLED, marker=MARKERS[c], color=colour)
