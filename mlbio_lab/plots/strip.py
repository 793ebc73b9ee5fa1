"""A line placed by hand, with the empty strip around it."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from ..core.arrays import Array
from .plane import Plane
from .style import BLUE, INK, PALE, add_line


def draw_strip(ax: Axes, plane: Plane, normal: Array, middle: float, width: float) -> None:
    """The line normal.x = middle, down the centre of a shaded strip. `normal` has length 1."""
    reach = np.abs([plane.low, plane.high]).sum() * np.array([normal[1], -normal[0]])
    ends, side = middle * normal + np.array([reach, -reach]), normal * width / 2
    if width:
        corners = np.vstack([ends + side, ends[::-1] - side])
        ax.add_artist(Polygon(corners, facecolor=PALE, edgecolor=INK, linestyle="--", linewidth=1))
    add_line(ax, ends[:, 0], ends[:, 1], color=INK, linewidth=1.5)


def frame_widths(ax: Axes, angles: Array, widths: Array) -> None:
    """The margin against the angle of the line."""
    ax.plot(angles, widths, color=BLUE, linewidth=2)
    top = widths.max() or 1
    ax.set(xlabel="angle of the line (degrees)", ylabel="margin", ylim=(-0.05 * top, 1.1 * top))
    ax.set_xticks([0, 45, 90, 135, 180])
