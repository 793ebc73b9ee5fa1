"""Numbers that stand for a gap, such as -9 and 999, must not pass for measurements."""

from collections.abc import Sequence

import numpy as np

from ..core.arrays import Array
from ..core.checks import listing

_BELOW = (-9, -99, -666, -888, -999, -9999, -99999)
_ABOVE = (999, 9999, 99999)


def check_codes(values: Array, names: Sequence[str]) -> None:
    """Stop at a usual code that lies far outside the rest of its column."""
    if not values.size:
        return
    lowest, highest = np.fmin.reduce(values), np.fmax.reduce(values)
    few = len(names) <= 100
    for code in (*_BELOW, *_ABOVE * few):
        suspects = np.flatnonzero((lowest if code < 0 else highest) == code)
        # Among thousands of genes with negative values, one -9 is chance.
        alone = few or not ((lowest < 0) & (lowest != code)).any()
        limit = 0 if code == -9 else 1 / 5
        found = [
            names[j]
            for j in suspects[:200].tolist()
            if (times := np.count_nonzero(values[:, j] == code)) >= (1 if alone else 2)
            and np.count_nonzero(values[:, j] / code > limit) == times
        ]
        if found:
            raise ValueError(
                f"{code} stands far from the other values of {listing(found, 4)}, and is a usual "
                f"code for a gap. Give missing={code} if it is one, or missing=[] if not."
            )
