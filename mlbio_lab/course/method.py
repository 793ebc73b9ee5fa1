"""An exercise on real data, whose check judges how the figure was reached."""

import contextlib
import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from ..core.dataset import Dataset
from ..core.groups import with_groups
from ..evaluation import metrics
from ..evaluation.cross_validation import cross_validate
from ..evaluation.scores import positive_scores
from . import leaks
from .exercise import Exercise, agree
from .verdict import UNANSWERED, Verdict
from .watching import LostTrack, Trial, Watch

SCALERS = ("MinMaxScaler", "StandardScaler", "RobustScaler")
METRICS = {  # each with its name in a sentence
    "accuracy": "accuracy",
    "auc": "AUC",
    "recall": "recall",
    "precision": "precision",
    "specificity": "specificity",
    "error_rate": "error rate",
    "balanced_accuracy": "balanced accuracy",
    "f1": "F1",
    "mcc": "MCC",
    "average_precision": "average precision",
}
LOST = (
    "The check cannot tell which samples your model was given. Use the X and y that your "
    "function receives, keep X a DataFrame with its index, and let a Pipeline prepare it."
)


@dataclass(frozen=True)
class Method(Exercise):
    """The student hands in `analysis(X, y)`, which returns a held-out figure.

    If the data have groups it is `analysis(X, y, groups)`. Any split, seed and settings will do,
    so long as nothing leaks and the figure is the `metric` of the student's own predictions.
    """

    data: Callable[[], Dataset]
    metric: str = "accuracy"
    needs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # message: any of these
    splits: int = 1  # the fewest test sets
    at_least: float = -np.inf
    takes_model: bool = False  # the student hands in a model, and the check cross-validates it
    answer: Callable[..., Any] | None = None  # for a result that is no metric: it must agree
    tolerance: float = 0.03  # with `answer`
    compares: bool = False  # trying several models on the same samples is the task
    mistakes: dict[str, Any] = field(default_factory=dict)  # words of the reply: what earns them

    def judge(self, given: Any) -> Verdict:
        if given is ...:
            return Verdict(False, UNANSWERED)
        if self.takes_model and not hasattr(given, "fit"):
            return Verdict(False, "Give check the model itself, such as Pipeline(...).")
        if not self.takes_model and not callable(given):
            return Verdict(False, "Give check the function itself: its name, with no brackets.")
        data = self.data()
        try:
            watch, result = self._watch(given, data, data.X)
            fault = self._fault(given, data, watch, result)
        except LostTrack:
            fault = LOST
        except Exception as error:
            fault = f"It stops with {type(error).__name__}: {error}"
        if fault:
            return Verdict(False, fault)
        figure = "" if self.answer else f"The held-out {METRICS[self.metric]} is {result:.3f}. "
        return Verdict(True, f"Nothing leaks. {figure}{self.remark}".strip())

    def _watch(self, given: Any, data: Dataset, X: pd.DataFrame) -> tuple[Watch, Any]:
        def cross_validated(X: pd.DataFrame, y: pd.Series, groups: Any = None) -> float:
            result = cross_validate(given, X, y, data.positive, folds=5, groups=groups)
            return getattr(result, self.metric)

        names = pd.Index([f"sample {i}" for i in range(len(X))])
        parts: list[Any] = [part for part in (X, data.y, data.groups) if part is not None]
        # X and y usually carry their groups. Here, keeping them together is the student's job.
        arguments = [with_groups(part, None).set_axis(names) for part in parts]
        watch = Watch(arguments[0].copy())
        return watch, watch.run(cross_validated if self.takes_model else given, *arguments)

    def _fault(self, given: Any, data: Dataset, watch: Watch, result: Any) -> str | None:
        def rerun(X: pd.DataFrame) -> Watch:
            with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(ValueError):
                return self._watch(given, data, X)[0]
            return Watch(X)  # the spoilt table was refused, as a kernel would be: no evidence

        if result is ...:
            return UNANSWERED
        if result is None:
            return "Your function gives nothing back: it needs a return line."
        if leak := leaks.find_leak(watch, data.groups, self.compares):
            return leak
        if leaks.leaks_by_hand(watch, data.X, rerun):
            return leaks.BY_HAND
        for message, kinds in self.needs.items():
            if watch.kinds.isdisjoint(kinds):
                return message
        if len({frozenset(trial.rows) for trial in leaks.held_out(watch)}) < self.splits:
            return f"One split may be lucky. Test on at least {self.splits}, and take the mean."
        if self.answer is None:
            return self._misreading(data, watch, result)
        if not agree(result, self._watch(self.answer, data, data.X)[1], self.tolerance):
            return "Nothing leaks, but that is not the result asked for. Read the task once more."
        return None

    def _misreading(self, data: Dataset, watch: Watch, result: Any) -> str | None:
        """What the result is, if it is not the figure asked for."""
        asked = METRICS[self.metric]
        if not isinstance(result, float | int | np.number):
            return f"Return one number, the {asked}; you gave a {type(result).__name__}."
        held_out = leaks.held_out(watch)
        if not set(held_out[0].model.classes_) <= set(data.y):
            return "Fit on the labels in y as they are, and name the class sought with positive=."
        final = leaks.uncontested(held_out) or held_out
        training = [trial for trial in watch.trials if all(trial is not t for t in held_out)]

        def is_result(figures: list[float]) -> bool:
            decimals = next((d for d in (2, 3) if round(result, d) == result), 6)
            return any(agree(result, figure, 0.51 * 10.0**-decimals) for figure in figures)

        own = _figures(final, data.y, data.positive, self.metric)
        if is_result(own):
            low = f"Nothing leaks, but the {asked} is {result:.3f}. Aim for {self.at_least}."
            return low if result < self.at_least else None
        if np.isnan(own[0]) and self.metric == "auc":
            return "A test set lacks a class, so it has no AUC of its own. Use fewer folds."
        if training and is_result(_figures(training, data.y, data.positive, self.metric)):
            return leaks.ON_TRAINING
        flipped = [1 - figure for figure in own] if self.metric == "auc" else []
        for other in set(data.y) - {data.positive} if data.positive is not None else ():
            if is_result(flipped + _figures(final, data.y, other, self.metric)):
                return f"That treats {other!r} as the positive class. It is {data.positive!r}."
        for metric, name in METRICS.items():
            if is_result(_figures(final, data.y, data.positive, metric)):
                return f"Nothing leaks, but that is the {name}. Return the {asked}."
        return (
            f"You return {result:.3f}, but your model's {asked} on its test samples is "
            f"{own[0]:.3f}."
        )


def _figures(trials: list[Trial], y: pd.Series, positive: Any, metric: str) -> list[float]:
    """The metric as a mean over the test sets, and of all their samples pooled."""
    ranks = metric in ("auc", "average_precision")

    def measure(truth: Any, said: Any) -> float:
        if metric == "accuracy":
            return float(np.mean(truth == said))
        if positive is None or not 0 < np.sum(truth == positive) < len(truth):
            return np.nan
        if not ranks:
            return getattr(metrics.confusion(truth == positive, said == positive), metric)
        curve = metrics.roc if metric == "auc" else metrics.precision_recall
        return getattr(curve(truth == positive, said), metric)

    if ranks and positive is None:
        return [np.nan]
    truths = [y.to_numpy()[trial.rows] for trial in trials]
    said = [
        positive_scores(trial.model, trial.X, positive) if ranks else trial.model.predict(trial.X)
        for trial in trials
    ]
    pooled = measure(np.concatenate(truths), np.concatenate(said))
    return [float(np.mean([measure(*pair) for pair in zip(truths, said)])), pooled]
