"""A line placed by hand, with the empty strip around it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Polygon

from ..core.arrays import Array
from .keys import key
from .plane import marks
from .style import BLUE, INK, PALE, add_line, plain

EDGE: dict[str, Any] = {"edgecolor": INK, "linestyle": "--", "linewidth": 1}
LINE: dict[str, Any] = {"color": INK, "linewidth": 2}
WIDTHS: dict[str, Any] = {"color": BLUE, "linewidth": 2}
TOUCHING: dict[str, Any] = {"ls": "none", "marker": "o", "ms": 14, "mfc": "none", "mec": INK}


def frame_strip(ax: Axes, names: Sequence[str], classes: Sequence[Any], Z: Array) -> None:
    """Both axes have one scale, so that angles and widths are seen as they are."""
    ax.update_datalim(Z)
    ax.margins(0.08)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set(xlabel=f"{plain(names[0], 34)} (z-score)", ylabel=f"{plain(names[1], 24)} (z-score)")
    entries: dict[Any, Any] = {name: marks(c) for c, name in enumerate(classes)}
    entries |= {"the line": LINE, "its empty strip": Patch(facecolor=PALE, **EDGE)}
    key(ax, "", entries | {"touches the strip": TOUCHING | {"ms": 10}}, columns=3, most=20)


def draw_strip(ax: Axes, Z: Array, normal: Array, middle: float, width: float) -> None:
    """The line normal.z = middle, down the centre of a shaded strip. `normal` has length 1."""
    reach = np.abs([ax.get_xlim(), ax.get_ylim()]).sum() * np.array([normal[1], -normal[0]])
    ends, side = middle * normal + np.array([reach, -reach]), normal * width / 2
    if width:
        corners = np.vstack([ends + side, ends[::-1] - side])
        ax.add_artist(Polygon(corners, facecolor=PALE, **EDGE))
        add_line(ax, *Z[np.isclose(np.abs(Z @ normal - middle), width / 2)].T, TOUCHING)
    add_line(ax, *ends.T, LINE)


def frame_widths(ax: Axes, widest: float) -> None:
    """Axes for the margin against the angle of the line."""
    top = widest or 1
    ax.set(xlim=(-5, 185), xticks=[0, 45, 90, 135, 180], ylim=(-0.05 * top, 1.1 * top))
    ax.set(xlabel="angle of the line (degrees)", ylabel="margin: the width of the strip")
