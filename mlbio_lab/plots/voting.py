"""The arithmetic of a vote."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch
from matplotlib.text import Text

from ..core.arrays import Array
from .keys import HERE, key
from .style import BLUE, INK, ORANGE, PALE, add_line

INDEPENDENT = {"color": INK, "linestyle": "--", "linewidth": 1.5}
CORRELATED = {"color": BLUE, "linewidth": 3.5}
BARS = {"majority wrong": ORANGE, "even": PALE, "majority right": BLUE}


def frame_voting(left: Axes, right: Axes, most: int) -> None:
    left.set(xlim=(-0.06, 1.06), ylim=(0, 1.15), yticks=[], xticks=[0, 0.25, 0.5, 0.75, 1])
    left.set(xlabel="share of the voters who are right", ylabel="how often")
    left.xaxis.set_major_formatter("{x:.0%}")
    sides: dict[str, Any] = {name: Patch(color=colour) for name, colour in BARS.items()}
    del sides["even"]
    sides["half"] = left.axvline(0.5, color=INK, linestyle=":", linewidth=1)
    key(left, "One vote, held over and over", sides)
    right.set(xlim=(-2, most + 2), ylim=(-0.02, 1.03))
    right.set(xlabel="voters", ylabel="accuracy of the majority")
    curves = {"independent": INDEPENDENT, "at this correlation": CORRELATED, "this vote": HERE}
    key(right, "What more voters bring", curves)


def draw_shares(ax: Axes, majority: float) -> None:
    """What the bars on each side of a half add up to."""
    for x, share, colour in ((0.22, 1 - majority, ORANGE), (0.78, majority, BLUE)):
        words = f"{abs(share):.1%} of the time"
        ax.add_artist(Text(x, 1.08, words, color=colour, ha="center", va="center", weight="bold"))


def draw_right_votes(ax: Axes, chance: Array) -> None:
    """A bar for each number of right votes, from none to all."""
    n = len(chance) - 1
    k, half = np.arange(n + 1), min((0.42 if n < 30 else 0.5) / n, 0.05)
    x = k[:, None] / n + np.array([-half, -half, half, half])
    y = np.outer(chance / chance.max(), [0, 1, 1, 0])
    colours = [list(BARS.values())[side] for side in np.sign(2 * k - n) + 1]
    ax.add_artist(PolyCollection(list(np.dstack([x, y])), facecolors=colours, linewidths=0))


def draw_majority(ax: Axes, voters: Array, independent: Array, correlated: Array) -> None:
    add_line(ax, voters, correlated, CORRELATED)
    add_line(ax, voters, independent, INDEPENDENT)
