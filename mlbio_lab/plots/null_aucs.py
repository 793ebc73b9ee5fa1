"""The AUCs that shuffled labels reach."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..core.checks import as_scores, check_kind, check_number
from .picture import legend, panel
from .style import INK, line_style


def null_aucs(aucs: dict[Any, Any], observed: float, ax: Axes | None = None) -> Any:
    """A histogram for each entry of a dict from name to AUCs, and a line at the real AUC."""
    check_kind("aucs", aucs, dict | pd.DataFrame, "a dict, such as {'shuffled': aucs}")
    check_number("observed", observed, 0, 1)
    figure, ax = panel(ax, "Histograms of AUC under shuffled labels, with the observed AUC.")
    edges = np.linspace(-0.03, 1.01, 27)  # off the round values that few samples give
    entries: dict[Any, Any] = {}
    for i, (name, values) in enumerate(aucs.items()):
        share = np.histogram(as_scores(values, name="aucs"), edges)[0] / len(values)
        ax.stairs(share, edges, fill=True, alpha=0.2, color=line_style(i)["color"])
        entries[name] = ax.stairs(share, edges, **line_style(i))
    entries[f"observed, {observed:.2f}"] = ax.axvline(observed, color=INK, linewidth=2)
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.set(xlabel="AUC", ylabel="share of shuffles")
    legend(ax, entries, loc="upper left")
    return figure
