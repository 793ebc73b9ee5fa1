"""Scores that point the right way, whichever class is called positive."""

from typing import Any

from ..core.arrays import Array, Table
from ..core.checks import choose_positive
from ..core.estimator import class_scores


def positive_scores(model: Any, X: Table, positive: Any = None) -> Array:
    """High for the positive class: its probability, or failing that the decision value.

    `decision_function` favours the class that sorts last, so for "cancer" against "normal" it
    would turn the AUC into 1 - AUC.
    """
    scores = class_scores(model, X)
    classes = model.classes_.tolist()
    return scores[:, classes.index(choose_positive(model.classes_, positive))]
