"""A Dataset's groups travel with its X and y, so that no split cuts through one unasked."""

from typing import Any, Self

import numpy as np
import pandas as pd

from .arrays import Array, Labels, Table
from .checks import check_order, encode_labels

KEY = "mlbio_lab groups"  # in pandas' `attrs`, which selections and arithmetic pass on


class GroupOfSample(dict[Any, int]):
    """From a sample's name in the index to the number of its group."""

    def __deepcopy__(self, _: Any) -> Self:
        return self  # pandas would copy it at every step, and it never changes


def with_groups[T: (pd.DataFrame, pd.Series)](table: T, groups: Labels) -> T:
    """The same table, carrying these groups or, given None, carrying none."""
    if groups is None and KEY not in getattr(table, "attrs", ()):
        return table
    table = table.copy(deep=False)
    table.attrs.pop(KEY, None)
    if groups is not None:
        if isinstance(table.index, pd.RangeIndex):  # so that a later reset_index can be told
            table.index = pd.Index(table.index.to_numpy(), name=table.index.name)
        pairs = set(zip(table.index, encode_labels(groups, "groups", len(table))[1].tolist()))
        group_of = GroupOfSample(pairs)
        # A name that stands in two groups identifies neither.
        table.attrs[KEY] = group_of if len(group_of) == len(pairs) else GroupOfSample()
    return table


def groups_of(X: Table, y: Labels, groups: Labels = None) -> Array | None:
    """Each row's group, as a number: from `groups`, or else as X or y carries it.

    `groups=False` says that there are none.
    """
    if groups is False:
        return None
    if groups is not None:
        check_order(X, groups)
        check_order(y, groups)
        return encode_labels(groups, "groups", None if y is None else np.size(y))[1]
    carriers = [t for t in (X, y) if isinstance(getattr(t, "attrs", {}).get(KEY), GroupOfSample)]
    for table in carriers:
        found = [table.attrs[KEY].get(name) for name in table.index]
        if None not in found and not isinstance(table.index, pd.RangeIndex):
            return encode_labels(found)[1]
    if carriers:
        raise ValueError(
            "These samples come in groups, but their index no longer says which sample is which. "
            "Give groups= with a value for each row, or groups=False to split through the groups."
        )
    return None
