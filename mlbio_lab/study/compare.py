"""From a labelled table to an honest comparison of classifiers, in one call."""

from typing import Any

import numpy as np

from ..core.checks import check_number, choose_positive, encode_labels, training_labels
from ..core.columns import Columns, as_table
from .comparison import Comparison
from .study import Study


def compare(
    data: Any,
    *,
    positive: Any = None,
    models: Any = None,
    folds: int = 5,
    features: int = 100,
    random_state: int | None = 0,
) -> Comparison:
    """Cross-validate the course's classifiers and a majority-class baseline on the same folds.

    `data` is a Dataset, whose `groups` stay together. Inside each training set, gaps are filled,
    categories encoded, the best `features` kept (by t) and scaled, and settings and the best model
    chosen (by AUC). With several classes, `positive` is set against the rest; without it, figures
    are means over the classes. A class with fewer samples or groups than `folds` lowers it.
    The course's classifiers weigh the classes equally, so their probabilities ignore prevalence.

    `models` is a list of names from the table and classifiers of your own, or a dict from a name
    to a classifier or to a list of alternatives.
    """
    if isinstance(data, np.ndarray) or hasattr(data, "iloc") or not hasattr(data, "y"):
        raise TypeError("compare takes a Dataset: data = datasets.read_table(path, label=...).")
    check_number("folds", folds, 3, whole=True)
    check_number("features", features, 1, whole=True)
    X = as_table(data.X)
    classes, codes = training_labels(data.y, X.shape)
    y, groups = classes[codes], getattr(data, "groups", None)
    positive = getattr(data, "positive", None) if positive is None else positive
    if positive is not None or len(classes) == 2:
        positive = choose_positive(classes, positive)
        if len(classes) > 2:
            y = np.where(y == positive, str(positive), f"not {positive}").astype(object)
            positive = str(positive)
    unit = np.arange(len(y)) if groups is None else encode_labels(groups, "groups", len(y))[1]
    columns = Columns.of(X)
    numbers = columns.encode(X, allow_missing=True)
    table, has_gaps = X if columns.categories else numbers, bool(np.isnan(numbers.sum()))
    study = Study(table, y, unit, positive, folds, features, has_gaps, random_state)
    # The reader's advice to name a group matters most beside the figure that it would lower.
    advice = [note for note in getattr(data, "notes", ()) if "group=" in note and groups is None]
    return Comparison(X, study, models, [f"These figures may be too high. {a}" for a in advice])
