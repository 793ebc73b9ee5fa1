"""Why a model calls a place as it does: the samples that have a say there, and their votes."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Ellipse, Rectangle

from ..core.arrays import Array
from .plane import marks
from .style import COLOURS, INK, MARKERS, STAR, add_line

LENS = 62  # its radius, in pixels


def draw_pulls(ax: Axes, place: Array, xy: Array, pulls: Array, zorder: float = 2.9) -> None:
    """A line to each sample, in the colour of the class that it pulls for, as thick as its pull."""
    thickest = np.interp(len(xy), [5, 40], [3, 0.8])
    lines = LineCollection(
        list(np.stack(np.broadcast_arrays(place, xy), axis=1)),
        colors=[COLOURS[int(pull > 0)] for pull in pulls],
        linewidths=thickest * np.abs(pulls) / (np.abs(pulls).max(initial=0) or 1),
        zorder=zorder,
    )
    ax.add_artist(lines)


def draw_neighbours(
    ax: Axes, place: Array, xy: Array, codes: Array, say: Array, radii: Array
) -> None:
    """The neighbours, each tied to the place by its say in the vote, and a ring that holds them.

    Where they are too close to tell apart, they are drawn in a lens beside the ring. There
    the ring is a circle, as it is for the model.
    """

    def ring(centre: Array, radii: Array, **look: Any) -> None:
        ax.add_artist(Ellipse(tuple(centre), *2 * radii, edgecolor=INK, **look))

    pixel = np.array(ax.viewLim.size) / ax.bbox.size  # in the axes' units
    radii = np.minimum(radii, 5000 * pixel)  # far off the panel, and dashes take time
    ring(place, radii, fill=False, linestyle="--", zorder=5)
    if 0 < (across := (radii / pixel).max()) < 0.6 * LENS and radii.all():
        way = np.where(place < ax.viewLim.get_points().mean(axis=0), 1, -1)
        centre = place + way * pixel * (LENS + across + 30) * 0.75
        add_line(ax, *np.array([place, centre]).T, color=INK, linewidth=1, zorder=5)
        xy, place = centre + (xy - place) / radii * LENS * pixel, centre
        ring(place, (LENS + 9) * pixel, facecolor="white", zorder=5.1)
        ring(place, LENS * pixel, fill=False, linestyle="--", zorder=5.2)
        add_line(ax, *place[:, None], STAR)
    draw_pulls(ax, place, xy, say * (2 * codes - 1), zorder=5.3)
    for c in (0, 1):
        look = marks(c, n=6 * len(xy), markeredgecolor=INK, markeredgewidth=0.7, zorder=5.4)
        add_line(ax, *xy[codes == c].T, look)


def draw_votes(ax: Axes, place: Array, votes: Array) -> None:
    """A card beside the place, with a mark for each member: for the positive class if above 0.

    A mark's area is the size of its vote.
    """
    votes = votes[np.argsort(votes <= 0, kind="stable")]
    across = min(len(votes), 5 if len(votes) <= 25 else 10 if len(votes) <= 100 else 20)
    row, column = np.divmod(np.arange(len(votes)), across)
    pitch = min(16, 190 / across)
    size = np.array([across + 1, row[-1] + 2]) * pitch / ax.bbox.size
    here = (place - ax.viewLim.min) / ax.viewLim.size
    corner = np.where(here < 0.5, here + 0.03, here - 0.03 - size).clip(0, 1 - size)
    card = Rectangle(tuple(corner), *size, transform=ax.transAxes, fc="white", ec=INK, zorder=6)
    ax.add_artist(card)
    at = corner + np.c_[column + 1, row[-1] + 1 - row] * pitch / ax.bbox.size
    area = (0.5 * pitch) ** 2 * np.abs(votes) / (np.abs(votes).max() or 1)
    for c, chosen in enumerate([votes <= 0, votes > 0]):
        look: dict[str, Any] = {"color": COLOURS[c], "marker": MARKERS[c], "linewidths": 0}
        x, y = at[chosen].T
        ax.scatter(x, y, s=area[chosen], transform=ax.transAxes, zorder=6.5, **look)
