"""k nearest neighbours: keep the training set, and let the closest samples vote."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..core.arrays import Array, Table, chunks
from ..core.checks import check_choice, check_number
from ..core.estimator import Classifier
from .distances import at_least_kth_smallest, sorted_by_query, squared_distances_to

TIE = 1 + 1e-9  # squared distances this close differ only by rounding


class Neighbours(NamedTuple):
    """One entry for each (query, neighbour) pair, and each query's sorted smallest distances."""

    query: Array
    row: Array  # the neighbour's row in the training set
    d2: Array  # squared distance
    smallest: Array


class KNN(Classifier):
    """Samples tied at the k-th distance share the places left, so row order never matters."""

    def __init__(self, k: int = 5, weights: str = "uniform") -> None:
        self.k = k
        self.weights = weights

    def _fit(self, X: Array, y: Array) -> None:
        check_number("k", self.k, 1, whole=True)
        check_choice("weights", self.weights, ["uniform", "inverse_square"])
        if self.k > len(X):
            raise ValueError(f"k is {self.k} but there are {len(X)} training samples: lower k.")
        self.X_, self.y_ = X.copy(), y  # a lazy learner: the work waits for a question

    def predict_proba(self, X: Table) -> Array:
        """Each class's share of the vote."""
        X = self._read(X)
        return np.vstack([self.vote(part) for part in nearest(X, self.X_, self.k)])

    def vote(self, neighbours: Neighbours) -> Array:
        """Count the k nearest of `neighbours`, which may hold more than k."""
        query, row, d2, smallest = neighbours
        n, n_classes = len(smallest), len(self.classes_)
        edge = smallest[:, self.k - 1]  # the k-th distance
        places_left = self.k - np.sum(smallest[:, : self.k] < edge[:, None] / TIE, axis=1)
        inside = d2 < (edge / TIE).take(query)
        tied = np.flatnonzero(~inside & (d2 <= (edge * TIE).take(query)))
        weight = inside.astype(float)
        weight[tied] = (places_left / np.bincount(query[tied], minlength=n))[query[tied]]
        if self.weights == "inverse_square":
            # 1 / d^2, relative to the nearest; an exact match then takes the whole vote.
            weight *= np.divide(smallest[query, 0], d2, out=np.ones_like(d2), where=d2 > 0)
        votes = np.bincount(query * n_classes + self.y_.take(row), weight, n * n_classes)
        votes = votes.reshape(n, n_classes)
        # Rounding keeps equal votes equal, in whatever order they were added up.
        return np.round(votes / votes.sum(axis=1, keepdims=True), 12)


def nearest(queries: Array, X: Array, k: int) -> Iterator[Neighbours]:
    """A shortlist for each query: its k nearest rows of X, any that tie, and a few more."""
    measure = squared_distances_to(X)
    for part in chunks(len(queries), len(X), max(2**19, 32 * len(X))):  # to bound the memory
        D = measure(queries[part])
        pairs = np.flatnonzero(at_least_kth_smallest(D, k)[:, None] * TIE >= D)
        (query, row), d2 = np.divmod(pairs, len(X)), D.take(pairs)
        yield Neighbours(query, row, d2, sorted_by_query(query, d2)[:, :k].copy())
