"""Where to put the threshold, given how common positives are and what each error costs."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtri

from ..core.arrays import Array, Labels
from ..core.checks import check_number
from ..evaluation import curves
from ..evaluation.costs import Costs
from ..plots.costs import draw_costs, draw_matrix, frame_costs, frame_matrix
from ..plots.histograms import draw_threshold, frame_threshold
from ..plots.picture import Picture
from .engine.controls import score_slider, snap, steps_slider
from .engine.explorer import Explorer
from .engine.pointer import Pointer

PREVALENCES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9]
PRICES = [1, 2, 3, 5, 10, 20, 30, 50, 100]
TESTED = 100_000


def costs(y: Labels = None, scores: Any = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: prevalence, miss_cost, false_alarm_cost, threshold. Counts are per 100,000."""
    label = "score"
    if y is None and scores is None:
        (y, scores), positive, label = simulated_marker(), "ill", "marker level (simulated)"
    curve = curves.roc(y, scores, positive)
    y, scores = np.array(y), np.array(scores)  # copies: the caller may change its own
    control = score_slider(curve.thresholds[1:])
    xlim = (control.min - 2 * control.step, control.max + 2 * control.step)

    def frame(figure: Picture) -> list[Axes]:
        scored, cost, matrix = axes = figure.panels(3, width_ratios=[1.1, 1, 1.05])
        frame_threshold(scored, y, scores, positive, label)
        scored.set_xlim(xlim)
        frame_costs(cost, xlim)
        frame_matrix(matrix, TESTED)
        return axes

    def priced(prevalence: float, miss_cost: float, false_alarm_cost: float) -> Costs:
        return Costs(curve, miss_cost, false_alarm_cost, prevalence)

    def draw(axes: list[Axes], priced: Costs, threshold: float) -> dict[str, Any]:
        threshold = float(f"{threshold:.14g}")  # a slider's 0.85 may be 0.8500000000000001
        draw_threshold(axes[0], threshold)
        draw_costs(axes[1], priced, threshold)
        counts = curve.at(threshold).at_prevalence(priced.prevalence, TESTED)
        draw_matrix(axes[2], counts)
        best = priced.cheapest_threshold
        shown = {
            "cost": round(counts.cost(fn=priced.fn, fp=priced.fp)),
            "lowest_cost": round(TESTED * priced.per_sample.min()),
            "cheapest_threshold": int(best) if best.is_integer() else best,
            "precision": counts.precision,
            "recall": counts.recall,
        } | {cell: round(getattr(counts, cell)) for cell in ("tp", "fn", "fp", "tn")}
        if np.isinf(best):
            shown["cheapest_threshold"] = "Calling nothing positive is cheapest."
        return shown

    def pointer(event: Pointer) -> dict[str, Any] | None:
        return {"threshold": snap(control, event.xy[0])} if event.panel < 2 else None

    def stops(name: str, usual: list[Any], value: float, high: float = np.inf) -> Any:
        """A slider over round values, and the one at which it opens."""
        value = first.get(name, value)
        check_number(name, value, above=0, high=high)
        return steps_slider(sorted({*usual, value}), value)

    controls = {
        "prevalence": stops("prevalence", PREVALENCES, _rounded(curve.prevalence), high=0.999),
        "miss_cost": stops("miss_cost", PRICES, 1),
        "false_alarm_cost": stops("false_alarm_cost", PRICES, 1),
        "threshold": control,
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[draw],
        steps=[priced],
        pointer=pointer,
        first=first,
        height=400,
        alt="Histograms of the scores with a threshold, the cost of every threshold, and the "
        "confusion matrix at this one.",
    )


def simulated_marker(n: int = 10_000) -> tuple[Array, Array]:
    """Whole-number readings of n healthy and n ill people: bells around 40 and 60, with sd 10."""
    bell = 10 * ndtri((np.arange(n) + 0.5) / n)  # evenly spaced quantiles, so there is no noise
    levels = np.floor(np.concatenate([40 + bell, 60 + bell])).clip(5, 94)
    return np.repeat(["healthy", "ill"], n), levels


def _rounded(prevalence: float) -> float:
    return min(float(f"{prevalence:.3g}"), 0.999)
