"""Turn a separating line by hand, and look for the widest margin."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..datasets.shapes import blobs
from ..features.scaling import StandardScaler
from ..plots.curves import draw_operating_point
from ..plots.picture import Picture
from ..plots.plane import Plane, class_legend, draw_points
from ..plots.strip import draw_strip, frame_widths
from .engine.controls import slider
from .engine.explorer import Explorer
from .points import Points

ANGLES = np.arange(181)


def margin(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Control: angle, of the line from the horizontal. Lengths are in z-scores."""
    if X is None and y is None:
        data = blobs(n=16, noise=0.5)
        X, y, positive = data.X, data.y, data.positive
    points = Points.of(X, y, positive, 0)
    plane, Z = Plane.around(StandardScaler().fit_transform(points.xy))
    normals = np.c_[-np.sin(np.radians(ANGLES)), np.cos(np.radians(ANGLES))]
    # Seen along a line, each class is an interval; the strip is the gap between the two.
    shadows = [Z[points.codes == c] @ normals.T for c in (0, 1)]
    near = np.minimum(*(shadow.max(axis=0) for shadow in shadows))
    far = np.maximum(*(shadow.min(axis=0) for shadow in shadows))
    widths: Array = np.maximum(far - near, 0)

    def frame(figure: Picture) -> list[Axes]:
        axes = figure.panels(2)
        first_name, second_name = (f"{name} (z-score)" for name in points.plane.names)
        Plane((first_name, second_name), plane.low, plane.high).frame(axes[0])
        axes[0].set_aspect("equal")
        class_legend(axes[0], points.classes)
        frame_widths(axes[1], ANGLES, widths)
        return axes

    def draw(axes: list[Axes], angle: int) -> dict[str, Any]:
        middle = (near[angle] + far[angle]) / 2
        draw_strip(axes[0], plane, normals[angle], middle, widths[angle])
        draw_points(axes[0], Z, points.codes)
        draw_operating_point(axes[1], angle, widths[angle])
        note = {} if widths[angle] else {"note": "No line at this angle separates the classes."}
        return {"margin": widths[angle]} | note

    return Explorer(
        {"angle": slider(0, 180, 100)},
        frame=frame,
        draw=[draw],
        first=first,
        alt="A line between two classes with its empty strip, and the strip's width at each angle.",
    )
