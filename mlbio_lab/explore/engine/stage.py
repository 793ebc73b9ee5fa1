"""A picture in two layers: axes and labels are drawn once, and what moves is drawn over them."""

from typing import Any, cast

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg

from ...core.arrays import Array
from ...plots.picture import DPI, Picture


class Stage:
    """Whatever is on the figure now is the background; whatever is added later moves."""

    def __init__(self, figure: Picture, axes: Any) -> None:
        self.figure, self.axes = figure, axes
        self._canvas = cast(FigureCanvasAgg, figure.canvas)
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(figure.bbox)
        figure.set_layout_engine("none")
        for ax in figure.axes:
            ax.set_autoscale_on(False)
        self._fixed = {artist for ax in figure.axes for artist in ax.get_children()}

    def clear(self) -> None:
        for artist in self._moving():
            artist.remove()
        for ax in self.figure.axes:
            ax.containers.clear()

    def pixels(self, scale: int = 1) -> Array:
        if scale == 1:
            self._canvas.restore_region(self._background)
            return self._draw_moving(self._canvas.get_renderer())
        width, height = self._canvas.get_width_height()
        renderer = RendererAgg(width * scale, height * scale, DPI * scale)
        moving = [artist for artist in self._moving() if artist.get_visible()]
        self.figure.dpi = DPI * scale
        try:
            for artist in moving:
                artist.set_visible(False)
            self.figure.draw(renderer)
            for artist in moving:
                artist.set_visible(True)
            return self._draw_moving(renderer)
        finally:
            self.figure.dpi = DPI

    def _draw_moving(self, renderer: Any) -> Array:
        for artist in sorted(self._moving(), key=lambda artist: artist.zorder):
            artist.draw(renderer)
        return np.asarray(renderer.buffer_rgba())

    def _moving(self) -> list[Any]:
        return [a for ax in self.figure.axes for a in ax.get_children() if a not in self._fixed]
