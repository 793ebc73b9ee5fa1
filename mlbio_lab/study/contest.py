"""Nested cross-validation of many models at once, in as few fits as it allows.

The inner folds of outer fold i are the other outer folds. A model trained without folds i and j
then serves twice: tested on j it helps to choose for i, and tested on i it helps to choose for j.
So five folds take 10 inner fits of each candidate, not 20.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Array
from ..core.checks import listing
from ..core.estimator import clone
from ..core.progress import progress
from ..core.wrapper import fit_with_groups, predict_with_scores
from .candidates import BASELINE, BEST, Candidate, list_candidates, read_models
from .design import Design
from .preparation import Preparation
from .splits import make_folds

INNER_ROWS = 600  # an inner fit only has to rank the candidates, so a sample of the rows will do


class Outcome(NamedTuple):
    rows: Array  # those tested
    predicted: Array
    scores: Array  # a column for each class


class Fit(NamedTuple):
    model: Any
    features: Any  # the names of the columns that it was handed
    outcome: Outcome


@dataclass(frozen=True, eq=False)
class Contest:
    design: Design
    preparation: Preparation
    models: Any  # as given to `compare`
    sizes: list[int]
    most_folds: int
    repeats: int
    random_state: int | None

    @cached_property
    def tests(self) -> list[Array]:
        """The rows of every test fold, repeat after repeat."""
        repeats = make_folds(self.design, self.most_folds, self.repeats, self.random_state)
        return [test for tests in repeats for test in tests]

    @property
    def folds(self) -> int:
        return len(self.tests) // self.repeats

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The folds that inner fits leave out. With two folds there is nothing to choose with."""
        k = self.folds
        pairs = {tuple(sorted([i, (i + d) % k])) for i in range(k) for d in (1, 2) if k > 2}
        return [(i + r * k, j + r * k) for r in range(self.repeats) for i, j in sorted(pairs)]

    @cached_property
    def candidates(self) -> list[Candidate]:
        left_out = self.pairs or [(i, i) for i in range(len(self.tests))]
        fewest = min(len(np.unique(self.training(*pair))) for pair in left_out)
        named = read_models(self.models, min(fewest, INNER_ROWS), self.random_state)
        return list_candidates(named, self.sizes)

    def training(self, *folds: int) -> Array:
        """The rows to train on when these folds are left out."""
        left_out = [row for i in folds for row in self.tests[i]]
        return self.design.balanced(np.delete(self.design.rows, left_out), self.random_state)

    @cached_property
    def ratings(self) -> Array:
        """ratings[i, m]: candidate m's mean AUC in the inner folds, which never touch fold i."""
        everyone = range(len(self.candidates))
        totals, counts = np.zeros((len(self.tests), len(everyone))), np.zeros(len(self.tests))
        for i, j in progress(self.pairs if len(everyone) > 1 else [], "Choosing settings"):
            train, test = self._rationed(self.training(i, j)), np.r_[self.tests[i], self.tests[j]]
            for m, fit in self.run(everyone, train, test).items():
                on_i, on_j = np.split(fit.outcome.scores, [len(self.tests[i])])
                totals[i, m] += self.design.auc(self.tests[j], on_j)
                totals[j, m] += self.design.auc(self.tests[i], on_i)
            counts[[i, j]] += 1
        return np.round(totals / np.maximum(counts, 1)[:, None], 12)

    def choose(self, ratings: Array, name: str = BEST) -> int:
        """The best-rated candidate of this name, or of any. The first of equals wins."""
        eligible = [name in (BEST, candidate.name) for candidate in self.candidates]
        return int(np.argmax(np.where(eligible, ratings, -1)))

    def outcomes(self, names: list[str]) -> dict[str, list[Outcome]]:
        """Each name's outcome in each outer fold, with the setting that its inner folds chose."""
        found: dict[str, list[Outcome]] = {name: [] for name in [*names, BASELINE]}
        for i, ratings in progress(list(enumerate(self.ratings)), "Testing"):
            train, test = self.training(i), self.tests[i]
            chosen = {name: self.choose(ratings, name) for name in names}
            fits = self.run(set(chosen.values()), train, test)
            for name, m in chosen.items():
                found[name].append(fits[m].outcome)
            shares = np.bincount(self.design.codes[train]) / len(train)
            called = self.design.classes[np.full(len(test), shares.argmax())]
            found[BASELINE].append(Outcome(test, called, np.tile(shares, (len(test), 1))))
        return found

    def run(self, which: Iterable[int], train: Array, test: Array) -> dict[int, Fit]:
        """Fit these candidates to one training set, which is prepared once for them all."""
        y, table, fits = self.design.y[train], self.preparation.X, {}
        if size := max(self.candidates[m].size or 0 for m in which):
            ready, ready_test, ranked = self.preparation.prepared(train, test, y, size)
        for m in which:
            name, model, n = self.candidates[m]
            if n is None:
                X, X_test, names = table.iloc[train], table.iloc[test], table.columns
            else:
                X, X_test, names = ready[:, :n], ready_test[:, :n], ranked[:n]
            try:
                model = fit_with_groups(clone(model), X, y, self.groups(train))
            except ValueError as error:
                where = f"{listing([name])} failed on a fold of {len(train)} samples"
                raise ValueError(f"{where}: {error}") from error
            fits[m] = Fit(model, names, Outcome(test, *predict_with_scores(model, X_test)))
        return fits

    def groups(self, rows: Array) -> Array | None:
        """For a model that makes folds of its own. Copies of one row belong together too."""
        return self.design.unit[rows] if self.design.grouped or self.design.batched else None

    def _rationed(self, rows: Array) -> Array:
        """If there are too many rows, an equal ration of each class: a rare one keeps all."""
        if len(rows) <= INNER_ROWS:
            return rows
        rows = np.random.default_rng(self.random_state).permutation(rows)
        codes, n_classes = self.design.codes[rows], len(self.design.classes)
        ration = max(INNER_ROWS // n_classes, 20)
        return np.concatenate([rows[codes == c][:ration] for c in range(n_classes)])
