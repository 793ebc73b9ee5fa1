"""Breed a set of features on which kNN does well, after Li et al. (Bioinformatics 20:1638)."""

from collections.abc import Callable
from functools import cache, partial
from typing import Self

import numpy as np
from numpy.random import Generator

from ..core.arrays import Array, Labels, Table, one_hot
from ..core.checks import check_number, generator
from ..core.groups import groups_of
from ..core.progress import progress
from ..features.selection import Selector
from ..solvers.neighbours import fill_places
from .knn import nearest, vote

type Panel = tuple[int, ...]  # column numbers, in order


def child(parents: list[Panel], p: int, mutation: float, rng: Generator) -> Panel:
    """A new panel, from two parents picked at random."""
    mother, father = (parents[i] for i in rng.integers(len(parents), size=2))
    n = len(mother)
    panel = rng.choice(np.union1d(mother, father), n, replace=False)  # crossover
    for j in np.flatnonzero(rng.random(n) < mutation):  # mutation
        newcomer = rng.integers(p)  # any of the p features
        if newcomer not in panel:
            panel[j] = newcomer
    return tuple(sorted(panel))


def evolve(
    panels: list[Panel], fitness: Callable[[Panel], float], breed: Callable[[list[Panel]], Panel]
) -> list[Panel]:
    """One generation: breed as many children as there are parents, and keep the fitter half."""
    children = [breed(panels) for _ in panels]
    rivals = dict.fromkeys(panels + children)  # each panel once, or clones would take over
    return sorted(rivals, key=fitness, reverse=True)[: len(panels)]


class SelectByGA(Selector):
    """A genetic algorithm over panels of n features. Put a scaler before it, as for any kNN.

    A panel's fitness is the leave-one-out accuracy of kNN on it. `history_` holds the best fitness
    at the start and after each generation. It flatters the winner, which was chosen for it.
    """

    def __init__(
        self,
        n: int = 5,
        k: int = 5,
        population: int = 20,
        generations: int = 15,
        mutation: float = 0.2,
        random_state: int | None = 0,
    ) -> None:
        self.n = n
        self.k = k
        self.population = population
        self.generations = generations
        self.mutation = mutation
        self.random_state = random_state

    def fit(self, X: Table, y: Labels = None, groups: Labels = None) -> Self:
        return self._learn(X, self._labels(X, y), groups=groups_of(X, y, groups))

    def _fit(self, X: Array, y: Array, groups: Array | None = None) -> None:
        rng, p = generator(self.random_state), X.shape[1]
        fitness = cache(lambda panel: leave_one_out_accuracy(X[:, panel], y, self.k, groups))
        breed = partial(child, p=p, mutation=self.mutation, rng=rng)
        draws = (rng.choice(p, min(self.n, p), replace=False) for _ in range(self.population))
        panels = [tuple(sorted(draw)) for draw in draws]
        history = [max(map(fitness, panels))]
        for _ in progress(range(self.generations), "Breeding"):
            panels = evolve(panels, fitness, breed)
            history.append(fitness(panels[0]))
        self.selected_, self.history_ = np.array(max(panels, key=fitness)), np.array(history)

    def _check(self, X: Array) -> None:
        check_number("n", self.n, 1, whole=True)
        check_number("k", self.k, 1, len(X) - 1, whole=True)
        check_number("population", self.population, 2, whole=True)
        check_number("generations", self.generations, 0, whole=True)
        check_number("mutation", self.mutation, 0, 1)


def leave_one_out_accuracy(X: Array, y: Array, k: int, groups: Array | None = None) -> float:
    """The share of samples that their k nearest others, from other groups, call correctly."""
    ballots = one_hot(y, y.max() + 1)
    if groups is None:
        d2, _, cast = fill_places(nearest, X, X, ballots, k + 1)
        # Each sample finds itself, perhaps among copies: take its own ballot out of their pool.
        copies = np.bincount(same := np.unique(X, axis=0, return_inverse=True)[1])[same][:, None]
        others = (cast[:, 0] * copies - ballots) / np.maximum(copies - 1, 1)
        cast = np.where((d2 == 0)[:, :, None], others[:, None], cast)
        shares = vote(d2[:, 1:], cast[:, 1:], "uniform")
    else:
        shares = np.empty_like(ballots)
        for out in groups == np.unique(groups)[:, None]:
            d2, _, cast = fill_places(nearest, X[out], X[~out], ballots[~out], min(k, sum(~out)))
            shares[out] = vote(d2, cast, "uniform")
    return float(np.mean(shares.round(12).argmax(axis=1) == y))
