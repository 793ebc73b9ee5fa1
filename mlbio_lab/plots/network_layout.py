"""Places for a small network's nodes and names. Nothing is random, so the map never changes."""

from typing import Any

import numpy as np
lazy from scipy.sparse.csgraph import shortest_path

from ..core.arrays import Array

PANEL = np.array([900, 375])  # the pixels that the unit square is drawn on
ROOM = np.array([80, 50]) / PANEL  # for a node and its name
CLEAR = 20  # pixels between a node and an edge that is not its own


def edges_of(W: Any) -> Array:
    """A row for each edge, with the nodes at its ends."""
    ends = np.column_stack(W.nonzero())
    return ends[ends[:, 0] < ends[:, 1]]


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
    xy = (xy - xy.min(axis=0) + 1e-6) / (np.ptp(xy, axis=0) + 2e-6)
    return _make_room(xy.round(4), edges_of(W)).round(4)


def name_sizes(names: list[str]) -> Array:
    return np.array([(10 * len(name) + 2, 15) for name in names]) / PANEL


def place_names(W: Any, xy: Array, sizes: Array) -> Array:
    """The middle of each name: on the side of its node where it covers least."""
    angles = np.radians(np.arange(-90, 270, 22.5))
    sides = np.c_[np.cos(angles), np.sin(angles)]
    sides /= np.abs(sides).max(axis=1, keepdims=True)  # round a box, not a circle
    marker = 13 / PANEL
    start, end = xy[edges_of(W).T]
    ink = np.linspace(start, end, 40).reshape(-1, 2)
    at = xy.copy()
    for i in np.tile(np.arange(len(xy)), 3):  # a name may move again, once the others have
        places, others = xy[i] + sides * (sizes[i] / 2 + marker), np.arange(len(xy)) != i
        cost = _covered(places, ink, sizes[i] / 2).astype(float)
        cost += 100 * _covered(places, xy[others], sizes[i] / 2 + 1.3 * marker)
        cost += 100 * _covered(places, at[others], (sizes[i] + sizes[others]) / 1.9)
        cost += 100 * (np.abs(places[:, 0] - 0.5) + sizes[i, 0] / 2 > 0.55)  # off the panel
        at[i] = places[(cost + np.abs(sides).min(axis=1)).argmin()]  # square on is best
    return at


def _covered(places: Array, points: Array, reach: Array) -> Array:
    return (np.abs(places[:, None] - points) < reach).all(axis=2).sum(axis=1)


def _start(steps: Array) -> Array:
    """Position between far-apart landmarks, plus a small spiral that parts twins."""
    a = steps[0].argmax()
    b = steps[a].argmax()
    c = np.minimum(steps[a], steps[b]).argmax()
    i = np.arange(len(steps))
    return steps[a] - steps[b] + 1j * steps[c] + 0.1 * np.sqrt(i + 1) * np.exp(2.4j * i)


def _make_room(xy: Array, edges: Array) -> Array:
    """Push apart the nodes whose names would overlap, and push nodes off others' edges."""
    for _ in range(100):
        apart = (xy[:, None] - xy) / ROOM
        step = 0.3 * ROOM * _push(apart)
        start, end = xy[edges.T] * PANEL
        offset, along = (xy * PANEL)[:, None] - start, end - start
        share = ((offset * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-9)).clip(0, 1)
        step += 0.2 * CLEAR / PANEL * _push((offset - share[..., None] * along) / CLEAR)
        xy = (xy + step).clip(0, 1)
    return xy


def _push(apart: Array) -> Array:
    """Away from whatever is nearer than 1, and the harder the nearer it is."""
    distance = np.hypot(apart[..., 0], apart[..., 1])[..., None]
    return (apart / (distance + 1e-6) * (1 - distance).clip(0)).sum(axis=1)
