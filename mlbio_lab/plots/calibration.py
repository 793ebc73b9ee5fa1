"""Reliability curves: what a model said against what happened."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..evaluation.calibration import Calibration
from .picture import legend, panel
from .style import GREY, MARKERS, line_style


def calibration(curves: Calibration | dict[Any, Calibration], ax: Axes | None = None) -> Any:
    """One curve, or a dict from name to curve. A mark grows with the samples in its bin."""
    named = curves if isinstance(curves, dict) else {"": curves}
    if not named or not all(isinstance(curve, Calibration) for curve in named.values()):
        raise TypeError("Give metrics.calibration(y, probabilities, positive), or a dict of them.")
    figure, ax = panel(ax, "The share of positives against the predicted probability.")
    entries = {"perfect": ax.plot([0, 1], [0, 1], ":", color=GREY)[0]}
    for i, (name, curve) in enumerate(named.items()):
        look, area = line_style(i), 15 + 150 * np.sqrt(curve.samples / curve.samples.sum())
        key = f"{name}{', ' if name != '' else ''}Brier {curve.brier:.3f}"
        (entries[key],) = ax.plot(curve.predicted, curve.observed, **look)
        marker = MARKERS[i % len(MARKERS)]
        ax.scatter(curve.predicted, curve.observed, area, color=look["color"], marker=marker)
    ax.set(xlabel="predicted probability", ylabel="share that is positive")
    ax.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04))
    legend(ax, entries, loc="upper left")
    return figure
