"""Everyday charts of a pandas table, so that a lesson's plotting takes one line."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from .picture import legend, panel
from .style import BLUE, INK, MARKERS, line_style, plain


def lines(table: Any, ylabel: str, ax: Axes | None = None, **settings: Any) -> Any:
    """A line for each column against the index, whose name labels x. Settings go to `Axes.set`."""
    table = as_numbers(table)
    xlabel = settings.pop("xlabel", table.index.name or "")
    figure, ax = panel(ax, f"{ylabel} against {xlabel}.")
    entries = {}
    for i, (name, values) in enumerate(table.items()):
        marker = MARKERS[i % len(MARKERS)] if len(table) <= 25 else None
        (entries[name],) = ax.plot(
            table.index, values, marker=marker, markersize=5, **line_style(i)
        )
    # The scales go first, since setting one discards any ticks chosen before it.
    ax.set(**{name: settings.pop(name) for name in ("xscale", "yscale") if name in settings})
    if ax.get_xscale() == "log":
        ax.xaxis.set_major_formatter("{x:,g}")
    ax.set(**{"xlabel": plain(xlabel, 60), "ylabel": plain(ylabel)} | settings)
    for axis, ticks in ((ax.xaxis, "xticks"), (ax.yaxis, "yticks")):
        if ticks in settings:
            axis.minorticks_off()  # a short log axis labels these too, over the chosen ones
    if len(entries) > 1:
        legend(ax, entries, most=40)
    return figure


def bars(values: pd.Series, xlabel: str, ax: Axes | None = None) -> Any:
    """A horizontal bar for each value, the first on top."""
    table = as_numbers(pd.Series(values) if isinstance(values, dict) else values)
    if table.shape[1] > 1:
        raise ValueError("Bars show one column: choose it, as in table['name'].")
    values = table.iloc[:, 0]
    figure, ax = panel(ax, f"Bars of {xlabel}.")
    places = -np.arange(len(values))
    ax.barh(places, values, color=BLUE)
    ax.set_yticks(places, [plain(name, 44) for name in values.index], fontsize=9)
    ax.set_xlabel(plain(xlabel))
    return figure


def heatmap(table: pd.DataFrame, label: str, ax: Axes | None = None) -> Any:
    """A small table in colour, with each value written in its cell."""
    table = as_numbers(table)
    across, up = table.columns.name or "", table.index.name or ""
    figure, ax = panel(ax, f"{label} by {across} and {up}.")
    values = table.to_numpy(dtype=float)
    ax.imshow(values, cmap="cividis", origin="lower", aspect="auto")
    for (row, column), value in np.ndenumerate(values):
        colour = INK if value > (np.nanmin(values) + np.nanmax(values)) / 2 else "white"
        ax.text(column, row, f"{value:.2f}", ha="center", va="center", color=colour, fontsize=9)
    for axis, names in ((ax.xaxis, table.columns), (ax.yaxis, table.index)):
        axis.set_ticks(
            range(len(names)), [f"{n:,g}" if isinstance(n, float) else plain(n, 24) for n in names]
        )
    ax.set(xlabel=plain(across), ylabel=plain(up))
    ax.set_title(plain(label), fontsize=10)
    return figure


def as_numbers(table: Any) -> pd.DataFrame:
    """Whatever pandas can make a table of, if it holds numbers."""
    try:
        numbers = pd.DataFrame(table).astype(float)
    except TypeError, ValueError:
        raise ValueError(
            "A chart takes a table of numbers: drop columns of text, count classes with "
            ".value_counts(), or take a result's .table()."
        ) from None
    if numbers.empty:
        raise ValueError("The table is empty: there is nothing to draw.")
    return numbers
