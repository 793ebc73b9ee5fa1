"""Simulated classes in two dimensions, where a boundary can be seen."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import check_number, generator
from ..core.dataset import Dataset


def blobs(n: int = 200, noise: float = 0.8, random_state: int | None = 0) -> Dataset:
    """Two round clouds: a straight line is the best boundary."""
    return _simulate("blobs", lambda y, u: np.c_[2 * y - 1, 2 * y - 1], n, noise, random_state)


def moons(n: int = 200, noise: float = 0.25, random_state: int | None = 0) -> Dataset:
    """Two interlocking half circles."""

    def place(y: Array, u: Array) -> Array:
        side = 1 - 2 * y
        return side[:, None] * np.c_[np.cos(np.pi * u) - 0.5, np.sin(np.pi * u) - 0.25]

    return _simulate("moons", place, n, noise, random_state)


def circles(n: int = 200, noise: float = 0.15, random_state: int | None = 0) -> Dataset:
    """A ring of positives inside a ring of negatives."""

    def place(y: Array, u: Array) -> Array:
        return (1 - 0.55 * y)[:, None] * np.c_[np.cos(2 * np.pi * u), np.sin(2 * np.pi * u)]

    return _simulate("circles", place, n, noise, random_state)


def xor(n: int = 200, noise: float = 0.5, random_state: int | None = 0) -> Dataset:
    """Four clouds, positive where exactly one feature is high: neither feature helps alone."""

    def place(y: Array, u: Array) -> Array:
        x1 = np.where(np.arange(len(y)) % 4 < 2, -1, 1)
        return np.c_[x1, x1 * (1 - 2 * y)]

    return _simulate("XOR", place, n, noise, random_state)


def _simulate(
    name: str, place: Callable[[Array, Array], Array], n: int, noise: float, seed: int | None
) -> Dataset:
    """`place(y, u)` puts a sample of class y (0 or 1) a share u of the way along its shape."""
    check_number("n", n, 2, whole=True)
    check_number("noise", noise, 0)
    rng = generator(seed)
    y = np.arange(n) % 2
    points = place(y, rng.random(n)) + rng.normal(0, noise, (n, 2))
    X = pd.DataFrame(points, columns=["feature 1", "feature 2"])
    labels = pd.Series(np.where(y, "positive", "negative"), name="class")
    return Dataset(
        X, labels, "positive", None, pd.DataFrame(index=X.index), f"Simulated data: {name}."
    )
