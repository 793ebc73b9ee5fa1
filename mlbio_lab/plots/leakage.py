"""How well chosen features seem to tell two classes apart."""

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from .plane import class_legend, draw_points
from .style import GREY


def frame_signature(ax: Axes, classes: list[str], names: list[str]) -> None:
    """A band for each set of samples, the first on top."""
    ax.set(xlim=(-7, 7), ylim=(len(names) - 0.5, -0.5), xlabel="signature of chosen features")
    ax.set_yticks(range(len(names)), names)
    ax.axvline(0, color=GREY, linestyle=":", linewidth=1)
    class_legend(ax, classes)


def draw_signature(ax: Axes, signatures: list[Array], codes: Array) -> None:
    """Each set's samples along their signature, spread upwards only so that all can be seen."""
    spread = np.linspace(-0.33, 0.33, len(codes))
    xy = [np.c_[values, band + spread] for band, values in enumerate(signatures)]
    draw_points(ax, np.vstack(xy), np.tile(codes, len(signatures)))
