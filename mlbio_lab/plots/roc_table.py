"""The table behind a short ROC curve, drawn so that a row can be marked."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from ..evaluation.curves import ROC
from .keys import key
from .style import GOLD, INK

MOST_ROWS = 12
MARKED: dict[str, Any] = {"facecolor": (GOLD, 0.35), "clip_on": False}


def fits_table(curve: ROC) -> bool:
    """Whether there are few enough thresholds and samples, and three digits tell the rows apart."""
    rows, short = len(curve.thresholds), max(curve.tp[-1], curve.fp[-1]) < 1000
    return short and rows <= MOST_ROWS and rows == len({f"{t:.3g}" for t in curve.thresholds})


def draw_roc_table(ax: Axes, curve: ROC) -> None:
    ax.set(xlim=(0, 1), ylim=(len(curve.thresholds) - 0.5, -1.5))
    ax.set_axis_off()
    columns: dict[str, tuple[float, Any]] = {
        "score ≥": (0.27, [f"{t:.3g}".replace("inf", "∞") for t in curve.thresholds]),
        "TP": (0.41, [f"{count:,}" for count in curve.tp]),
        "FP": (0.54, [f"{count:,}" for count in curve.fp]),
        "FPR": (0.75, [f"{rate:.2f}" for rate in curve.fpr]),
        "TPR": (0.96, [f"{rate:.2f}" for rate in curve.tpr]),
    }
    for heading, (x, cells) in columns.items():
        for row, cell in enumerate([heading, *cells], start=-1):
            ax.text(x, row, cell, ha="right", va="center", fontsize=10, in_layout=False)
    key(ax, "Every threshold", {"this one": Patch(**MARKED)})
    ax.axhline(-0.5, xmax=0.98, color=INK, linewidth=0.8)


def mark_row(ax: Axes, row: int) -> None:
    ax.add_artist(Rectangle((0, row - 0.5), 0.98, 1, **MARKED))
