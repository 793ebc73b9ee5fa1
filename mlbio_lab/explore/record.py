"""The record that naive Bayes is asked about: made up with controls, or a held-out row."""

import keyword
import re
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.columns import Columns
from .engine.controls import choice, score_slider, snap

UNKNOWN = "?"
# Names that the explorer uses itself, and so no feature's control may have.
TAKEN = {"X", "y", "positive", "show", "hide", "smoothing", "bins", "binned", "axes", "figure"}
TAKEN |= {"fine", "model", "profiles", "chosen"}


class RecordControls:
    """A control for each feature of X, and the `values` over which to draw that feature."""

    def __init__(self, X: pd.DataFrame) -> None:
        columns = Columns.of(X)
        numbers = columns.encode(X, allow_missing=True)
        self.names = X.columns
        self.controls: dict[str, Any] = {}
        self.values: list[Array] = []
        self.is_number = [j not in columns.categories for j in range(X.shape[1])]
        for j, column in enumerate(numbers.T):
            if self.is_number[j]:
                known = np.nan_to_num(column[:1]) if np.isnan(column).all() else column
                control = score_slider([np.nanmin(known), np.nanmax(known)])
                control.value = snap(control, np.nanmedian(known))
                self.values.append(np.linspace(control.min, control.max, 160))
            else:
                control = choice([*columns.categories[j].difference([UNKNOWN], False), UNKNOWN])
                self.values.append(columns.categories[j].to_numpy())
            control.description = columns.name(j)
            self.controls[self._key(columns.name(j), j)] = control

    def record(self, chosen: Mapping[str, Any]) -> list[Any]:
        return [None if value == UNKNOWN else value for value in chosen.values()]

    def one_at_a_time(self) -> pd.DataFrame:
        """Records that know one feature only, so that their likelihood is that one factor."""
        parts = [pd.DataFrame({j: values}) for j, values in enumerate(self.values)]
        return pd.concat(parts).set_axis(self.names, axis=1)

    def _key(self, name: str, j: int) -> str:
        """A name that can be given as a keyword, such as marital_status."""
        key = re.sub(r"\W+", "_", name).strip("_")
        usable = key.isidentifier() and not keyword.iskeyword(key)
        return key if usable and key not in TAKEN | set(self.controls) else f"feature_{j}"
