"""Untreated cells labelled at random, with one half read less deeply: is there a "signal"?"""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..datasets.bundled import blood_cells
from ..evaluation.cross_validation import cross_validate
from ..evaluation.curves import roc
from ..evaluation.splitters import Holdout
from ..features.counts import NormaliseCounts
from ..features.pipeline import Pipeline
from ..features.scaling import StandardScaler
from ..features.selection import SelectByT
from ..models.logistic import LogisticRegression
from ..plots.curves import draw_roc, frame_roc
from ..plots.keys import CHANCE, CURVE, Look, key
from ..plots.picture import Picture
from ..plots.style import BLUE, ORANGE, add_line
from .engine.controls import choice, slider
from .engine.explorer import Explorer

GENES = 1000  # the most highly expressed, so that a move is quick
LABELLINGS = 5  # any one may be lucky
ONE_CURVE = CURVE | {"linewidth": 1.2}
DEEP: Look = {"linestyle": "none", "marker": "o", "markersize": 4, "color": BLUE, "alpha": 0.7}
SHALLOW = DEEP | {"marker": "^", "color": ORANGE}
MODEL = Pipeline(SelectByT(100), StandardScaler(), LogisticRegression())


@cache
def control_cells() -> Array:
    data = blood_cells()
    counts = data.X.to_numpy()[data.y == "control"]
    return counts[:, np.argsort(-counts.sum(axis=0), kind="stable")[:GENES]]


def depth(random_state: int | None = 0, **first: Any) -> Explorer:
    """Controls: ratio (of the two halves' depths) and normalisation. The AUC is a mean of five."""
    cells, rng = control_cells(), np.random.default_rng(random_state)
    n, seed = len(cells), rng.integers(2**32)
    labellings = [rng.permutation(n) < n / 2 for _ in range(LABELLINGS)]  # True if shallow

    def counts(ratio: float) -> Array:
        """Every cell twice: as it was read, and then as it would be in the shallow half."""
        return np.vstack([cells, np.random.default_rng(seed).binomial(cells, 1 / ratio)])

    def values(counts: Array, normalisation: str) -> Array:
        depths = counts.sum(axis=1, keepdims=True)
        if normalisation == "thinning":  # given a depth, it learns nothing from the other cells
            return NormaliseCounts(depths.min(), min_reads=0).fit_transform(counts)
        return np.log2(1 + 1e6 * counts / depths) if normalisation == "log CPM" else counts

    def frame(figure: Picture) -> list[Axes]:
        left, right = axes = figure.panels(2, width_ratios=[1.6, 1])
        left.set(xscale="log", xlim=(70, 8000), xlabel="depth of the cell, as sequenced")
        left.set(ylim=(0, 750), ylabel="genes that are not zero")
        left.set_xticks([100, 300, 1000, 3000], ["100", "300", "1,000", "3,000"])
        left.minorticks_off()
        key(left, "Genes seen in each cell", {"deep half": DEEP, "shallow half": SHALLOW})
        frame_roc(right)
        right.set_box_aspect(None)
        right.texts[0].remove()  # the curves would cross this word, so the key names the diagonal
        entries = {"held-out ROC, one dealing": ONE_CURVE, "chance": CHANCE}
        key(right, "Can a model tell the halves apart?", entries)
        return axes

    def draw(axes: list[Axes], counts: Array, values: Array) -> dict[str, Any]:
        aucs = []
        for shallow in labellings:
            X = values[np.arange(n) + n * shallow]
            tested = cross_validate(MODEL, X, shallow, folds=Holdout()).held_out
            curve = roc(tested["truth"], tested["score"])
            draw_roc(axes[1], curve, **ONE_CURVE)
            aucs.append(curve.auc)
        depths, seen = counts.sum(axis=1), np.count_nonzero(values, axis=1)
        deep, shallow = np.flatnonzero(~labellings[0]), n + np.flatnonzero(labellings[0])
        add_line(axes[0], depths[deep], seen[deep], DEEP)
        add_line(axes[0], depths[shallow], seen[shallow], SHALLOW)
        return {
            "genes_seen_if_deep": round(seen[:n].mean()),
            "genes_seen_if_shallow": round(seen[n:].mean()),
            "mean_auc": np.mean(aucs),
        }

    controls = {
        "ratio": slider(1, 4, 1, 0.25, label="ratio of depths"),
        "normalisation": choice(["none", "log CPM", "thinning"], "log CPM"),
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[draw],
        steps=[counts, values],
        first=first,
        alt="The genes seen in each cell against its depth, for two random halves of the same "
        "cells, beside the ROC curves of models that try to tell the halves apart.",
    )
