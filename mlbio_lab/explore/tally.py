"""An ensemble that grows on demand, and its running totals of votes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..core.arrays import Array
from ..plots.survey import Lattice
from .training import Training


class Growing:
    """The first 50 members of 200 are the ensemble of 50, so no member need be fitted twice."""

    def __init__(self, kind: Any, training: Training) -> None:
        self._kind, self.training = kind, training
        self._model: Any = None
        self._asked = 0

    def of(self, size: int) -> tuple[Any, int]:
        """The model, and how many of its members count: under `size` if boosting has stopped."""
        if size > self._asked:
            # If this is interrupted, the half-grown model is gone, and the next call starts afresh.
            model, self._model, self._asked = self._model, None, 0
            if model is None:
                model = self._kind().set_params(**{self._kind.size_setting: size})
                model.fit(self.training.X, self.training.y)
            else:
                model.grow(size)
            self._model, self._asked = model, size
        return self._model, min(size, self._model.n_members_)


def nursery(kind: Any) -> Callable[[Training], Growing]:
    """The picture and the accuracy curve have the same training set, and so share an ensemble."""
    latest: dict[Any, Growing] = {}

    def growing(training: Training) -> Growing:
        key = training.X.tobytes(), tuple(training.y), training.positive
        if key not in latest:
            latest.clear()
            latest[key] = Growing(kind, training)
        return latest[key]

    return growing


class Tally:
    """`vote(model, i)` is member i's vote at some places. Every so many totals are kept."""

    def __init__(self, growing: Growing, vote: Callable[[Any, int], Array], every: int) -> None:
        self._growing, self._vote, self._every = growing, vote, every
        self._kept: dict[int, Any] = {0: 0}
        self._latest: tuple[int, Any] = (0, 0)

    def total(self, size: int) -> Array:
        model, members = self._growing.of(size)
        n = max(n for n in self._kept if n <= members)
        n, total = self._latest if n < self._latest[0] <= members else (n, self._kept[n])
        for i in range(n, members):
            total = total + self._vote(model, i)
            if (i + 1) % self._every == 0:
                self._kept[i + 1] = total
        self._latest = members, total
        return total

    def scores(self, size: int) -> Array:
        model, members = self._growing.of(size)
        return model.combine(self.total(size), members)[:, self._growing.training.column(model)]


def tally_at(growing: Growing, places: Array, every: int = 1) -> Tally:
    return Tally(growing, lambda model, i: next(model.votes(places, start=i)), every)


def tally_over(growing: Growing, lattice: Lattice) -> Tally:
    """A tree votes alike between one of its thresholds and the next, so it is asked once there."""
    columns = lattice.shape[1]
    ticks = lattice.xy[:columns, 0], lattice.xy[::columns, 1]
    asked: dict[int, tuple[Array, Array, Array]] = {}

    def vote(model: Any, i: int) -> Array:
        if i not in asked:
            (x, across), (y, up) = (_strips(ticks[j], model.models_[i], j) for j in (0, 1))
            places = np.c_[np.tile(x, len(y)), np.repeat(y, len(x))]
            asked[i] = next(model.votes(places, start=i)).reshape(len(y), len(x), -1), across, up
        votes, across, up = asked[i]
        return votes.take(across, axis=1).take(up, axis=0).reshape(len(lattice.xy), -1)

    return Tally(growing, vote, every=16)


def _strips(ticks: Array, member: Any, feature: int) -> tuple[Array, Array]:
    """A tick from each strip between the member's thresholds, and the strip of every tick."""
    roots = member.values() if isinstance(member, dict) else [member.root_]  # a round of boosting
    questions = [node.question for root in roots for node in root.nodes() if not node.is_leaf]
    thresholds = sorted(q.threshold for q in questions if q.feature == feature)
    _, first, strip = np.unique(np.searchsorted(thresholds, ticks), True, True)
    return ticks[first], strip
