"""The result of `compare`."""

from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Table
from ..core.checks import check_choice, check_number, listing
from ..core.columns import Columns
from ..core.report import Report
from ..core.wrapper import fit_with_groups, predict_with_scores
from ..evaluation.curves import roc
from ..features.pipeline import Pipeline
from .candidates import BASELINE, BEST
from .comparison_figures import METRICS, fold_figures, remarks
from .contest import Contest
from .shuffling import ShuffleTest, run_shuffles
from .study import Study
lazy from ..plots.mean_curves import mean_curves  # so that comparing needs no matplotlib


class Comparison(Report):
    """`auc` is the figure to report, `best` the model to use; `by_fold` and `chosen` give detail.

    The winner's own row flatters it, since luck helped it to win. The first row of the table
    tests the whole procedure instead: each fold picks a winner without seeing its test samples.
    """

    def __init__(self, X: Table, study: Study, models: Any, cautions: list[str]) -> None:
        self._X, self._study, self._models, self.positive = X, study, models, study.positive
        self._cautions = cautions
        self._contest = contest = Contest(study, models)
        names = list(dict.fromkeys(contest.names))
        self._outcomes = contest.outcomes([BEST, *names])
        rows = [
            {"model": name, "fold": fold + 1} | fold_figures(study, contest.tests[fold], *outcome)
            for name, outcomes in self._outcomes.items()
            for fold, outcome in enumerate(outcomes)
        ]
        self.by_fold = pd.DataFrame(rows)
        aucs = self.by_fold.groupby("model", sort=False)["AUC"].mean()
        self._ranked = sorted(names, key=lambda name: -round(aucs[name], 12))
        self.auc = float(aucs[BEST])
        self.best = self._ranked[0] if contest.pairs else names[0]
        self._winner = contest.choose(contest.ratings.mean(axis=0), self.best)
        self.chosen = [contest.names[contest.choose(ratings)] for ratings in contest.ratings]

    def table(self) -> pd.DataFrame:
        """Each measure's mean over the folds, and its standard deviation."""
        figures = self.by_fold.set_index("model")[METRICS]
        # A fold that calls everything one class has no MCC. Dropping it would flatter the model.
        ever_defined = figures["MCC"].notna().groupby(level=0, sort=False).transform("any")
        figures["MCC"] = np.where(ever_defined, figures["MCC"].fillna(0), np.nan)
        folds = figures.groupby(level=0, sort=False)
        mean, sd = folds.mean().round(12) + 0.0, folds.std()  # no minus sign on a zero
        columns = {m + end: part[m] for m in METRICS for end, part in [("", mean), (" sd", sd)]}
        return pd.DataFrame(columns).loc[[BEST, *self._ranked, BASELINE]].rename_axis(None)

    def caption(self) -> str:
        advice = f"Report the first row (AUC {self.auc:.3f}), which allows for choosing it."
        lines = remarks(self._study, self.by_fold, self.auc)
        return "\n".join([f"Best model: {self.best}. {advice}", *self._cautions, *lines])

    def plot(self, models: Any = None) -> Any:
        """ROC and precision-recall curves of these rows; by default, the top three and the last."""
        names = [BEST, *self._ranked[:2], BASELINE] if models is None else models
        curves, codes = {}, self._study.folds.codes
        for name in [names] if isinstance(names, str) else names:
            check_choice("A model to plot", name, self._outcomes)
            folds = zip(self._contest.tests, self._outcomes[name])
            curves[name] = [
                roc(codes[test] == c, scores[:, c])
                for test, (_, scores) in folds
                for c in self._study.judged
            ]
        return mean_curves(curves)

    def shuffle_test(self, shuffles: int = 20) -> ShuffleTest:
        """Repeat everything on shuffled labels. p cannot go below 1 / (shuffles + 1)."""
        return run_shuffles(self._study, self._models, self.auc, shuffles)

    @cached_property
    def final_model(self) -> Pipeline:
        """The best model with its preprocessing, fitted to every sample."""
        model = Pipeline(*self._study.steps(), self._contest.models[self._winner])
        return fit_with_groups(model, self._X, self._study.y, self._study.folds.groups)

    def predict(self, X: Table, threshold: float | None = None) -> pd.DataFrame:
        """Call new samples, matching columns by name. From `threshold` up, a score is positive."""
        _check_new(X, Columns.of(self._X))
        predicted, scores = predict_with_scores(self.final_model, X)
        if threshold is not None:
            check_number("threshold", threshold)
            if self.positive is None:
                raise ValueError("A threshold needs two classes: give compare a positive= class.")
            (c,) = self._study.judged
            predicted = self._study.folds.classes[np.where(scores[:, c] >= threshold, c, 1 - c)]
        return self._calls(X, predicted, scores)

    @cached_property
    def held_out(self) -> pd.DataFrame:
        """Each sample's call and score from the final model refitted without its fold.

        These are on the scale of `predict`, for choosing a threshold. They are not for reporting,
        since the same folds chose the model.
        """
        splits = self._study.folds.splits
        tried = [self._contest.run([self._winner], *split)[self._winner] for split in splits]
        order = np.argsort(np.concatenate(self._contest.tests))
        predicted, scores = (np.concatenate(part)[order] for part in zip(*tried))
        return self._calls(self._X, predicted, scores).assign(truth=self._study.y)

    def _calls(self, X: Table, predicted: Array, scores: Array) -> pd.DataFrame:
        classes, columns = self._study.folds.classes, {"predicted": predicted}
        for c in self._study.judged:
            columns["score" if self.positive is not None else f"score {classes[c]}"] = scores[:, c]
        return pd.DataFrame(columns, X.index if isinstance(X, pd.DataFrame) else None)

    def _repr_html_(self) -> str:
        data, metadata = self.plot()._repr_mimebundle_()
        look = 'alt="{alt}" width="{width}"'.format(**metadata["image/png"])
        return (
            f'{super()._repr_html_()}<img src="data:image/png;base64,{data["image/png"]}" {look}>'
        )


def _check_new(X: Table, columns: Columns) -> None:
    """A misspelt category or an empty row would get a call that looks like any other."""
    if isinstance(X, str | PathLike):
        raise TypeError("Read the file first: predict(datasets.read_samples(path, like=data)).")
    numbers = columns.encode(X, allow_missing=True)
    for j, known in columns.categories.items():
        if (numbers[:, j] == -1).any():
            raise ValueError(
                f"Column {columns.name(j)!r} holds a new category: training knew only "
                f"{listing(known)}. Correct the cell, or empty it."
            )
    if len(blank := np.flatnonzero(np.isnan(numbers).all(axis=1))):
        raise ValueError(f"Row {listing(blank)} (from 0) holds no value of any feature. Remove it.")
