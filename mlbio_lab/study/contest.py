"""Nested cross-validation of many models at once, in as few fits as it allows.

The inner folds of outer fold i are the other outer folds. A model trained without folds i and j
then serves twice: tested on j it helps to choose for i, and tested on i it helps to choose for j.
So five folds take 10 inner fits of each candidate, not 20.
"""

from functools import cached_property
from typing import Any

import numpy as np

from ..core.arrays import Array
from ..core.checks import listing
from ..core.estimator import clone
from ..core.progress import progress
from ..core.wrapper import fit_with_groups, predict_with_scores
from ..evaluation.curves import roc
from .candidates import BASELINE, BEST, read_models
from .study import Study

Outcome = tuple[Array, Array]  # a test fold's predicted classes, and its scores for each class
INNER_ROWS = 600  # an inner fit only has to rank the candidates, so a sample of the rows will do


class Contest:
    def __init__(self, study: Study, models: Any) -> None:
        self.study, self.tests = study, [test for _, test in study.folds.splits]
        k = len(self.tests)
        # With two folds nothing is left to choose with, and the first candidate stands.
        pairs = {(i, (i + d) % k) for i in range(k) for d in (1, 2)} if k > 2 else set()
        self.pairs = sorted({(min(pair), max(pair)) for pair in pairs})
        fewest = min(len(study.without(i, j)) for i, j in self.pairs or [(0, 0), (1, 1)])
        named = read_models(models, min(fewest, INNER_ROWS), study.random_state)
        self.names = [name for name, settings in named.items() for _ in settings]
        self.models = [model for settings in named.values() for model in settings]

    @cached_property
    def ratings(self) -> Array:
        """ratings[i, m]: candidate m's mean AUC in the inner folds, which never touch fold i."""
        totals, counts = np.zeros((len(self.tests), len(self.models))), np.zeros(len(self.tests))
        everyone = range(len(self.models))
        for i, j in progress(self.pairs if len(everyone) > 1 else [], "Choosing settings"):
            train = self.study.thinned(self.study.without(i, j), INNER_ROWS)
            test = np.concatenate([self.tests[i], self.tests[j]])
            for m, (_, scores) in self.run(everyone, train, test).items():
                on_i, on_j = np.split(scores, [len(self.tests[i])])
                totals[i, m] += self.auc(j, on_j)
                totals[j, m] += self.auc(i, on_i)
            counts[[i, j]] += 1
        return np.round(totals / np.maximum(counts, 1)[:, None], 12)

    def choose(self, ratings: Array, name: str = BEST) -> int:
        """The best-rated candidate of this name, or of any. The first of equals wins."""
        eligible = [name in (BEST, own) for own in self.names]
        return int(np.argmax(np.where(eligible, ratings, -1)))

    def outcomes(self, names: list[str]) -> dict[str, list[Outcome]]:
        """Each name's outcome in each outer fold, with the setting that its inner folds chose."""
        found: dict[str, list[Outcome]] = {name: [] for name in [*names, BASELINE]}
        folds = list(zip(self.study.folds.splits, self.ratings))
        for (train, test), ratings in progress(folds, "Testing"):
            chosen = {name: self.choose(ratings, name) for name in names}
            tried = self.run(set(chosen.values()), train, test)
            for name, m in chosen.items():
                found[name].append(tried[m])
            counts = np.bincount(self.study.folds.codes[train])
            called = self.study.folds.classes[np.full(len(test), counts.argmax())]
            found[BASELINE].append((called, np.tile(counts / len(train), (len(test), 1))))
        return found

    def auc(self, fold: int, scores: Array) -> float:
        """Within one fold, since scores pooled from different fits are biased."""
        codes = self.study.folds.codes[self.tests[fold]]
        return float(np.mean([roc(codes == c, scores[:, c]).auc for c in self.study.judged]))

    def run(self, candidates: Any, train: Array, test: Array) -> dict[int, Outcome]:
        folds = self.study.folds
        X, X_test = self.study.prepared(train, test)  # once, for all the candidates
        groups = None if folds.groups is None else folds.groups[train]
        found = {}
        for m in candidates:
            try:
                fitted = fit_with_groups(clone(self.models[m]), X, folds.y[train], groups)
            except ValueError as error:
                which = f"{listing([self.names[m]])} failed on a fold of {len(train)} samples"
                raise ValueError(f"{which}: {error}") from error
            found[m] = predict_with_scores(fitted, X_test)
        return found
