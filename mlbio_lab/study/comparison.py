"""The result of `compare`."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from ..core.arrays import Array, Table
from ..core.checks import check_choice, check_number
from ..core.progress import progress
from ..core.report import Report
from ..evaluation.calibration import risk
from ..models.logistic import LogisticRegression
from . import wording
from .candidates import BASELINE, BATCH, BEST
from .contest import Contest, Fit
from .final import FinalModel
from .measures import METRICS, batch_alone, curves, measure
from .shuffling import ShuffleTest, run_shuffles
from .uncertainty import CROSS_VALIDATED, interval
from .usage import feature_table, unwrap, used
from .validation import Validation, cohort_design
lazy from ..plots.feature_use import feature_use  # so that comparing needs no matplotlib
lazy from ..plots.mean_curves import mean_curves


def check_dataset(function: str, data: Any) -> None:
    if hasattr(data, "iloc") or not hasattr(data, "y"):
        raise TypeError(f"{function} takes a Dataset: data = datasets.read_table(path, label=...).")


class Comparison(Report):
    """`auc` and `interval` are the figures to report, and `best` is the model to use.

    The winner's own row flatters it, since luck helped it to win. The first row of the table
    tests the whole procedure instead: each fold picks a winner without seeing its test samples.
    """

    def __init__(self, contest: Contest, zeros: float) -> None:
        self._contest, self._design, self._zeros = contest, contest.design, zeros
        self.positive = contest.design.positive
        names = list(dict.fromkeys(candidate.name for candidate in contest.candidates))
        outcomes = contest.outcomes([BEST, *names])
        self._rows = {name: (contest.design, found) for name, found in outcomes.items()}
        if contest.design.batched:
            self._rows[BATCH] = batch_alone(contest)
        self.by_fold = pd.DataFrame(
            {"model": name, "repeat": i // k + 1, "fold": i % k + 1} | measure(design, outcome)
            for name, (design, found) in self._rows.items()
            for k in [len(found) // contest.repeats]
            for i, outcome in enumerate(found)
        )
        aucs = self.by_fold.groupby("model", sort=False)["AUC"].mean()
        self._ranked = sorted(names, key=lambda name: -round(aucs[name], 12))
        self.auc = float(aucs[BEST])
        tests = [(rows, scores) for rows, _, scores in outcomes[BEST]]
        self.interval = interval(contest.design, tests, CROSS_VALIDATED)
        self.best = self._ranked[0] if contest.pairs else names[0]
        self._winner = contest.choose(contest.ratings.mean(axis=0), self.best)
        self.chosen = [contest.candidates[contest.choose(r)].name for r in contest.ratings]

    def table(self) -> pd.DataFrame:
        """Each measure's mean over the folds, and its standard deviation."""
        figures = self.by_fold.set_index("model")[METRICS]
        # A fold that calls everything one class has no MCC. Dropping it would flatter the model.
        ever_defined = figures["MCC"].notna().groupby(level=0, sort=False).transform("any")
        figures["MCC"] = np.where(ever_defined, figures["MCC"].fillna(0), np.nan)
        folds = figures.groupby(level=0, sort=False)
        mean, sd = folds.mean().round(12) + 0.0, folds.std()  # no minus sign on a zero
        columns = {m + end: part[m] for m in METRICS for end, part in [("", mean), (" sd", sd)]}
        order = [BEST, *self._ranked, *[BATCH] * self._design.batched, BASELINE]
        return pd.DataFrame(columns).reindex(order).rename_axis(None)

    def caption(self) -> str:
        low, high = self.interval
        headline = (
            f"Best model: {self.best}. Report the first row, which allows for choosing it: "
            f"AUC {self.auc:.3f} (95% interval {low:.3f} to {high:.3f})."
        )
        lines = wording.remarks(self._contest, self.by_fold, self.interval, self._zeros)
        return "\n".join([headline, *lines])

    def methods(self) -> str:
        """A paragraph for a paper. Add where the samples came from, and how they were measured."""
        winner = self._contest.candidates[self._winner]
        return wording.methods(self._contest, winner, self.auc, self.interval)

    def plot(self, models: Any = None) -> Any:
        """ROC and precision-recall curves of these rows; by default, the top three and the last."""
        names = [BEST, *self._ranked[:2], BASELINE] if models is None else models
        names = [names] if isinstance(names, str) else names
        for name in names:
            check_choice("A model to plot", name, self._rows)
        return mean_curves({name: curves(*self._rows[name]) for name in names})

    def shuffle_test(self, shuffles: int = 20) -> ShuffleTest:
        """Repeat everything on shuffled labels. p cannot go below 1 / (shuffles + 1)."""
        return run_shuffles(self._contest, self.auc, shuffles)

    @property
    def final_model(self) -> Any:
        """The best model with its preprocessing, fitted to the whole study."""
        return self._final.model

    def features(self) -> pd.DataFrame:
        """What the final model uses, the features that most folds agree on first."""
        final, sets = self._final, []
        for model, names, _ in self._refits:
            if not final.ours:
                model, inputs = unwrap(model, final.X.iloc[:2])
                names = inputs.columns
            sets.append(used(model, names))
        return feature_table(final.classifier, final.inputs, final.design, sets)

    def plot_features(self, n: int = 15) -> Any:
        """The first n rows of `features`, as bars."""
        check_number("n", n, 1, 100, whole=True)
        return feature_use(self.features().head(n))

    @cached_property
    def held_out(self) -> pd.DataFrame:
        """Each sample's call and score from the final model refitted without its fold.

        These are on the scale of `predict`, for choosing a threshold. They are not for reporting,
        since the same folds chose the model.
        """
        outcomes = [fit.outcome for fit in self._refits[: self._contest.folds]]
        rows, predicted, scores = map(np.concatenate, zip(*outcomes))
        order = np.argsort(rows)
        columns = {"predicted": predicted[order], **self._named(scores[order])}
        return pd.DataFrame(columns | {"truth": self._design.y}, self._contest.preparation.X.index)

    def predict(
        self,
        X: Table,
        threshold: float | None = None,
        *,
        prevalence: float | None = None,
        check_scale: bool = True,
    ) -> pd.DataFrame:
        """Call new samples, matching columns by name. From `threshold` up, a score is positive.

        Given the `prevalence` among people like these, each also gets a `risk`.
        """
        if prevalence is not None and self.positive is None:
            raise ValueError("A risk needs two classes: give compare a positive= class.")
        calls = self._calls(X, threshold, check_scale)[0]
        if prevalence is not None:
            calls.insert(2, "risk", self._risk(calls["score"], prevalence))
        return calls

    def validate(
        self, cohort: Any, threshold: float | None = None, *, check_scale: bool = True
    ) -> Validation:
        """Test the final model, as it stands, on a second labelled Dataset."""
        check_dataset("validate", cohort)
        design = cohort_design(cohort, self._design)
        calls, scores = self._calls(cohort.X, threshold, check_scale)
        return Validation(design, calls, scores, self._final.count_seen(cohort.X))

    @cached_property
    def _final(self) -> FinalModel:
        return FinalModel(self._contest, self._contest.candidates[self._winner])

    @cached_property
    def _refits(self) -> list[Fit]:
        """The winner, fitted without each fold in turn."""
        contest, m = self._contest, self._winner
        folds = progress(list(enumerate(contest.tests)), "Refitting")
        return [contest.run([m], contest.training(i), test)[m] for i, test in folds]

    def _calls(self, X: Table, threshold: float | None, check: bool) -> tuple[pd.DataFrame, Array]:
        if threshold is not None:
            check_number("threshold", threshold)
            if self.positive is None:
                raise ValueError("A threshold needs two classes: give compare a positive= class.")
        calls, scores = self._final.call(X, threshold, check)
        refused = (calls["no call"] != "").to_numpy()
        shown = self._named(np.where(refused[:, None], np.nan, scores))
        calls = calls.assign(**shown).reindex(columns=["predicted", *shown, "filled", "no call"])
        if not refused.any():
            return calls.drop(columns="no call"), scores
        return calls.assign(predicted=calls["predicted"].astype(object).mask(refused, None)), scores

    def _named(self, scores: Array) -> dict[str, Array]:
        if self.positive is not None:
            return {"score": scores[:, self._design.judged[0]]}
        return {f"score {name}": column for name, column in zip(self._design.classes, scores.T)}

    def _risk(self, scores: pd.Series, prevalence: float) -> Array:
        """Scores become probabilities by a logistic curve fitted to the held-out ones (Platt)."""
        rows, known = self._contest.training(), self.held_out["score"].to_numpy()
        new = scores.fillna(0).to_numpy()
        if hasattr(self.final_model, "predict_proba"):
            known, new = (logit(np.clip(p, 1e-3, 1 - 1e-3)) for p in (known, new))
        unit = known.std() or 1
        curve = LogisticRegression(l2=0.1, class_weight="balanced")
        curve.fit(known[rows, None] / unit, self._design.y[rows] == self.positive)
        at_even_odds = curve.predict_proba(new[:, None] / unit)[:, 1]
        return np.where(scores.isna(), np.nan, risk(at_even_odds, prevalence))

    def _repr_html_(self) -> str:
        data, metadata = self.plot()._repr_mimebundle_()
        look = 'alt="{alt}" width="{width}"'.format(**metadata["image/png"])
        return (
            f'{super()._repr_html_()}<img src="data:image/png;base64,{data["image/png"]}" {look}>'
        )
