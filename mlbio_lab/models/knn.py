"""k nearest neighbours: keep the training set, and let the closest samples vote."""

from typing import NamedTuple

import numpy as np

from ..core.arrays import Array, Table, one_hot, ratio
from ..core.checks import check_choice, check_number
from ..core.estimator import Classifier
from ..solvers.distances import squared_distances
from ..solvers.neighbours import fill_places, smallest


def nearest(queries: Array, X: Array, k: int) -> tuple[Array, Array]:
    """Measure from each query to every training sample, and keep the k closest."""
    D = squared_distances(queries, X)  # a row for each query, a column for each training sample
    d2, neighbours = smallest(D, k)  # each row's k smallest distances, and whose they are
    return d2, neighbours


def vote(d2: Array, ballots: Array, weights: str) -> Array:
    """Each class's share of the vote. A neighbour's ballot has a 1 for its own class."""
    weight = np.ones_like(d2)  # one neighbour, one vote
    if weights == "inverse_square":
        nearest_d2 = d2[:, :1]  # the same for all k, so this is 1 / d^2 in other units
        weight = ratio(nearest_d2, d2, otherwise=1)  # an exact match, 0 / 0, takes the whole vote
    votes = np.vecmat(weight, ballots)  # add up weight x ballot over the k neighbours
    return votes / votes.sum(axis=1, keepdims=True)


class Neighbours(NamedTuple):
    """A row for each query and a column for each place, the nearest first."""

    d2: Array  # squared distance
    rows: Array  # the neighbour's row in the training set
    ballots: Array  # and a layer for each class


class KNN(Classifier):
    """Samples tied at the k-th distance share the places left, so row order never matters."""

    def __init__(self, k: int = 5, weights: str = "uniform") -> None:
        self.k = k
        self.weights = weights

    def _fit(self, X: Array, y: Array) -> None:
        self.X_, self.y_ = X.copy(), y  # a lazy learner: the work waits for a question

    def predict_proba(self, X: Table) -> Array:
        """Each class's share of the vote."""
        return self.vote(self.neighbours(X))

    def neighbours(self, X: Table, k: int | None = None) -> Neighbours:
        """The nearest training samples to each row of X."""
        queries, ballots = self._read(X), one_hot(self.y_, len(self.classes_))
        return Neighbours(*fill_places(nearest, queries, self.X_, ballots, k or self.k))

    def vote(self, neighbours: Neighbours) -> Array:
        """Count the first k of `neighbours`, which may hold more."""
        shares = vote(neighbours.d2[:, : self.k], neighbours.ballots[:, : self.k], self.weights)
        return shares.round(12)  # equal votes stay equal, in whatever order they were added up

    def _check(self, X: Array) -> None:
        check_number("k", self.k, 1, whole=True)
        check_choice("weights", self.weights, ["uniform", "inverse_square"])
        if self.k > len(X):
            raise ValueError(f"k is {self.k} but there are {len(X)} training samples: lower k.")
