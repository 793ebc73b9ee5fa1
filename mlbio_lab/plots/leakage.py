"""How well chosen features seem to tell two classes apart."""

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from .keys import key
from .plane import draw_points, marks


def frame_signature(ax: Axes, classes: list[str], names: list[str]) -> None:
    """A band for each set of samples, the first on top."""
    ax.set(
        xlim=(-7, 7),
        ylim=(len(names) - 0.5, -0.5),
        xlabel="signature: the chosen features, added up",
    )
    ax.set_yticks(range(len(names)), names)
    entries = {f"labelled {name}": marks(c) for c, name in enumerate(classes)}
    key(ax, "Every feature is pure noise", entries)


def draw_signature(ax: Axes, signatures: list[Array], codes: Array) -> None:
    """Each set's samples along their signature, spread upwards only so that all can be seen."""
    spread = np.linspace(-0.33, 0.33, len(codes))
    xy = [np.c_[values, band + spread] for band, values in enumerate(signatures)]
    draw_points(ax, np.vstack(xy), np.tile(codes, len(signatures)))
