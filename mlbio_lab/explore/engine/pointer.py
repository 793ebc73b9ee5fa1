"""A press or a drag on the picture, in the units of the panel where it began."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from ...core.arrays import Array

REACH = 14  # pixels within which a press takes hold of a point


@dataclass(frozen=True)
class Pointer:
    kind: str  # "down", "move" and "up" for a press; "hover" with no button down
    panel: int
    ax: Axes
    pixel: Array

    @property
    def xy(self) -> Array:
        """The position in the panel's units, kept inside the panel."""
        inside = self.pixel.clip(*self.ax.bbox.padded(-1).get_points())
        return self.ax.transData.inverted().transform(inside)

    def nearest(self, points: Array) -> int | None:
        """The row of the point under the pointer, if there is one."""
        distance = np.hypot(*(self.ax.transData.transform(points) - self.pixel).T)
        return int(distance.argmin()) if distance.min(initial=np.inf) <= REACH else None
