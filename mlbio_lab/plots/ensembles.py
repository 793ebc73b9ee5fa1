"""Boosting's sample weights."""

from matplotlib.axes import Axes
from matplotlib.collections import CircleCollection

from ..core.arrays import Array
from .style import COLOURS, INK


def draw_weights(ax: Axes, xy: Array, codes: Array, weights: Array) -> None:
    """A disc of area proportional to weight, on each sample that has more than its equal share."""
    heavy = weights * len(weights) > 1
    discs = CircleCollection(
        5000 * weights[heavy],
        offsets=xy[heavy],
        offset_transform=ax.transData,
        facecolors=[COLOURS[c] + "55" for c in codes[heavy]],
        edgecolors=INK,
        linewidths=0.5,
        zorder=2.8,
    )
    ax.add_artist(discs)
