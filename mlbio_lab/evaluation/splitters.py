"""Ways to set samples aside for testing. Each keeps a group's samples on one side."""

from collections.abc import Iterator, Sized
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Array, Labels, Table, cross_table
from ..core.checks import check_number, check_order, encode_labels, generator
from ..core.columns import as_table
from ..core.groups import groups_of


class Splitter:
    """Subclasses choose among units: the groups if there are any, or else single samples."""

    def _draws(self, counts: Array) -> Iterator[Array]:
        """How often each unit is used in training, 0 if tested. counts[u, c] is its class c."""
        raise NotImplementedError

    def split(self, X: Table, y: Labels, groups: Labels = None) -> Iterator[tuple[Array, Array]]:
        """Yield the row numbers of each training set and its test set."""
        check_order(X, y)
        classes, label = encode_labels(y, n=len(X if isinstance(X, Sized) else as_table(X)))
        rows = np.arange(len(label))
        unit = rows if (groups := groups_of(X, y, groups)) is None else groups
        if unit.max() == 0:
            raise ValueError("There is one sample or one group, so nothing can be held out.")
        for times in self._draws(cross_table(unit, label, (unit.max() + 1, len(classes)))):
            yield np.repeat(rows, times[unit]), rows[times[unit] == 0]

    def get_n_splits(self, X: Table, y: Labels, groups: Labels = None) -> int:
        return sum(1 for _ in self.split(X, y, groups))


@dataclass
class StratifiedKFold(Splitter):
    """Every sample is tested once a repeat, and every fold has about the same mix of classes."""

    folds: int = 10
    repeats: int = 1
    random_state: int | None = 0

    def _draws(self, counts: Array) -> Iterator[Array]:
        check_number("folds", self.folds, 2, whole=True)
        if self.folds > len(counts):
            raise ValueError(f"{len(counts)} samples or groups cannot fill {self.folds} folds.")
        for rng in _repeat(self.repeats, self.random_state):
            if counts.sum(axis=1).max() == 1:
                fold = deal(counts.argmax(axis=1), self.folds, rng)
            else:
                fold = _deal_groups(counts, self.folds, rng)
            yield from ((fold != f).astype(int) for f in range(self.folds))


@dataclass
class LeaveOneOut(Splitter):
    """Tests each sample alone or, given groups, each whole group."""

    def _draws(self, counts: Array) -> Iterator[Array]:
        units = np.arange(len(counts))
        yield from ((units != u).astype(int) for u in units)


@dataclass
class Holdout(Splitter):
    """Tests on a random share of each class, and trains on the rest."""

    test_share: float = 1 / 3
    repeats: int = 1
    random_state: int | None = 0

    def _draws(self, counts: Array) -> Iterator[Array]:
        check_number("test_share", self.test_share, above=0, high=0.99)
        main_class = counts.argmax(axis=1)
        if np.bincount(main_class).max() < 2:
            raise ValueError("Each class has one sample or group, so none can be held out.")
        for rng in _repeat(self.repeats, self.random_state):
            times = np.ones(len(counts), dtype=int)
            for c in np.unique(main_class):
                units = rng.permutation(np.flatnonzero(main_class == c))
                n_test = max(1, round(self.test_share * len(units)))
                times[units[: min(n_test, len(units) - 1)]] = 0
            yield times


@dataclass
class Bootstrap(Splitter):
    """Trains on n draws with replacement, and tests on the samples never drawn."""

    repeats: int = 50
    random_state: int | None = 0

    def _draws(self, counts: Array) -> Iterator[Array]:
        n = len(counts)
        for rng in _repeat(self.repeats, self.random_state):
            for _ in range(1000):  # a draw must train on every class, and leave something to test
                times = np.bincount(rng.integers(n, size=n), minlength=n)
                if (times @ counts).all() and not times.all():
                    break
            else:
                raise ValueError("There are too few samples or groups of each class to bootstrap.")
            yield times


def _repeat(repeats: int, random_state: int | None) -> list[np.random.Generator]:
    check_number("repeats", repeats, 1, whole=True)
    return [generator(random_state)] * repeats


def deal(y: Array, folds: int, rng: np.random.Generator) -> Array:
    """Give each sample a fold, so that every fold gets its share of each class."""
    pack = rng.permutation(len(y))  # shuffle the samples, like cards
    pack = pack[np.argsort(y[pack], kind="stable")]  # put each class's cards together
    fold = np.empty(len(y), dtype=int)
    for f in range(folds):
        fold[pack[f::folds]] = f  # deal round the table: fold f gets every folds-th card
    return fold


def _deal_groups(counts: Array, folds: int, rng: np.random.Generator) -> Array:
    """Largest group first, each to the fold that has least of its classes so far."""
    order, fold = rng.permutation(len(counts)), np.empty(len(counts), dtype=int)
    sizes = counts.sum(axis=1)
    share, held = counts / counts.sum(axis=0), np.zeros((folds, counts.shape[1]))
    for u in order[np.argsort(-sizes[order], kind="stable")]:
        fold[u] = np.lexsort([held.sum(axis=1), held @ share[u]])[0]
        held[fold[u]] += share[u]
    return fold
