"""A confusion matrix, and the cost of each threshold as a multiple of doing without the test."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle
from matplotlib.text import Text

from ..core.arrays import Array
from ..evaluation.costs import Costs
from ..evaluation.metrics import Confusion
from .curves import draw_operating_point
from .keys import CHANCE, CURVE, HERE, key
from .style import GREEN, INK, PALE, add_line

TOP = 2.0  # above this the curve leaves the panel, and the dot waits at the edge
CHEAPEST: dict[str, Any] = {"marker": "*", "markersize": 13, "color": GREEN, "linestyle": "none"}
# Each cell's column, row and name.
CELLS = {
    "fn": (0, 0, "misses (FN)"),
    "tp": (1, 0, "found (TP)"),
    "tn": (0, 1, "cleared (TN)"),
    "fp": (1, 1, "false alarms (FP)"),
}


def frame_matrix(ax: Axes, tested: int) -> None:
    """The cells lie as they do in the histograms: positives on top, and called on the right."""
    ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5))
    ax.set_xticks([0, 1], ["called\nnegative", "called\npositive"])
    ax.set_yticks([0, 1], ["truly positive", "truly negative"], rotation=90, va="center")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    for column, row, name in CELLS.values():
        look = {"facecolor": PALE if column == row else "white", "edgecolor": INK, "clip_on": False}
        ax.add_artist(Rectangle((column - 0.5, row - 0.5), 1, 1, **look))  # type: ignore[arg-type]
        ax.text(column, row - 0.22, name, ha="center", va="center", fontsize=9, in_layout=False)
    cells = {"right calls": "white", "errors, which cost": PALE}
    patches = {name: Patch(facecolor=colour, edgecolor=INK) for name, colour in cells.items()}
    key(ax, f"Of {tested:,} tested", patches, columns=1)


def draw_matrix(ax: Axes, counts: Confusion) -> None:
    for cell, (column, row, _) in CELLS.items():
        count = f"{round(getattr(counts, cell)):,}"
        ax.add_artist(Text(column, row + 0.08, count, ha="center", va="center", size=16))


def frame_costs(ax: Axes, xlim: tuple[float, float]) -> None:
    ax.set(xlim=xlim, ylim=(0, 1.06 * TOP), xlabel="threshold", ylabel="cost / cost with no test")
    ax.set_yticks([0, 1, TOP], ["0", "1", f"{TOP:g}+"])
    ax.axhline(1, **CHANCE)
    entries = {"all thresholds": CURVE, "this one": HERE, "cheapest": CHEAPEST, "no test": CHANCE}
    key(ax, "The cost", entries, columns=2)


def draw_costs(ax: Axes, costs: Costs, threshold: float) -> None:
    """The curve, a star at its lowest point, and a dot at this threshold."""
    cost, falling = costs.per_sample, costs.curve.thresholds
    relative = cost / min(cost[0], cost[-1])  # without a test: call nobody, or call everybody
    left, right = ax.get_xlim()

    def height(at: Array | float) -> Array:
        return relative[np.searchsorted(-falling, -at, side="right") - 1]

    across = np.linspace(left, right, 400)  # about a place to a pixel, however many scores
    add_line(ax, across, height(across).clip(max=2 * TOP), CURVE)
    draw_operating_point(ax, threshold, min(float(height(threshold)), TOP))
    best = min(costs.cheapest_threshold, right)
    add_line(ax, [best], [relative.min()], CHEAPEST, zorder=6, clip_on=False)
