"""A figure that shows itself in a notebook, with a description, and without pyplot."""

import base64
import io
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import Bbox
from PIL import Image

from ..core.arrays import Array
from ..core.checks import check_kind, check_number
from .style import plain

DPI = 120  # 10-point text is 17 pixels high, which reads from the back of a room
WIDTH, HEIGHT = 1100, 440  # with controls and a readout, this fits a 1280 x 720 slide
TALL = 490  # the most that does, with two rows of controls and two lines of readout


class SteadyLayout(ConstrainedLayoutEngine):
    """matplotlib's solver varies in its last digit from run to run, which can move a pixel."""

    def execute(self, fig: Figure) -> None:
        super().execute(fig)
        for ax in filter(Axes.get_in_layout, fig.axes):
            ax.set_position(Bbox(ax.get_position(original=True).get_points().round(6)))
            ax.set_in_layout(True)  # placing a panel by hand would take it out


class Picture(Figure):
    def __init__(self, alt: str, width: int = WIDTH, height: int = HEIGHT) -> None:
        super().__init__((width / DPI, height / DPI), DPI, facecolor="white", layout=SteadyLayout())
        self.alt = alt
        FigureCanvasAgg(self)

    def panels(self, n: int = 1, **options: Any) -> list[Axes]:
        """Add n panels side by side. Options are those of `Figure.subplots`."""
        axes = list(self.subplots(options.pop("nrows", 1), n, squeeze=False, **options).flat)
        for ax in axes:
            ax.spines[["top", "right"]].set_visible(False)
            ax.locator_params(nbins=5)
        return axes

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        raw = io.BytesIO()
        self.savefig(raw, format="raw", dpi=2 * DPI)  # twice the pixels: sharp on a dense screen
        width = int(self.get_figwidth() * 2 * DPI + 1e-8)
        pixels = np.frombuffer(raw.getbuffer(), np.uint8).reshape(-1, width, 4)
        return image_bundle(to_png(pixels, effort=6), width // 2, self.alt, repr(self))

    def __repr__(self) -> str:
        return f"Picture: {self.alt}"


def picture(alt: str, panels: int = 1, height: int = HEIGHT, **options: Any) -> tuple[Picture, Any]:
    """A picture and its panel, or list of panels. `alt` says what it shows, for screen readers."""
    check_number("The number of panels", panels, 1, whole=True)
    figure = Picture(alt, WIDTH if panels > 1 else 720, height)
    axes = figure.panels(panels, **options)
    return figure, axes[0] if len(axes) == 1 else axes


def panel(ax: Axes | None, alt: str) -> tuple[Any, Axes]:
    """The given panel with its picture, or a new one."""
    check_kind("ax", ax, Axes | None, "one panel, as in figure, ax = plots.picture(alt)")
    return picture(alt) if ax is None else (ax.figure, ax)


def legend(
    ax: Axes, entries: dict[Any, Any], *, above: bool = False, most: int = 60, **options: Any
) -> None:
    """A legend from name to artist. Above the panel, it can hide nothing."""
    place: dict[str, Any] = {"loc": "best", "framealpha": 0.85, "edgecolor": "none"}
    if above:
        place = {"loc": "lower left", "bbox_to_anchor": (0, 1), "borderaxespad": 0, "ncols": 4}
        place |= {"frameon": False, "handletextpad": 0.3, "columnspacing": 0.9, "borderpad": 0.2}
    names = [plain(name, most) for name in entries]
    ax.legend(list(entries.values()), names, **{"fontsize": 9} | place | options)


def to_png(pixels: Array, effort: int = 1) -> bytes:
    """A palette of 256 colours halves the time to encode, and the bytes to send."""
    image = Image.fromarray(pixels).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE)
    # Each colour is an average, so white comes out faintly grey unless it is put back.
    image.putpalette([255 if level > 251 else level for level in image.getpalette() or []])
    file = io.BytesIO()
    image.save(file, "png", compress_level=effort)
    return file.getvalue()


def image_bundle(
    png: bytes, width: int, alt: str, text: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    """What Jupyter needs to show an image."""
    data = {"image/png": base64.b64encode(png).decode("ascii"), "text/plain": text}
    return data, {"image/png": {"width": width, "alt": alt}}
