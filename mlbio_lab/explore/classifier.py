"""What the explorers of classifiers share: editable points, a boundary, and a held-out ROC."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..core.checks import encode_labels
from ..evaluation import curves
from ..features.scaling import MinMaxScaler, StandardScaler
from ..plots.curves import draw_operating_point, draw_roc, frame_roc
from ..plots.picture import Picture
from ..plots.plane import GRID, class_legend, draw_points, draw_regions
from .engine.controls import choice, slider
from .engine.explorer import Explorer
from .engine.pointer import Pointer
from .engine.steps import Step
from .points import DATASETS, TOOLS, Points, built_in

SCALERS = {"min-max": MinMaxScaler, "z-score": StandardScaler}
GIVEN = "given data"


class Training(NamedTuple):
    X: Array  # scaled
    y: Array
    positive: Any


def classifier_explorer(
    X: Table,
    y: Labels,
    positive: Any,
    *,
    controls: Mapping[str, Any],
    steps: Sequence[Step],
    name: str,
    first: Mapping[str, Any],
    probability: bool = True,
    scale: str = "z-score",
    true_angles: bool = False,
    overlay: Step | None = None,
    key: Mapping[str, Any] | None = None,
    side: Callable[[Axes], None] | None = None,
    pointer: Step | None = None,
    enabled: Mapping[str, Step] | None = None,
) -> Explorer:
    """`steps` must include `scores`: the positive class's score for each row of `queries`.

    Steps may ask for `training`, `queries` (the grid, then the points, scaled), `points`, `scaler`
    and any control. `overlay(axes, ...)` draws more, `key` adds to the legend, and `side` frames
    one more panel, axes[1]. Without the ROC panel, `true_angles` gives the first the shape of the
    scaled data. `pointer` replaces `edit`.
    Beside opening values, `first` may hold the user's `roc=False`,
    `held_out` (a share, or 0 for none) and `hide` (controls not to show).
    """
    first = dict(first)
    test_share = first.pop("held_out", 1 / 3)
    show_roc = first.pop("roc", True) and bool(test_share)
    hide = first.pop("hide", ())
    hide = [*([hide] if isinstance(hide, str) else hide), *([] if show_roc else ["threshold"])]
    given = None if X is None and y is None else Points.of(X, y, positive, test_share)
    even = 0.5 if probability else 0.0

    def original(dataset: str) -> Points:
        return given if given and dataset == GIVEN else built_in(dataset, test_share)

    def points(original: Points, dataset: str, edits: dict[str, Points]) -> Points:
        return edits.get(dataset, original)

    def cut(threshold: float, original: Points) -> float:
        # An even vote goes to the class that sorts first, as it does in `predict`.
        negative, positive = original.classes
        strict = round(threshold, 12) == even and _sorts_first(negative, positive)
        return float(np.nextafter(even, 1)) if strict else round(threshold, 12)

    def frame(figure: Picture, original: Points) -> list[Axes]:
        widths = [1.55] + [1.3] * bool(side) + [1] * show_roc
        axes = figure.panels(len(widths), width_ratios=widths)
        original.plane.frame(axes[0], regions=True)
        class_legend(axes[0], original.classes, bool(original.held_out.any()), **key or {})
        if true_angles and not show_roc:
            across, up = original.xy[~original.held_out].std(axis=0)
            axes[0].set_aspect(across / up if across and up else "auto")
        if side:
            side(axes[1])
        if show_roc:
            frame_roc(axes[-1], "held-out ROC")
        return axes

    def draw_curve(axes: list[Axes], curve: curves.ROC | None, cut: float) -> dict[str, Any]:
        if curve is None:
            return {"note": "A ROC curve needs held-out points of both classes."}
        point = curve.at(cut)
        draw_roc(axes[-1], curve)
        draw_operating_point(axes[-1], point.fpr, point.recall)
        return {"auc": curve.auc, "tpr": point.recall, "fpr": point.fpr}

    threshold = slider(0.0, 1.0, even, 0.01) if probability else slider(-3.0, 3.0, even, 0.05)
    datasets = choice([GIVEN] * bool(given) + DATASETS, label="data")
    layers: list[Any] = [_draw_samples, _draw_calls, show_roc and draw_curve, overlay]
    return Explorer(
        {**controls, "threshold": controls.get("threshold", threshold), "dataset": datasets},
        frame=frame,
        draw=[layer for layer in layers if layer],
        steps=[original, points, cut, scaler, training, queries, curve, *steps],
        first=first,
        state={"edits": {}, "grabbed": None}
        | ({} if "scaling" in controls else {"scaling": scale}),
        pointer=pointer or edit,
        tools={"tool": choice(TOOLS, label="click to")},
        enabled=enabled,
        hide=hide,
        alt=f"The decision regions of {name} among samples of two classes"
        + (", beside the ROC curve of the held-out samples." if show_roc else "."),
    )


def scaler(original: Points, scaling: str) -> Callable[[Array], Array]:
    """Fitted before any edit, so that dragging one point does not shift all the others."""
    if scaling not in SCALERS:
        return np.asarray
    return SCALERS[scaling]().fit(original.xy[~original.held_out]).transform


def training(points: Points, scaler: Callable[[Array], Array]) -> Training:
    codes = points.codes[~points.held_out]
    for c, name in enumerate(points.classes):
        if c not in codes:
            raise ValueError(f"No training point of class {name!r} is left: add one, or Reset.")
    labels = np.array(points.classes, dtype=object if isinstance(name, str) else None)[codes]
    return Training(scaler(points.xy[~points.held_out]), labels, points.classes[1])


def queries(points: Points, scaler: Callable[[Array], Array]) -> Array:
    return scaler(np.vstack([points.plane.grid, points.xy]))


def curve(points: Points, scores: Array) -> curves.ROC | None:
    truth = points.codes[points.held_out]
    both = 0 < truth.sum() < len(truth)
    return curves.roc(truth, scores[GRID**2 :][points.held_out]) if both else None


def _draw_samples(axes: list[Axes], points: Points) -> None:
    draw_points(axes[0], points.xy, points.codes, points.held_out)


def _draw_calls(axes: list[Axes], points: Points, scores: Array, cut: float) -> dict[str, Any]:
    draw_regions(axes[0], points.plane, scores[: GRID**2], cut)
    right = (scores[GRID**2 :] >= cut) == points.codes
    sets = {"training_accuracy": ~points.held_out, "held_out_accuracy": points.held_out}
    return {name: right[rows].mean() for name, rows in sets.items() if rows.any()}


def edit(
    event: Pointer,
    points: Points,
    tool: str,
    grabbed: int | None,
    dataset: str,
    edits: dict[str, Points],
) -> dict[str, Any] | None:
    if event.panel != 0:
        return None
    points, grabbed = points.edited(event, tool, grabbed)
    return {"edits": edits | {dataset: points}, "grabbed": grabbed}


def _sorts_first(a: Any, b: Any) -> bool:
    return encode_labels([a, b])[1][0] == 0
