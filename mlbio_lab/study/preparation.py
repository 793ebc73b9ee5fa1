"""What happens to the table before a model sees it. Each step learns from training rows alone."""

from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..features.counts import NormaliseCounts
from ..features.imputer import Imputer
from ..features.scaling import StandardScaler
from .depth import NormaliseGenes, count_columns
from .encoding import ABSENT, VALUE, Encode
from .ranking import SelectByEvidence


class Preparation:
    def __init__(self, X: pd.DataFrame, counts: bool | None) -> None:
        self.X, self.encoder = X, Encode().fit(X)
        # Encoding only respells each row, so it can be done once for all the folds.
        self.numbers = np.ascontiguousarray(self.encoder.transform(X))
        self.names, self.numeric = self.encoder.names_, self.encoder.holds_ == VALUE
        self.absences = int(np.sum(self.encoder.holds_ == ABSENT))
        self.width = len(self.names) - self.absences
        self.genes = count_columns(self.numbers, self.names, self.numeric, counts)
        self._counts = self.numbers.compress(self.genes, axis=1).round()
        self._at_depth: dict[float, Array] = {}

    def steps(self, size: int, rows: Array) -> list[Any]:
        """The steps as the start of a Pipeline, to be fitted to these rows."""
        whole = len(np.unique(rows)) == len(self.X)
        encoder = self.encoder if whole else Encode().fit(self.X.iloc[rows])
        steps: list[Any] = [Encode()]
        if self.genes.any():
            is_gene = np.isin(encoder.source_, self.encoder.source_[self.genes])
            others = np.flatnonzero(~is_gene | (encoder.holds_ != VALUE))
            steps.append(NormaliseGenes(tuple(others.tolist())))
        selector = SelectByEvidence(size, int(np.sum(encoder.holds_ == ABSENT)))
        return [*steps, Imputer(), selector, StandardScaler()]

    def prepared(self, train: Array, test: Array, y: Array, size: int) -> tuple[Array, Array, Any]:
        """Both sets of rows after those steps, with the best feature first; and their names."""
        X, X_test = self._normalised(train, test)
        if self.absences:
            imputer = Imputer().fit(X)
            X, X_test = imputer.transform(X), imputer.transform(X_test)
        best = SelectByEvidence(size, self.absences).fit(X, y).selected_
        scaler = StandardScaler().fit(X[:, best])
        return scaler.transform(X[:, best]), scaler.transform(X_test[:, best]), self.names[best]

    def _normalised(self, train: Array, test: Array) -> tuple[Array, Array]:
        if not self.genes.any():
            return self.numbers[train], self.numbers[test]
        learned = NormaliseCounts().fit(self._counts[train])
        # Thinning is slow, works row by row, and most folds arrive at the same few depths.
        if learned.depth_ not in self._at_depth:
            if len(self._at_depth) == 4:
                del self._at_depth[max(self._at_depth)]
            table, every_gene = self.numbers.copy(), NormaliseCounts(learned.depth_, min_reads=0)
            table[:, self.genes] = every_gene.fit_transform(self._counts)
            self._at_depth[learned.depth_] = table
        table, kept = self._at_depth[learned.depth_], ~self.genes
        kept[np.flatnonzero(self.genes)[learned.kept_]] = True
        return np.where(kept, table[train], 0), np.where(kept, table[test], 0)
