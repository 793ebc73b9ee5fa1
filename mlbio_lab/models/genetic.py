"""Breed a set of features on which kNN does well, after Li et al. (Bioinformatics 20:1638)."""

from functools import cache

import numpy as np

from ..core.arrays import Array
from ..core.checks import check_number
from ..core.progress import progress
from ..features.selection import Selector
from .knn import KNN, Neighbours, nearest

Panel = tuple[int, ...]  # column numbers, in order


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

    def _fit(self, X: Array, y: Array) -> None:
        check_number("n", self.n, 1, whole=True)
        check_number("k", self.k, 1, len(X) - 1, whole=True)
        check_number("population", self.population, 2, whole=True)
        check_number("generations", self.generations, 0, whole=True)
        check_number("mutation", self.mutation, 0, 1)
        if self.random_state is not None:
            check_number("random_state", self.random_state, 0, whole=True)
        rng, p = np.random.default_rng(self.random_state), X.shape[1]
        n = min(self.n, p)

        @cache
        def fitness(panel: Panel) -> float:
            return leave_one_out_accuracy(X[:, panel], y, self.k)

        def child(parents: list[Panel]) -> Panel:
            mother, father = (parents[i] for i in rng.integers(len(parents), size=2))
            panel = rng.choice(np.union1d(mother, father), n, replace=False)  # crossover
            for j in np.flatnonzero(rng.random(n) < self.mutation):
                if (newcomer := rng.integers(p)) not in panel:
                    panel[j] = newcomer
            return tuple(sorted(panel))

        panels = [tuple(sorted(rng.choice(p, n, replace=False))) for _ in range(self.population)]
        history = [max(map(fitness, panels))]
        for _ in progress(range(self.generations), "Breeding"):
            children = [child(panels) for _ in range(self.population)]
            rivals = dict.fromkeys(panels + children)  # each panel once, or clones would take over
            panels = sorted(rivals, key=fitness, reverse=True)[: self.population]  # selection
            history.append(fitness(panels[0]))
        self.selected_, self.history_ = np.array(max(panels, key=fitness)), np.array(history)


def leave_one_out_accuracy(X: Array, y: Array, k: int) -> float:
    """The share of samples that their k nearest others call correctly."""
    model, winners, done = KNN(k).fit(X, y), [], 0
    for query, row, d2, smallest in nearest(X, X, k + 1):
        other = done + query != row  # each sample finds itself, at distance 0
        votes = model.vote(Neighbours(query[other], row[other], d2[other], smallest[:, 1:]))
        winners.append(votes.argmax(axis=1))
        done += len(votes)
    return float(np.mean(np.concatenate(winners) == model.y_))
