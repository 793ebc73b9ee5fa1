"""Places for a small network's nodes. Nothing is random, so every machine draws the same map."""

from typing import Any

import numpy as np
from scipy.sparse.csgraph import shortest_path

from ..core.arrays import Array

ROOM = np.array([0.098, 0.125])  # for a node and its name, as shares of the panel


def lay_out(W: Any) -> Array:
    """Points in the unit square, about as far apart as their nodes are in steps along edges."""
    steps = shortest_path(W > 0, unweighted=True, directed=False)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() / 2 + 1  # islands lie just offshore
    weight = np.divide(1, steps**2, out=np.zeros_like(steps), where=steps > 0)
    mix = np.linalg.inv(np.diag(weight.sum(axis=1)) - weight + 1)
    z = _start(steps)
    for _ in range(150):  # stress majorisation, with each point as a complex number
        apart = z[:, None] - z
        z = mix @ (weight * steps * apart / (np.abs(apart) + 1e-9)).sum(axis=1)
    z = z * np.exp(-0.5j * np.angle(np.sum(z**2)))  # the long axis goes across the page
    xy = np.c_[z.real, z.imag]
    return _make_room((xy - xy.min(axis=0) + 1e-6) / (np.ptp(xy, axis=0) + 2e-6)).round(4)


def _start(steps: Array) -> Array:
    """Position between far-apart landmarks, plus a small spiral that parts twins."""
    a = steps[0].argmax()
    b = steps[a].argmax()
    c = np.minimum(steps[a], steps[b]).argmax()
    i = np.arange(len(steps))
    return steps[a] - steps[b] + 1j * steps[c] + 0.1 * np.sqrt(i + 1) * np.exp(2.4j * i)


def _make_room(xy: Array) -> Array:
    """Push apart the nodes whose names would overlap."""
    for _ in range(100):
        apart = (xy[:, None] - xy) / ROOM
        distance = np.hypot(apart[..., 0], apart[..., 1])[..., None]
        push = apart / (distance + 1e-9) * (1 - distance).clip(0)
        xy = (xy + 0.3 * ROOM * push.sum(axis=1)).clip(0, 1)
    return xy
