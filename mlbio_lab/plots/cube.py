"""Three views of random points in a cube: a neighbourhood, the distances, and kNN's scores."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ..core.arrays import Array
from .style import BLUE, COLOURS, GOLD, GREY, INK, MARKERS, add_line

BINS, WIDEST = 120, 3  # of the histogram, in multiples of the mean distance
DOTS = {"linestyle": "none", "markeredgewidth": 0}


def frame_cube(axes: list[Axes], X: Array) -> None:
    box, spread, votes = axes
    add_line(box, *X[:, :2].T, DOTS, marker="o", markersize=2.5, color="#AAAAAA")
    box.set(xlim=(0, 1), ylim=(0, 1), xlabel="feature 1", ylabel="feature 2")
    spread.set(xlim=(0, WIDEST), ylim=(0, 1.05), xlabel="distance / mean", ylabel="pairs of points")
    spread.set(xticks=[0, 1, 2, 3], yticks=[])
    votes.set(xlim=(0, 1), ylim=(-0.05, 1.05), xlabel="feature 1", ylabel="score")
    votes.axhline(0.5, color=GREY, linestyle=":", linewidth=1)
    for ax in (box, votes):
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    for ax, title in zip(axes, ["the neighbourhood", "the distances", "held-out points"]):
        ax.set_title(title, fontsize=10)
        ax.set_box_aspect(1)


def draw_box(ax: Axes, X: Array, edge: float, dimensions: int) -> None:
    """A box in the corner of the cube, and the points that are inside it on every feature."""
    outline = Rectangle((0, 0), edge, edge if dimensions > 1 else 1, linewidth=1.5, clip_on=False)
    ax.add_artist(outline).set(facecolor=(GOLD, 0.25), edgecolor=INK)
    inside = X[:, :dimensions].max(axis=1) <= edge
    add_line(ax, *X[inside, :2].T, DOTS, marker="o", markersize=4, color=INK)


def draw_distances(ax: Axes, distances: Array) -> None:
    """A histogram, as tall as the panel whatever its width."""
    bins = (distances.ravel() * (BINS / WIDEST / distances.mean())).astype(int)
    counts = np.bincount(bins, minlength=BINS)[:BINS]
    x = np.repeat(np.linspace(0, WIDEST, BINS + 1), 2)
    add_line(ax, x, np.r_[0, np.repeat(counts / counts.max(), 2), 0], color=BLUE, linewidth=2)


def draw_votes(ax: Axes, x: Array, score: Array, y: Array) -> None:
    for c in (0, 1):
        look = {"marker": MARKERS[c], "markersize": 4.5, "color": COLOURS[c]}
        add_line(ax, x[y == c], score[y == c], DOTS, look)
