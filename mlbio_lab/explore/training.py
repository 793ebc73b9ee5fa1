"""What a classifier is fitted to, and how it fares over a slider's range and over many splits."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Array
from ..evaluation.scores import positive_scores
from ..features.scaling import MinMaxScaler, StandardScaler
from .points import JUDGED, Points

SCALERS = {"min-max": MinMaxScaler, "z-score": StandardScaler}

type Scaler = Callable[[Array], Array]
# Given a training set and scaled places, a function from settings to the scores at those places.
type Trial = Callable[[Training, Array], Callable[..., Array]]


class Training(NamedTuple):
    X: Array  # scaled
    y: Array
    positive: Any

    def scores(self, model: Any, X: Array) -> Array:
        return positive_scores(model, X, self.positive)

    def column(self, model: Any) -> int:
        """The positive class's, in the model's probabilities."""
        return model.classes_.tolist().index(self.positive)


class Sweep(NamedTuple):
    """A slider, and the places along it at which accuracy is measured."""

    control: str
    values: Sequence[Any]
    log: bool = False

    def nearest(self, value: float) -> Any:
        return min(self.values, key=lambda v: abs(np.log(v / value) if self.log else v - value))


def scaler(original: Points, scaling: str) -> Scaler:
    """Fitted before any edit, so that dragging one point does not shift all the others."""
    if scaling not in SCALERS:
        return np.asarray
    return SCALERS[scaling]().fit(original.xy[~original.held_out]).transform


def training(points: Points, scaler: Scaler) -> Training:
    codes = points.codes[~points.held_out]
    for c, name in enumerate(points.classes):
        if c not in codes:
            raise ValueError(f"No training point of class {name!r} is left: add one, or Reset.")
    labels = np.array(points.classes, dtype=object if isinstance(name, str) else None)[codes]
    return Training(scaler(points.xy[~points.held_out]), labels, points.classes[1])


def count_splits(points: Points, most: int) -> int:
    """Enough to judge by some 4,000 held-out calls. Fresh samples make more splits needless."""
    held_out = int(points.held_out.sum())
    if len(points.fresh_xy) or points.grouped or not held_out:  # a shuffle would part the groups
        return 1
    return min(most, max(JUDGED // held_out, 1))


class Trials:
    """Training and held-out accuracy at any settings, as means over splits.

    The first split is the one on screen. Nothing is fitted until it is asked for, or fitted twice.
    """

    def __init__(
        self, points: Points, on_screen: Scaler, scaling: str, trial: Trial, splits: int
    ) -> None:
        rng = np.random.default_rng(0)
        self._splits = [points, *(_reshuffled(points, rng) for _ in range(splits - 1))]
        self._on_screen, self._scaling, self._trial = on_screen, scaling, trial
        self._truth = np.tile(points.truth, splits)
        self._tested = np.concatenate([split.tested for split in self._splits])
        self._scores: dict[Any, Array] = {}
        self._cut, self._accuracies = np.nan, dict[Any, tuple[float, float]]()

    def has_tried(self, settings: dict[str, Any]) -> bool:
        return tuple(settings.items()) in self._scores

    def accuracies(self, settings: dict[str, Any], cut: float) -> tuple[float, float]:
        key = tuple(settings.items())
        if key not in self._scores:
            self._scores[key] = np.concatenate([score(**settings) for score in self._scorers])
        if cut != self._cut:
            self._cut, self._accuracies = cut, {}
        if key not in self._accuracies:
            self._accuracies[key] = self._judge(self._scores[key], cut)
        return self._accuracies[key]

    def _judge(self, scores: Array, cut: float) -> tuple[float, float]:
        if np.isnan(scores[0]):  # these settings cannot be fitted
            return np.nan, np.nan
        right, tested = (scores >= cut) == self._truth, np.count_nonzero(self._tested)
        held_out = np.count_nonzero(right & self._tested)
        trained = (np.count_nonzero(right) - held_out) / (len(right) - tested)
        return trained, held_out / tested if tested else np.nan

    @cached_property
    def _scorers(self) -> list[Callable[..., Array]]:
        scalers = [self._on_screen, *(scaler(split, self._scaling) for split in self._splits[1:])]
        return [
            self._trial(training(split, scale), scale(split.places))
            for split, scale in zip(self._splits, scalers)
        ]


def _reshuffled(points: Points, rng: np.random.Generator) -> Points:
    """Another split, with as many of each class held out."""
    held_out = points.held_out.copy()
    for c in (0, 1):
        held_out[points.codes == c] = rng.permutation(held_out[points.codes == c])
    return replace(points, held_out=held_out)
