"""Twenty simulated studies of one classifier, and how their intervals narrow with more samples."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtri

from ..core.arrays import Array
from ..evaluation.curves import roc
from ..evaluation.interval import auc_interval
from ..plots.intervals import draw_funnel, draw_size, draw_studies, frame_intervals
from ..plots.picture import Picture
from .engine.controls import slider, steps_slider
from .engine.explorer import Explorer

STUDIES = 20
SIZES = np.array([10, 14, 20, 30, 40, 60, 80, 100, 120, 160, 200, 300, 400, 600, 800, 1000])


def classes_of(samples: int, share: float) -> tuple[int, int]:
    positives = max(1, round(samples * share))
    return positives, samples - positives


def interval(random_state: int | None = 0, **first: Any) -> Explorer:
    """Controls: samples (in the test set), true_auc, and the share of samples that are positive."""
    noise = np.random.default_rng(random_state).normal(size=(STUDIES, SIZES[-1]))

    def frame(figure: Picture) -> list[Axes]:
        axes = figure.panels(2, width_ratios=[3, 2])
        frame_intervals(axes[0], axes[1], STUDIES, SIZES)
        return axes

    def typical(true_auc: float, share: float) -> Array:
        return np.array([auc_interval(true_auc, *classes_of(n, share)) for n in SIZES])

    def funnel(axes: list[Axes], typical: Array, true_auc: float) -> None:
        draw_funnel(axes[1], SIZES, typical, true_auc)

    def studies(axes: list[Axes], samples: int, true_auc: float, share: float) -> dict[str, Any]:
        positives, negatives = classes_of(samples, share)
        y = np.arange(samples) < positives
        shift = np.sqrt(2) * ndtri(true_auc)  # two bell curves this far apart have that AUC
        aucs = [roc(y, scores + shift * y).auc for scores in noise[:, :samples]]
        found = np.array([[auc, *auc_interval(auc, positives, negatives)] for auc in aucs])
        low, high = auc_interval(true_auc, positives, negatives)
        draw_studies(axes[0], found, true_auc)
        draw_size(axes[1], samples, low, high)
        return {
            "positives": positives,
            "typical_width": high - low,
            "lowest_auc": min(aucs),
            "highest_auc": max(aucs),
            "studies_that_beat_guessing": int(np.sum(found[:, 1] > 0.5)),
        }

    controls = {
        "samples": steps_slider(SIZES.tolist(), 30),
        "true_auc": slider(0.5, 0.95, 0.8, 0.05, label="true AUC"),
        "share": slider(0.05, 0.5, 0.5, 0.05, label="share positive"),
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[funnel, studies],
        steps=[typical],
        first=first,
        alt="The AUC and interval of twenty simulated studies, beside a funnel that shows the "
        "interval narrowing as the number of samples grows.",
    )
