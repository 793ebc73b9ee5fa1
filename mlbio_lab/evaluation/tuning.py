"""Choosing settings is part of fitting, so it is a model like any other."""

from collections.abc import Collection
from itertools import product
from typing import Any, Self

import numpy as np
import pandas as pd

from ..core.arrays import Labels, Table
from ..core.checks import check_choice
from ..core.estimator import check_classifier, clone
from ..core.progress import progress
from ..core.wrapper import Wrapper, fit_with_groups
from .cross_validation import cross_validate
from .folds import Folds


class Tuned(Wrapper):
    """Cross-validates every setting in `grid` on the training set, and refits with the best.

    Of equally good settings the first wins. `cross_validate(Tuned(...), ...)` is nested
    cross-validation; the winner's figure in `results_` flatters it.
    """

    def __init__(
        self,
        model: Any,
        grid: dict[str, Any],
        folds: Any = 5,
        metric: str = "accuracy",
        random_state: int | None = 0,
    ) -> None:
        self.model = model
        self.grid = grid
        self.folds = folds
        self.metric = metric
        self.random_state = random_state

    def fit(self, X: Table, y: Labels, groups: Labels = None) -> Self:
        check_choice("metric", self.metric, ["accuracy", "auc"])
        lists = list(self.grid.values()) if isinstance(self.grid, dict) else []
        usable = [isinstance(v, Collection) and not isinstance(v, str) and len(v) for v in lists]
        if not usable or not all(usable):
            raise ValueError("grid gives a list of values for each setting: {'k': [1, 5, 15]}.")
        check_classifier(self.model)
        settings = [dict(zip(self.grid, values)) for values in product(*lists)]
        data = Folds(X, y, self.folds, groups, self.random_state)  # the same folds for every one
        either = data.classes[1] if len(data.classes) == 2 else None  # both give the same AUC
        figures = []
        for setting in progress(settings, "Tuning"):
            candidate = clone(self.model).set_params(**setting)
            result = cross_validate(candidate, X, y, either, data.splits, groups, self.random_state)
            figures.append(getattr(result, self.metric))
        if np.isnan(figures).any():
            raise ValueError("There are too few samples of a class for AUC: use metric='accuracy'.")
        best = settings[int(np.argmax(np.round(figures, 12)))]
        winner = clone(clone(self.model).set_params(**best))  # a setting may itself be a model
        self.best_model_ = fit_with_groups(winner, X, y, groups)
        self.best_params_, self.classes_ = best, self.best_model_.classes_
        self.results_ = pd.DataFrame(settings).assign(**{self.metric: figures})
        return self

    def _inner(self) -> Any:
        return getattr(self, "best_model_", self.model)
