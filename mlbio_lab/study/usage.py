"""Which features a fitted model uses, and how often other training sets lead to the same ones."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array
from .design import Design
from .ranking import cautious_t


def unwrap(model: Any, X: pd.DataFrame) -> tuple[Any, pd.DataFrame]:
    """The classifier that ends a pipeline, ours or scikit-learn's, and X as it arrives there."""
    for name in ("best_model_", "best_estimator_"):
        model = getattr(model, name, model)
    if not isinstance(steps := getattr(model, "steps", None), list | tuple):
        return model, X
    *transformers, last = [step[1] if isinstance(step, tuple) else step for step in steps]
    values: Any = X
    names: Any = X.columns
    for step in filter(lambda step: hasattr(step, "transform"), transformers):
        values = step.transform(values)
        if isinstance(values, pd.DataFrame):
            names = values.columns
        elif hasattr(step, "get_feature_names_out"):
            names = step.get_feature_names_out(names)
        elif values.shape[1] != len(names):
            names = pd.RangeIndex(values.shape[1])
    values = values.toarray() if hasattr(values, "toarray") else values
    return unwrap(last, pd.DataFrame(values).set_axis(X.index).set_axis(names, axis=1))


def weights(model: Any, n: int) -> Array:
    """Each feature's coefficient or importance, or NaN if the model has no such thing."""
    found = np.atleast_2d(getattr(model, "coef_", getattr(model, "feature_importances_", np.nan)))
    if found.shape[1] != n:
        return np.full(n, np.nan)
    return found[0] if len(found) == 1 else np.abs(found).max(axis=0)


def used(model: Any, names: Any) -> set[Any]:
    return set(pd.Index(names)[weights(model, len(names)) != 0])


def feature_table(
    model: Any, X: pd.DataFrame, design: Design, used_in_folds: list[set[Any]]
) -> pd.DataFrame:
    """For a classifier and the table that it was fitted to. `design` is of the same rows."""
    times = Counter(name for names in used_in_folds for name in names)
    table = pd.DataFrame({"folds": [times[name] for name in X]}, X.columns.rename("feature"))
    table["share of folds"] = table["folds"] / len(used_in_folds)
    numbers = X.apply(pd.to_numeric, errors="coerce").astype(float)
    t = cautious_t(numbers.fillna(numbers.median()).fillna(0).to_numpy(), design.codes)
    table["higher in"] = pd.Series(design.classes[t.argmax(axis=0)], table.index).where(
        t.any(axis=0)
    )
    table["t"] = np.abs(t).max(axis=0)
    weight = weights(model, X.shape[1])
    if not np.isnan(weight).any():
        # A coefficient favours the class that sorts last. Ours is to favour the positive one.
        signed = hasattr(model, "coef_") and len(design.classes) == 2
        sign = -1 if signed and design.judged == [0] else 1
        table["weight" if signed else "importance"] = sign * weight
    return table[weight != 0].sort_values(["folds", "t"], ascending=False, kind="stable")
