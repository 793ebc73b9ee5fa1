"""The rote learner: it knows the samples that it has seen, and nothing else."""

import numpy as np

from ..core.arrays import Array, Table
from ..core.estimator import Classifier


class RoteLearner(Classifier):
    """Looks up exact matches. For anything new it can only give the training set's class shares."""

    accepts_categories = True

    def _fit(self, X: Array, y: Array) -> None:
        self.prior_ = np.bincount(y) / len(y)
        self.memory_: dict[tuple[float, ...], list[int]] = {}
        for row, label in zip(X.tolist(), y.tolist()):
            self.memory_.setdefault(tuple(row), [0] * len(self.classes_))[label] += 1

    def predict_proba(self, X: Table) -> Array:
        rows = self._read(X).tolist()
        counts = np.array([self.memory_.get(tuple(row), self.prior_) for row in rows])
        return counts / counts.sum(axis=1, keepdims=True)

    def recognises(self, X: Table) -> Array:
        """True for each sample that has an exact match in the training set."""
        return np.array([tuple(row) in self.memory_ for row in self._read(X).tolist()])
