"""From a labelled table to an honest comparison of classifiers, in one call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..core.checks import check_choice, check_number, check_order, choose_positive, training_labels
from ..core.columns import as_table
from .comparison import Comparison, check_dataset
from .contest import Contest
from .depth import not_detected, zeros_auc
from .design import Design
from .preparation import Preparation
from .splits import default_repeats


def compare(
    data: Any,
    *,
    positive: Any = None,
    models: Any = None,
    folds: int = 5,
    repeats: int | None = None,
    features: int | Sequence[int] = 100,
    counts: bool | None = None,
    zeros_are_biology: bool = False,
    random_state: int | None = 0,
) -> Comparison:
    """Cross-validate the course's classifiers and a majority-class baseline on the same folds.

    `data` is a Dataset: its groups stay together, and its samples are compared within batches.
    Inside each training set, counts are normalised, gaps filled, the best `features` kept (a
    number, or a list to choose from) and scaled, and the best model and settings chosen by AUC.
    With several classes, `positive` is set against the rest; without it, figures are means over
    the classes. `counts` says whether the values are raw counts; by default that is judged.

    `models` is a list of names from the table and classifiers of your own, or a dict from a name
    to a classifier or to a list of alternatives. A pipeline gets the data as read.
    """
    check_dataset("compare", data)
    check_number("folds", folds, 3, whole=True)
    check_number("repeats", 1 if repeats is None else repeats, 1, whole=True)
    check_choice("counts", counts, [None, True, False])
    sizes: list[Any] = np.ravel(features).tolist() or [features]
    for size in sizes:
        check_number("features", size, 1, whole=True)

    check_order(data.X, data.y)
    X = pd.DataFrame(as_table(data.X))
    design = Design.of(data, *_task(data, X.shape, positive))
    design.check_answerable(getattr(getattr(data, "batches", None), "name", None))
    preparation = Preparation(X, counts)
    zeros = 0.5 if zeros_are_biology else _check_zeros(preparation, design)
    sizes = sorted({min(size, len(preparation.names)) for size in sizes})
    repeats = repeats or default_repeats(design)
    return Comparison(
        Contest(design, preparation, models, sizes, folds, repeats, random_state), zeros
    )


def _task(data: Any, shape: tuple[int, int], positive: Any) -> tuple[Any, Any]:
    """The labels to learn, and the positive class if there is one."""
    classes, codes = training_labels(data.y, shape)
    y = classes[codes]
    positive = getattr(data, "positive", None) if positive is None else positive
    if positive is None and len(classes) > 2:
        return y, None
    positive = choose_positive(classes, positive)
    if len(classes) == 2:
        return y, positive
    return np.where(y == positive, str(positive), f"not {positive}").astype(object), str(positive)


def _check_zeros(preparation: Preparation, design: Design) -> float:
    """Values that are already normalised cannot be thinned, so their depth cannot be hidden."""
    X, genes = preparation.numbers, preparation.genes
    if (gaps := np.isnan(X)[:, genes]).any() and (blanks := zeros_auc(gaps, design)) > 0.5:
        raise ValueError(
            f"The number of empty cells among a sample's counts predicts its class (AUC "
            f"{blanks:.2f}), and empty cells cannot be brought to one depth. If they mean no "
            "reads, write 0 in them. If the difference is real, pass zeros_are_biology=True."
        )
    zeros = zeros_auc(not_detected(X[:, preparation.numeric & ~genes]), design)
    if zeros >= 0.7:
        raise ValueError(
            f"The number of zeros or gaps in a sample alone predicts its class (AUC {zeros:.2f}). "
            "That is the mark of unequal sequencing depth or loading, which normalised values "
            "such as log CPM still carry, and any model would report it as biology. Give the raw "
            "counts instead, for compare to bring to one depth. If the classes truly differ in "
            "how much is detected, pass zeros_are_biology=True."
        )
    return zeros
