"""The features of a study's model: how often each was chosen, and in which class it is higher."""

from typing import Any

import numpy as np
import pandas as pd

from .picture import legend, picture
from .style import COLOURS, plain

HATCHES = ("", "//", "..", "xx", "\\\\", "++")


def feature_use(table: pd.DataFrame) -> Any:
    """From rows of `compare(data).features()`."""
    alt = "Bars of the share of folds that use each feature, and of its t-statistic."
    figure, (left, right) = picture(alt, 2, height=max(300, 100 + 17 * len(table)), sharey=True)
    places, higher, entries = -np.arange(len(table)), table["higher in"].astype(object), {}
    for i, name in enumerate(sorted(higher.fillna("neither").unique(), key=str)):
        rows = (higher.fillna("neither") == name).to_numpy()
        look = {"color": COLOURS[i % 6], "hatch": HATCHES[i % 6], "edgecolor": "white"}
        left.barh(places[rows], table["share of folds"][rows], **look)
        entries[f"higher in {name}"] = right.barh(places[rows], table["t"][rows], **look)
    left.set_yticks(places, [plain(name, 36) for name in table.index], fontsize=9)
    left.set(xlim=(0, 1), xlabel="share of folds that use it")
    left.xaxis.set_major_formatter("{x:.0%}")
    right.set(xlabel="t, in the whole study")
    legend(right, entries, above=True, ncols=2, most=28)
    return figure
