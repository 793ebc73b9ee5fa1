"""The cost of each threshold, as a multiple of the cost of doing without the classifier."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..core.arrays import Array
from ..evaluation.costs import Costs
from .curves import draw_operating_point
from .picture import legend
from .style import GREEN, GREY, INK, add_line

TOP = 2.0  # above this the curve leaves the panel, and the dot waits at the edge
CHEAPEST: dict[str, Any] = {"marker": "*", "markersize": 13, "color": GREEN, "linestyle": "none"}


def frame_costs(ax: Axes, xlim: tuple[float, float]) -> None:
    ax.set(xlim=xlim, ylim=(0, 1.06 * TOP), xlabel="threshold", ylabel="relative cost")
    ax.set_yticks([0, 1, TOP], ["0", "1", f"{TOP:g}+"])
    no_test = ax.axhline(1, color=GREY, linestyle=":", linewidth=1.5)
    entries = {"cheapest": Line2D([], [], **CHEAPEST), "best without a test": no_test}
    legend(ax, entries, above=True, handlelength=1.2)


def draw_costs(ax: Axes, costs: Costs, threshold: float) -> None:
    """The curve, a star at its lowest point, and a dot at this threshold."""
    cost, falling = costs.per_sample, costs.curve.thresholds
    relative = cost / min(cost[0], cost[-1])  # without a test: call nobody, or call everybody
    left, right = ax.get_xlim()

    def height(at: Array | float) -> Array:
        return relative[np.searchsorted(-falling, -at, side="right") - 1]

    across = np.linspace(left, right, 400)  # about a place to a pixel, however many scores
    add_line(ax, across, height(across).clip(max=2 * TOP), color=INK, linewidth=2)
    draw_operating_point(ax, threshold, min(float(height(threshold)), TOP))
    best = min(costs.cheapest_threshold, right)
    add_line(ax, [best], [relative.min()], CHEAPEST, zorder=6, clip_on=False)
