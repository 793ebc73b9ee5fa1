"""Coefficient paths: every weight against the strength of the penalty."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..core.checks import check_kind
from ..models.logistic_path import CoefficientPath
from .keys import key
from .picture import panel
from .style import GOLD, GREY, INK, add_line, line_style

MOST_LINES = 100
OTHERS: dict[str, Any] = {"color": GREY, "linewidth": 0.6, "alpha": 0.6}


def coefficient_paths(
    path: CoefficientPath, named: int = 4, ax: Axes | None = None, names: Any = None
) -> Any:
    """Colours and names the features that keep the largest weights; up to 100 others are grey.

    `names` gives columns a name to show, such as a gene's for a probe's.
    """
    check_kind("path", path, CoefficientPath, "the result of coefficient_path(X, y)")
    figure, ax = panel(ax, "Each feature's weight against the strength of the penalty.")
    strengths, theta = path.intercepts.index.to_numpy(), path.coefficients.to_numpy()
    order = prominent(path)
    # One line with gaps is far quicker to draw than a line for each feature.
    rest = np.vstack([theta[:, order[named:]], np.full(len(order[named:]), np.nan)])
    across = np.tile(np.append(strengths, np.nan), rest.shape[1])
    ax.plot(across, rest.T.ravel(), **OTHERS)
    shown = short_names(path, order[:named], names)
    entries: dict[str, Any] = {}
    for i, (j, name) in enumerate(zip(order, shown)):
        (entries[name],) = ax.plot(strengths, theta[:, j], **line_style(i))
    ax.axhline(0, color=INK, linewidth=0.6)
    frame_strength(ax, strengths, "weight w")
    key(ax, "The weights", entries | {"other features": OTHERS}, columns=2)
    return figure


def short_names(path: CoefficientPath, columns: Any, names: Mapping[Any, Any] | None) -> list[str]:
    """Names that fit in a key, and that differ even if they began alike."""
    shown: list[str] = []
    for j in columns:
        name = path.columns.name(j)
        name = str(name if names is None else names.get(name, name))
        name = name if len(name) <= 26 else f"{name[:25].rstrip()}…"
        shown.append(f"{name} ({j + 1})" if name in shown else name)
    return shown


def prominent(path: CoefficientPath) -> Array:
    """The columns to draw, ranked by their share of the total weight, all along the path."""
    size = np.abs(path.coefficients.to_numpy())
    share = (size / np.maximum(size.sum(axis=1, keepdims=True), 1e-300)).sum(axis=0)
    return np.argsort(-share, kind="stable")[: min(MOST_LINES, np.count_nonzero(share))]


def frame_strength(ax: Axes, strengths: Array, ylabel: str) -> None:
    ax.set(xscale="log", xlabel="penalty strength λ", ylabel=ylabel)
    if len(strengths) > 1:
        ax.set_xlim(strengths.min(), strengths.max())
    ax.xaxis.set_major_formatter("{x:,g}")
    ax.minorticks_off()


def mark_strength(ax: Axes, strength: float, values: Array, size: float) -> None:
    """A line at this strength, with a dot at each value."""
    add_line(ax, [strength] * 2, ax.get_ylim(), color=INK, linewidth=1.2, clip_on=False)
    look = {"markerfacecolor": GOLD, "markeredgecolor": INK, "markeredgewidth": size / 12}
    place = np.full(len(values), strength)
    add_line(ax, place, values, look, marker="o", markersize=size, linestyle="none", zorder=4)
