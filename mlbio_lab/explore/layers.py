"""What every classifier's explorer draws. Each layer returns its part of the readout."""

from typing import Any, NamedTuple

import numpy as np
from matplotlib.lines import Line2D

from ..core.arrays import Array
from ..evaluation.curves import ROC
from ..plots.curves import draw_operating_point, draw_roc
from ..plots.gauges import COUNTS, draw_counts, draw_present, draw_sweep, label_sweep, scale_sweeps
from ..plots.landscape import BOUNDARY, Relief, draw_landscape, draw_scale
from ..plots.plane import Plane, draw_samples, marks, sample_key
from ..plots.style import INK, STAR, add_line, shorten
from ..plots.survey import Lattice
from .layout import Panels
from .points import Points
from .training import Sweep, Trials

WRONG: dict[str, Any] = {"linestyle": "none", "marker": "x", "color": INK, "zorder": 4.5}


class Spot(NamedTuple):
    """The place that the "why?" tool points at."""

    xy: Array
    scaled: Array  # as a table of one row, for the model
    score: float
    verdict: str  # a sentence that the model's own reason can follow


def shared_key(original: Points) -> dict[str, Any]:
    key = sample_key(original.plane, original.classes, original.xy)
    if original.held_out.any():
        key["held out"] = Line2D([], [], **marks(0, True, markeredgecolor=INK, markersize=6))
        key["held out, called wrongly"] = Line2D([], [], **WRONG)
    return key | {"boundary": Line2D([], [], **BOUNDARY)}


def samples(axes: Panels, plane: Plane, points: Points) -> None:
    draw_samples(axes.plane, plane, points.xy, points.codes, points.held_out)


def regions(
    axes: Panels, lattice: Lattice, landscape: Array, cut: float, relief: Relief, square: bool
) -> None:
    draw_landscape(axes.plane, lattice, landscape, cut, relief, square)
    draw_scale(axes.scale, relief, cut)


def calls(axes: Panels, plane: Plane, points: Points, scores: Array, cut: float) -> dict[str, Any]:
    right = (scores >= cut) == points.truth
    wrong = points.held_out & ~right[: len(points.xy)]
    size = np.interp(len(points.xy), [30, 300, 3000], [9, 6, 2.5])
    at = plane.pinned(points.xy[wrong])
    add_line(axes.plane, *at.T, WRONG, markersize=size, markeredgewidth=size / 6)
    sets = {"training_accuracy": ~points.tested, "held_out_accuracy": points.tested}
    return {name: right[rows].mean() for name, rows in sets.items() if rows.any()}


def mean_accuracy(
    trials: Trials, present: dict[str, Any], cut: float, n_splits: int, dragging: bool
) -> dict[str, Any]:
    if n_splits == 1 or dragging:
        return {}
    return {"mean_held_out_accuracy": trials.accuracies(present, cut)[1]}


def roc_panel(axes: Panels, roc: ROC | None, cut: float) -> dict[str, Any]:
    if roc is None:
        return {"no ROC": "A ROC curve needs held-out points of both classes."}
    point = roc.at(cut)
    counts = {name: int(getattr(point, name)) for name in COUNTS}
    draw_roc(axes.roc, roc)
    draw_operating_point(axes.roc, point.fpr, point.recall)
    draw_counts(axes.counts, counts)
    return {"auc": roc.auc, "tpr": point.recall, "fpr": point.fpr} | counts


def sweep_panels(
    axes: Panels,
    charted: list[Sweep],
    trials: Trials,
    present: dict[str, Any],
    cut: float,
    n_splits: int,
    dragging: bool,
    points: Points,
    scores: Array,
    fine: bool,
) -> None:
    """With two curves, each holds the other slider at its nearest measured place, and says so."""
    if not charted:
        return
    right = (scores >= cut) == points.truth
    now = [right[rows].mean() for rows in (~points.tested, points.tested) if rows.any()]
    if n_splits > 1:
        now = [] if dragging else list(trials.accuracies(present, cut))
    lowest = np.nanmin([1, *now])
    for ax, sweep in zip(axes.sweeps, charted):
        held = {s.control: s.nearest(present[s.control]) for s in charted if s is not sweep}
        settings = [present | held | {sweep.control: value} for value in sweep.values]
        if fine or all(map(trials.has_tried, settings)):  # a new curve waits for the hand to rest
            accuracies = np.array([trials.accuracies(each, cut) for each in settings])
            draw_sweep(ax, sweep.values, accuracies, faded=dragging)
            lowest = min(lowest, np.nanmin(accuracies))
        at = (f", at {name} {float(f'{value:.2g}'):,g}" for name, value in held.items())
        label_sweep(ax, shorten(sweep.control, 24) + "".join(at))
    scale_sweeps(axes.sweeps, lowest)
    for ax, sweep in zip(axes.sweeps, charted):
        draw_present(ax, present[sweep.control], now)


def small_print(points: Points, n_splits: int, cut: float, spot: Spot | None) -> dict[str, Any]:
    """One line, which gives way to the reason for a call."""
    drawn, words = points.held_out.sum(), ""
    if np.isinf(cut):
        side, which = ("above", "no") if cut > 0 else ("below", "every")
        words = f"This last stop counts as {side} all the scores: {which} point is called ▲."
    elif len(points.fresh_xy):
        words = f"Held-out figures are from {points.tested.sum():,} points; {drawn:,} are drawn."
    elif n_splits > 1:
        words = f"Held-out figures are from the {drawn:,} hollow points. "
        words += f"The mean is over {n_splits} such splits, and is the steadier guide."
    return {"basis": words} if words and not spot else {}


def star(axes: Panels, spot: Spot | None) -> dict[str, Any]:
    if not spot:
        return {}
    add_line(axes.plane, *spot.xy[:, None], STAR)
    return {"score_at_the_star": spot.score, "reason": spot.verdict}
