"""Let several models vote."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_choice
from ..core.columns import Columns
from ..core.estimator import Classifier, clone, takes_gaps
from ..core.wrapper import fit_with_groups
from ..features.pipeline import Pipeline
from ..features.scaling import StandardScaler
from .knn import KNN
from .logistic import LogisticRegression
from .tree import DecisionTree


class Vote(Classifier):
    """One vote for each model or, if `soft`, the mean of their probabilities.

    By default the voters are kNN, logistic regression (both on z-scores) and a tree.
    """

    accepts_categories = accepts_missing = True  # that is for the voters to say
    models_: list[Any]

    def __init__(self, models: Sequence[Any] | None = None, soft: bool = False) -> None:
        self.models = models
        self.soft = soft

    def fit(self, X: Table, y: Labels, groups: Labels = None) -> Self:
        models = clone(self._voters())
        if not (isinstance(models, list | tuple) and models and all(map(_can_fit, models))):
            raise ValueError("models must be a list of classifiers: Vote([KNN(), DecisionTree()]).")
        check_choice("soft", self.soft, [False, True])
        for model in models:
            if self.soft and not hasattr(model, "predict_proba"):
                raise ValueError(f"{model!r} gives no probabilities to average: use soft=False.")
        with self._draft() as draft:
            draft.models_ = [fit_with_groups(model, X, y, groups) for model in models]
            draft.classes_, draft.columns_ = draft.models_[0].classes_, Columns.of(X)
        return self

    def predict_proba(self, X: Table) -> Array:
        self._check_fitted()
        votes = [ballot(model, X, self.classes_, self.soft) for model in self.models_]
        return np.mean(votes, axis=0).round(12)

    def _voters(self) -> Any:
        return _three_kinds() if self.models is None else self.models

    def _takes_gaps(self) -> bool:
        return all(map(takes_gaps, self._voters()))


def ballot(model: Any, X: Table, classes: Array, soft: bool) -> Array:
    """A model's vote, with a column for each of `classes`, even for those that it never met."""
    if soft:
        return model.predict_proba(X) @ (np.asarray(model.classes_)[:, None] == classes)
    return (np.asarray(model.predict(X))[:, None] == classes).astype(float)


def _can_fit(model: Any) -> bool:
    return hasattr(model, "fit") and hasattr(model, "predict")


def _three_kinds() -> list[Any]:
    scaled = [Pipeline(StandardScaler(), model) for model in (KNN(), LogisticRegression(l2=0.5))]
    return [*scaled, DecisionTree()]
