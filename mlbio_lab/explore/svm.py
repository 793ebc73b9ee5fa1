"""The support vector machine, with its margin, support vectors and slack."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..evaluation.scores import positive_scores
from ..models.svm import SVM
from ..plots.margins import draw_margins, draw_slack, support_key
from ..plots.plane import GRID
from .classifier import Training, classifier_explorer
from .engine.controls import choice, log_slider, slider
from .engine.explorer import Explorer
from .points import Points


def svm(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: C, kernel, width, degree, threshold (on f), dataset. Lengths are in z-scores."""

    def model(training: Training, C: float, kernel: str, width: float, degree: int) -> SVM:
        return SVM(C, kernel, width, degree).fit(training.X, training.y)

    def scores(model: SVM, training: Training, queries: Array) -> Array:
        return positive_scores(model, queries, training.positive)

    def overlay(
        axes: list[Axes], model: SVM, points: Points, scores: Array, scaler: Any
    ) -> dict[str, Any]:
        xy = points.xy[~points.held_out]
        draw_margins(axes[0], points.plane, scores[: GRID**2], xy[model.support_])
        if model.kernel == "linear" and np.isfinite(model.margin_):
            # Straight back to the point's own margin, which is along w in scaled units.
            unit = np.diff(scaler(np.array([points.plane.low, points.plane.high])), axis=0)[0]
            w = model.coef_ * (points.plane.high - points.plane.low) / unit
            side = np.where(model.dual_coef_ > 0, 1, -1) * model.slack_[model.support_]
            draw_slack(axes[0], xy[model.support_], np.outer(side, w) * (model.margin_ / 2) ** 2)
        return {
            "support_vectors": len(model.support_),
            "margin": model.margin_,
            "total_slack": model.slack_.sum(),
        }

    controls = {
        "C": log_slider(0.01, 10_000, 1.0),
        "kernel": choice(["linear", "polynomial", "rbf"], "rbf"),
        "width": log_slider(0.1, 10, 1.0, step=0.05),
        "degree": slider(1, 5, 2),
    }
    return classifier_explorer(
        X,
        y,
        positive,
        controls=controls,
        steps=[model, scores],
        name="a support vector machine",
        first=first,
        probability=False,
        true_angles=True,
        overlay=overlay,
        key={"support": support_key()},
        enabled={
            "width": lambda kernel: kernel == "rbf",
            "degree": lambda kernel: kernel == "polynomial",
        },
    )
