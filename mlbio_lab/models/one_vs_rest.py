"""Methods made for two classes take more by fitting each class against the rest."""

from typing import Any

import numpy as np

from ..core.arrays import Array, Table
from ..core.checks import check_choice, check_number
from ..core.estimator import Classifier, clone
from ..core.threads import one_thread


class TwoClassModel(Classifier):
    """Subclasses write `_fit_two`. With more classes, see `one_vs_rest_`."""

    class_weight: Any = None
    coef_: Array
    intercept_: float

    def _fit_two(self, X: Array, y: Array, weight: Array) -> None:
        """Learn from y = -1 or +1, where sample i counts weight[i] times."""
        raise NotImplementedError

    def _decide(self, X: Array) -> Array:
        """f(x): above 0 on the side of y = +1."""
        return X @ self.coef_ + self.intercept_

    def _fit(self, X: Array, y: Array) -> None:
        weight = self._class_weights(np.bincount(y))[y]
        with one_thread():
            if len(self.classes_) == 2:
                self._fit_two(X, 2.0 * y - 1, weight)
                return
            self.one_vs_rest_ = [clone(self) for _ in self.classes_]
            for c, model in enumerate(self.one_vs_rest_):
                model.columns_, model.classes_ = self.columns_, np.array([False, True])
                model._fit_two(X, np.where(y == c, 1.0, -1.0), weight)

    def decision_function(self, X: Table) -> Array:
        """f(x), which favours the class that sorts last; with more classes, a column for each."""
        X = self._read(X)
        if len(self.classes_) == 2:
            return self._decide(X)
        return np.column_stack([model._decide(X) for model in self.one_vs_rest_])

    def _class_weights(self, counts: Array) -> Array:
        if not isinstance(self.class_weight, dict):
            check_choice("class_weight, unless a dict,", self.class_weight, [None, "balanced"])
            return counts.mean() / counts if self.class_weight else np.ones(len(counts))
        for label, weight in self.class_weight.items():
            check_choice("A class in class_weight", label, self.classes_.tolist())
            check_number(f"The weight of {label!r}", weight, above=0)
        return np.array([self.class_weight.get(label, 1) for label in self.classes_], dtype=float)
