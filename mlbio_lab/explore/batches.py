"""Simulated studies in which the batch goes with the class, a little or entirely."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
lazy from scipy.spatial import ConvexHull

from ..core.arrays import Array
from ..evaluation.curves import roc
from ..models.logistic import LogisticRegression
from ..plots.keys import CURVE, Look, key
from ..plots.picture import Picture
from ..plots.style import BLUE, GREY, ORANGE, add_line
from ..plots.validation import draw_strip, frame_strips
from .engine.controls import slider
from .engine.explorer import Explorer

STUDIES, EACH = 10, 60  # samples of each class, in a training set and in each test set
ILL = np.arange(2 * EACH) >= EACH
HEALTHY: Look = {"linestyle": "none", "marker": "o", "markersize": 5, "color": BLUE}
PATIENT = HEALTHY | {"marker": "^", "color": ORANGE}
OUTLINE: Look = {"color": GREY, "linewidth": 1, "linestyle": "--"}
TESTS = ["held out,\nsame\ndesign", "the same,\nwithin\nbatches", "new, with\nbalanced\nbatches"]


class Samples(NamedTuple):
    X: Array
    second: Array  # whether each was run in the second batch


def simulate(noise: Array, overlap: float, biology: float, batch_effect: float) -> Samples:
    """At overlap 0 each batch has half of each class. At 1 the second has all the patients."""
    usual = np.tile(np.arange(EACH), 2) < round(EACH * (1 + overlap) / 2)
    second = usual == ILL
    shift = np.column_stack([biology * (ILL - 0.5), batch_effect * (second - 0.5)])
    return Samples(noise + shift, second)


def auc_within(scores: Array, second: Array) -> float:
    """The two batches hold equally many pairs of a patient and a healthy person."""
    if np.array_equal(second, ILL):
        return np.nan
    return float(np.mean([roc(ILL[rows], scores[rows]).auc for rows in (second, ~second)]))


def batches(random_state: int | None = 0, **first: Any) -> Explorer:
    """Controls: overlap (of batch and class), and the sizes of biology and batch_effect, in sd."""
    noise = np.random.default_rng(random_state).normal(size=(STUDIES, 3, 2 * EACH, 2))

    def frame(figure: Picture) -> list[Axes]:
        left, right = axes = figure.panels(2, width_ratios=[1.15, 1])
        left.set(xlim=(-5.5, 5.5), ylim=(-6, 6), xlabel="a gene that the disease raises")
        left.set_ylabel("a gene that batch 2 raises")
        entries = {"healthy": HEALTHY, "ill": PATIENT, "batch": OUTLINE, "boundary": CURVE}
        key(left, "One study's training set", entries)
        frame_strips(right, TESTS, "AUC", 0.5, "one study", "Three tests of each study's model")
        right.set_ylim(0.2, 1.03)
        return axes

    def draw(
        axes: list[Axes], overlap: float, biology: float, batch_effect: float
    ) -> dict[str, Any]:
        aucs = np.empty((STUDIES, 3))
        for i, study in enumerate(noise):
            train, test, new = (
                simulate(part, design, biology, batch_effect)
                for part, design in zip(study, (overlap, overlap, 0))
            )
            model = LogisticRegression().fit(train.X, ILL)
            scores, later = (model.predict_proba(part.X)[:, 1] for part in (test, new))
            aucs[i] = roc(ILL, scores).auc, auc_within(scores, test.second), roc(ILL, later).auc
            if i == 0:
                _draw_study(axes[0], train, model)
        for place, values in enumerate(aucs.T):
            draw_strip(axes[1], place, values)
        if overlap == 1:
            axes[1].text(1, 0.72, "no pairs\nto compare", ha="center", va="center", color=GREY)
        return dict(zip(["held_out_auc", "within_batches", "balanced_batches"], aucs.mean(axis=0)))

    controls = {
        "overlap": slider(0, 1, 0, 0.1),
        "biology": slider(0, 3, 1, 0.25),
        "batch_effect": slider(0, 6, 5, 0.5),
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[draw],
        first=first,
        alt="Simulated samples in two batches, with a classifier's boundary, beside its AUC on "
        "held-out samples, within batches, and in a new study whose batches are balanced.",
    )


def _draw_study(ax: Axes, train: Samples, model: LogisticRegression) -> None:
    add_line(ax, *train.X[~ILL].T, HEALTHY)
    add_line(ax, *train.X[ILL].T, PATIENT)
    for number, rows, height in [(1, ~train.second, -5.4), (2, train.second, 5.4)]:
        corners = train.X[rows][ConvexHull(train.X[rows]).vertices]
        add_line(ax, *np.vstack([corners, corners[0]]).T, OUTLINE)
        ax.text(-5.3, height, f"batch {number}: {ILL[rows].mean():.0%} ill", va="center")
    w, b = np.ravel(model.coef_), np.ravel(model.intercept_)[0]
    along = np.outer([-20, 20], [-w[1], w[0]]) / np.linalg.norm(w)
    add_line(ax, *(along - b * w / (w @ w)).T, CURVE)
