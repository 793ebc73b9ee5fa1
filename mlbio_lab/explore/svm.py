"""The support vector machine, with its margin, support vectors and slack."""

from typing import Any

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..models import kernels
from ..models.svm import SVM
from ..plots.margins import draw_margins, draw_slack, draw_support, margin_key
from ..plots.picture import HEIGHT, TALL
from ..plots.plane import Plane
from ..plots.reasons import draw_pulls
from .classifier import classifier_explorer, given_points
from .engine.controls import choice, log_slider, slider
from .engine.explorer import Explorer
from .layers import Spot
from .layout import Panels
from .points import Points
from .training import Scaler, Sweep, Training, Trial

ALONG_C = Sweep("C", [10.0**power for power in range(-2, 5)], log=True)
ALONG_WIDTH = Sweep("width", [10.0 ** (power / 4) for power in range(-4, 5)], log=True)
MOST_PULLS = 12


def svm(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: C, kernel, width, degree, threshold (on f), dataset, curve.

    Lengths are in z-scores.
    """
    alone = not (first.get("roc", True) and first.get("held_out", True))

    def true_angles(kernel: str) -> bool:
        return alone and kernel == "linear"  # so that slack is seen to run square to the margin

    controls = {
        "C": log_slider(0.01, 10_000, 1.0),
        "kernel": choice(["linear", "polynomial", "rbf"], "rbf"),
        "width": log_slider(0.1, 10, 1.0, step=0.05),
        "degree": slider(1, 5, 2),
    }
    return classifier_explorer(
        given_points(X, y, positive, first),
        controls=controls,
        steps=[model, trial, applying, own_key, true_angles],
        name="a support vector machine",
        first=first,
        probability=False,
        sweeps=[ALONG_C, ALONG_WIDTH],
        draw=[margins, reason],
        enabled={
            "width": lambda kernel: kernel == "rbf",
            "degree": lambda kernel: kernel == "polynomial",
        },
        height=TALL if alone else HEIGHT,
    )


def model(training: Training, C: float, kernel: str, width: float, degree: int) -> SVM:
    return SVM(C, kernel, width, degree).fit(training.X, training.y)


def trial(kernel: str, degree: int) -> Trial:
    def on(training: Training, places: Array) -> Any:
        return lambda C, width: training.scores(model(training, C, kernel, width, degree), places)

    return on


def applying(kernel: str) -> list[Sweep]:
    return [ALONG_C, ALONG_WIDTH] if kernel == "rbf" else [ALONG_C]


def own_key(kernel: str) -> dict[str, Any]:
    return margin_key(slack=kernel == "linear")


def margins(
    axes: Panels,
    model: SVM,
    plane: Plane,
    points: Points,
    training: Training,
    landscape: Array,
    scaler: Scaler,
) -> dict[str, Any]:
    support = points.xy[~points.held_out][model.support_]
    draw_margins(axes.plane, landscape)
    draw_support(axes.plane, plane.pinned(support))
    if model.kernel == "linear" and np.isfinite(model.margin_):
        # Straight back to the point's own margin, which is along w in scaled units.
        unit = (plane.high - plane.low) / np.diff(scaler(np.array([plane.low, plane.high])), axis=0)
        side = np.where(training.y == model.classes_[1], 1, -1) * model.slack_
        step = model.coef_ * unit[0] * (model.margin_ / 2) ** 2
        draw_slack(axes.plane, support, np.outer(side[model.support_], step))
    return {
        "support_vectors": len(support),
        "margin": model.margin_,
        "total_slack": model.slack_.sum(),
    }


def reason(
    axes: Panels, spot: Spot | None, model: SVM, plane: Plane, points: Points, training: Training
) -> dict[str, Any]:
    """f is the sum of alpha y K over the support vectors, and b."""
    if not spot:
        return {}
    support = training.X[model.support_]
    match model.kernel:
        case "rbf":
            K = kernels.rbf(spot.scaled, support, model.width_)
        case "polynomial":
            K = kernels.polynomial(spot.scaled, support, model.degree)
        case _:
            K = kernels.linear(spot.scaled, support)
    pulls = (model.alpha_ * (2 * points.codes[~points.held_out] - 1))[model.support_] * K[0]
    strongest = np.argsort(-np.abs(pulls), kind="stable")[:MOST_PULLS]
    xy = plane.pinned(points.xy[~points.held_out][model.support_[strongest]])
    draw_pulls(axes.plane, spot.xy, xy, pulls[strongest])
    up, down, b = pulls[pulls > 0].sum(), np.abs(pulls[pulls < 0].sum()), spot.score - pulls.sum()
    return {
        "reason": f"{spot.verdict} Support vectors pull {up:,.2f} towards ▲ and {down:,.2f} "
        f"towards ●, and b adds {b:+,.2f}. Lines show the strongest pulls."
    }
