"""The arithmetic of a vote."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from ..core.arrays import Array
from .picture import legend
from .style import BLUE, GREY, INK, ORANGE, PALE, add_line

INDEPENDENT = {"color": GREY, "linestyle": "--", "linewidth": 2}
CORRELATED = {"color": BLUE, "linewidth": 2}
BARS = {"← majority wrong": ORANGE, "even": PALE, "majority right →": BLUE}


def frame_voting(left: Axes, right: Axes, most: int) -> None:
    left.set(xlim=(-0.06, 1.06), ylim=(0, 1.05), yticks=[], xticks=[0, 0.25, 0.5, 0.75, 1])
    left.set(xlabel="share of the voters who are right", ylabel="relative frequency")
    left.axvline(0.5, color=INK, linestyle=":", linewidth=1)
    sides = {name: Patch(color=colour) for name, colour in BARS.items() if name != "even"}
    legend(left, sides, above=True, handlelength=0.8)
    right.set(xlim=(-2, most + 2), ylim=(-0.02, 1.03))
    right.set(xlabel="voters", ylabel="accuracy of the majority")
    looks: dict[str, Any] = {"independent": INDEPENDENT, "at this correlation": CORRELATED}
    legend(right, {name: Line2D([], [], **look) for name, look in looks.items()}, above=True)


def draw_right_votes(ax: Axes, chance: Array) -> None:
    """A bar for each number of right votes, from none to all."""
    n = len(chance) - 1
    k, half = np.arange(n + 1), min((0.42 if n < 30 else 0.5) / n, 0.05)
    x = k[:, None] / n + np.array([-half, -half, half, half])
    y = np.outer(chance / chance.max(), [0, 1, 1, 0])
    colours = [list(BARS.values())[side] for side in np.sign(2 * k - n) + 1]
    ax.add_artist(PolyCollection(list(np.dstack([x, y])), facecolors=colours, linewidths=0))


def draw_majority(ax: Axes, voters: Array, independent: Array, correlated: Array) -> None:
    add_line(ax, voters, independent, INDEPENDENT)
    add_line(ax, voters, correlated, CORRELATED)
