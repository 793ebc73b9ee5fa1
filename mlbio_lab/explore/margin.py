"""Turn a separating line by hand, and look for the widest margin."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_order
from ..datasets.shapes import blobs
from ..features.scaling import StandardScaler
from ..plots.curves import draw_operating_point
from ..plots.keys import HERE, key
from ..plots.picture import Picture
from ..plots.plane import Plane, draw_points, two_classes
from ..plots.strip import WIDTHS, draw_strip, frame_strip, frame_widths
from ..plots.style import add_line
from .engine.controls import checkbox, slider
from .engine.explorer import Explorer
from .engine.pointer import Pointer

ANGLES = np.arange(181)


def margin(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: angle, of the line from the horizontal, and curve, the margin at every angle.

    Lengths are in z-scores. A drag on either panel turns the line.
    """
    if X is None and y is None:
        data = blobs(n=16, noise=0.5)
        X, y, positive = data.X, data.y, data.positive
    check_order(X, y)
    plane, xy = Plane.around(X)
    classes, codes = two_classes(y, positive, xy.shape)
    Z = StandardScaler().fit_transform(xy)
    normals = np.c_[-np.sin(np.radians(ANGLES)), np.cos(np.radians(ANGLES))]
    # Seen along a line, each class is an interval; the strip is the gap between the two.
    shadows = [Z[codes == c] @ normals.T for c in (0, 1)]
    near = np.minimum(*(shadow.max(axis=0) for shadow in shadows))
    far = np.maximum(*(shadow.min(axis=0) for shadow in shadows))
    widths: Array = np.maximum(far - near, 0)

    def frame(figure: Picture, curve: bool) -> list[Axes]:
        axes = figure.panels(2, width_ratios=[1.6, 1])
        frame_strip(axes[0], plane.names, classes, Z)
        frame_widths(axes[1], widths.max())
        key(axes[1], "", {"this angle": HERE} | ({"every angle": WIDTHS} if curve else {}))
        if curve:
            add_line(axes[1], ANGLES, widths, WIDTHS)
        return axes

    def draw(axes: list[Axes], angle: int) -> dict[str, Any]:
        middle = (near[angle] + far[angle]) / 2
        draw_strip(axes[0], Z, normals[angle], middle, widths[angle])
        draw_points(axes[0], Z, codes)
        draw_operating_point(axes[1], angle, widths[angle])
        note = {} if widths[angle] else {"note": "No line at this angle separates the classes."}
        return {"margin": widths[angle]} | note

    def pointer(event: Pointer) -> dict[str, Any]:
        across, up = event.xy
        angle = across if event.panel else np.degrees(np.arctan2(up, across)) % 180
        return {"angle": round(np.clip(angle, 0, 180))}

    return Explorer(
        {"angle": slider(0, 180, 100), "curve": checkbox(True)},
        pointer=pointer,
        height=470,
        frame=frame,
        draw=[draw],
        first=first,
        alt="A line between two classes with its empty strip, and the strip's width at each angle.",
    )
