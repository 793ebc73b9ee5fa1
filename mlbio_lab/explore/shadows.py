"""One solid and its shadow: a picture in two dimensions depends on where you stand."""

from typing import Any

from matplotlib.axes import Axes

from ..plots.picture import Picture
from ..plots.solid import chisel, draw_solid, frame_solid, shadow, turned
from .engine.controls import slider
from .engine.explorer import Explorer


def shadows(**first: Any) -> Explorer:
    """Controls: turn and tilt, in degrees, about two different axes.

    The shadow is a square at first, a triangle at turn = 90, and a circle at tilt = 90.
    """
    solid = chisel()

    def frame(figure: Picture) -> list[Axes]:
        figure.set_layout_engine("none")
        margins = {"left": 0, "right": 0.98, "bottom": 0.02, "top": 0.91, "wspace": 0}
        axes = figure.panels(2, width_ratios=[1.45, 1], gridspec_kw=margins)
        frame_solid(*axes)
        return axes

    def draw(axes: list[Axes], turn: int, tilt: int) -> dict[str, Any]:
        faces = turned(solid, turn, tilt)
        flat, area = shadow(faces)
        draw_solid(axes[0], axes[1], faces, flat)
        return {"area_of_shadow": area}

    return Explorer(
        {"turn": slider(0, 180, 0, 3), "tilt": slider(0, 90, 0, 3)},
        frame=frame,
        draw=[draw],
        first=first,
        alt="A solid in front of a wall, and the shadow that it casts as it turns.",
    )
