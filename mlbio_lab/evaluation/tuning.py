"""Choosing settings is part of fitting, so it is a model like any other."""

from collections.abc import Collection
from itertools import product
from typing import Any, Self

import numpy as np
import pandas as pd

from ..core.arrays import Labels, Table
from ..core.checks import check_choice
from ..core.estimator import check_classifier, clone
from ..core.groups import with_groups
from ..core.progress import progress
from ..core.wrapper import Wrapper, fit_with_groups
from .cross_validation import CrossValidation
from .folds import Folds


class Tuned(Wrapper):
    """Cross-validates every setting in `grid` on the training set, and refits with the best.

    Unless `metric` says which, they are judged by accuracy or, when a class is rare, by AUC:
    there, accuracy rewards calling everyone negative. Of equally good settings the first wins.
    `cross_validate(Tuned(...), ...)` is nested
    cross-validation; the winner's figure in `results_` flatters it.
    """

    best_model_: Any
    metric_: str
    results_: pd.DataFrame

    def __init__(
        self,
        model: Any,
        grid: dict[str, Any],
        folds: Any = 5,
        metric: str | None = None,
        random_state: int | None = 0,
    ) -> None:
        self.model = model
        self.grid = grid
        self.folds = folds
        self.metric = metric
        self.random_state = random_state

    def _choose(self, settings: list[dict[str, Any]], data: Folds, metric: str) -> list[float]:
        """Try every setting on the same folds of the training set, and keep the best."""
        figures = []
        for setting in progress(settings, "Tuning"):
            candidate = clone(self.model).set_params(**setting)
            figures.append(self._cross_validated(candidate, data, metric))
        best = np.argmax(np.round(figures, 12))  # of equals, the first
        self.best_params_ = settings[best]
        return figures

    def fit(self, X: Table, y: Labels, groups: Labels = None) -> Self:
        settings = self._settings()
        data = Folds(X, y, self.folds, groups, self.random_state)
        metric = self.metric or ("auc" if _has_a_rare_class(data) else "accuracy")
        with self._draft() as draft:
            figures = draft._choose(settings, data, metric)
            # Cloned twice, since a setting may itself be a model.
            winner = clone(clone(self.model).set_params(**draft.best_params_))
            draft.best_model_ = fit_with_groups(winner, data.X, with_groups(y, None), data.groups)
            draft.classes_, draft.metric_ = draft.best_model_.classes_, metric
            draft.results_ = pd.DataFrame(settings).assign(**{metric: figures})
        return self

    def _cross_validated(self, model: Any, data: Folds, metric: str) -> float:
        either = data.classes[1] if len(data.classes) == 2 else None  # both give the same AUC
        figure = getattr(CrossValidation(model, data, either, self.random_state, False), metric)
        if np.isnan(figure):
            raise ValueError("There are too few samples of a class for AUC: use metric='accuracy'.")
        return figure

    def _settings(self) -> list[dict[str, Any]]:
        """Every combination of the grid's values."""
        check_choice("metric", self.metric, [None, "accuracy", "auc"])
        lists = list(self.grid.values()) if isinstance(self.grid, dict) else []
        usable = [isinstance(v, Collection) and not isinstance(v, str) and len(v) for v in lists]
        if not usable or not all(usable):
            raise ValueError("grid gives a list of values for each setting: {'k': [1, 5, 15]}.")
        check_classifier(self.model)
        return [dict(zip(self.grid, values)) for values in product(*lists)]

    def _inner(self) -> Any:
        return getattr(self, "best_model_", self.model)


def _has_a_rare_class(data: Folds) -> bool:
    """One with under two thirds of an even share: a third of the samples, for two classes."""
    counts = np.bincount(data.codes)
    return bool(counts.min() < 2 / 3 * counts.mean())
