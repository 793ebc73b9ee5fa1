"""A labelled table, with what is known about it."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from .checks import check_choice
from .groups import with_groups
from .report import Report


@dataclass(frozen=True, repr=False, eq=False)
class Dataset(Report):
    X: pd.DataFrame  # the features, a row for each sample
    y: pd.Series  # the classes
    positive: Any  # the class to be detected, if one has been named
    groups: pd.Series | None  # samples with the same value must stay in the same fold
    samples: pd.DataFrame  # what else is known of each sample; never a feature
    description: str
    notes: tuple[str, ...] = ()  # what was set aside or changed in reading, and why
    batches: pd.Series | None = None  # samples with the same value were processed together

    def __post_init__(self) -> None:
        for name in ("X", "y"):
            object.__setattr__(self, name, with_groups(getattr(self, name), self.groups))

    def against_rest(self, positive: Any) -> Dataset:
        """The same data with two classes: `positive`, and "other" if there were several."""
        classes = sorted(self.y.unique().tolist(), key=str)
        check_choice("positive", positive, classes)
        if len(classes) == 2:
            return replace(self, positive=positive)
        name = str(positive)
        rest = "not other" if name == "other" else "other"
        y = (self.y == positive).map({True: name, False: rest})
        return replace(self, y=y, positive=name)

    def table(self) -> pd.DataFrame:
        counts = self.y.value_counts().sort_index()
        return pd.DataFrame({"samples": counts, "share": counts / len(self.y)})

    def caption(self) -> str:
        facts = [f"{self.X.shape[0]:,} samples x {self.X.shape[1]:,} features"]
        facts.append(f"{int(self.X.isna().to_numpy().sum()):,} missing values")
        if self.groups is not None:
            facts.append(f"{self.groups.nunique():,} groups")
        if self.batches is not None:
            facts.append(f"{self.batches.nunique():,} batches")
        if self.positive is not None:
            facts.append(f"positive class: {self.positive}")
        return "\n".join([self.description, "; ".join(facts), *self.notes])


def unpacked(X: Any, y: Any, positive: Any, groups: Any) -> tuple[Any, Any, Any, Any]:
    """The same four, with those that were left out taken from X if it is a whole Dataset."""
    if not isinstance(X, Dataset):
        return X, y, positive, groups
    if y is not None:
        raise TypeError("X is a whole Dataset, with its own y: give it alone, or give data.X.")
    positive = X.positive if positive is None else positive
    return X.X, X.y, positive, X.groups if groups is None else groups
