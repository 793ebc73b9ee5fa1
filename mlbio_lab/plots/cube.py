"""Three views of random points in a cube: a neighbourhood, the distances, and kNN's scores."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Polygon, Rectangle

from ..core.arrays import Array
from .keys import CHANCE, WRONG, Look, key
from .plane import marks
from .style import GOLD, INK, SKY, add_line

BINS, WIDEST = 120, 3  # of the histogram, in multiples of the mean distance
OUTSIDE: Look = {"ls": "none", "mew": 0, "marker": "o", "markersize": 3.5, "color": "#AAAAAA"}
INSIDE: Look = OUTSIDE | {"markersize": 5, "color": INK}
BOX: Look = {"facecolor": (GOLD, 0.25), "edgecolor": INK, "linewidth": 1.5, "clip_on": False}
NEAREST: Look = {"color": INK, "linewidth": 1.5}
FARTHEST: Look = NEAREST | {"linestyle": "--"}


def frame_cube(axes: list[Axes], X: Array) -> None:
    box, spread, votes = axes
    add_line(box, *X[:, :2].T, OUTSIDE)
    box.set(xlim=(0, 1), ylim=(0, 1), xlabel="feature 1", ylabel="feature 2")
    entries = {"inside on every feature": INSIDE, "outside on some": OUTSIDE, "box": Patch(**BOX)}
    key(box, "A neighbourhood", entries, columns=2)
    spread.set(xlim=(0, WIDEST), ylim=(0, 1.05), xticks=[0, 1, 2, 3], yticks=[])
    spread.set(xlabel="distance / mean distance", ylabel="pairs of points")
    entries = {"to the nearest": NEAREST, "to the farthest": FARTHEST, "all": Patch(color=SKY)}
    key(spread, "The distances", entries, columns=2)
    votes.set(xlim=(0, 1), ylim=(-0.05, 1.05), xlabel="feature 1", ylabel="neighbours in class B")
    votes.axhline(0.5, **CHANCE)
    entries = {"class A": marks(0), "class B": marks(1), "called wrongly": WRONG, "half": CHANCE}
    key(votes, "kNN on new points", entries, columns=2)
    for ax in (box, votes):
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    votes.yaxis.set_major_formatter("{x:.0%}")


def draw_box(ax: Axes, X: Array, edge: float, dimensions: int) -> None:
    """A box in the corner of the cube, and the points that are inside it on every feature."""
    ax.add_artist(Rectangle((0, 0), edge, edge if dimensions > 1 else 1, **BOX))
    add_line(ax, *X[X[:, :dimensions].max(axis=1) <= edge, :2].T, INSIDE)


def draw_distances(ax: Axes, distances: Array) -> None:
    """A histogram, as tall as the panel whatever its width. There is a row for each new point."""
    relative = distances / distances.mean()
    counts = np.bincount((relative.ravel() * (BINS / WIDEST)).astype(int), minlength=BINS)[:BINS]
    x = np.repeat(np.linspace(0, WIDEST, BINS + 1), 2)
    outline = np.c_[x, np.r_[0, np.repeat(counts / counts.max(), 2), 0]]
    ax.add_artist(Polygon(outline, facecolor=SKY, linewidth=0))
    for ends, look in ((relative.min(axis=1), NEAREST), (relative.max(axis=1), FARTHEST)):
        add_line(ax, [ends.mean()] * 2, [0, 1.05], look, zorder=3, clip_on=False)


def draw_votes(ax: Axes, x: Array, score: Array, y: Array) -> None:
    for c in (0, 1):
        add_line(ax, x[y == c], score[y == c], marks(c, n=len(y)))
    wrong = (score > 0.5) != y
    add_line(ax, x[wrong], score[wrong], WRONG, markeredgewidth=0.8, zorder=4)
