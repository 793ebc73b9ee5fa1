"""Where to ask a model, so that its regions are right to two pixels without asking at them all."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
lazy from scipy.ndimage import maximum_filter

from ..core.arrays import Array
from .plane import Plane

PITCH = 2  # pixels from one node of a lattice to the next
BLOCK = 4  # a sketch asks at every fourth node, which are the corners of the blocks
MOST_HAIRLINES = 40


@dataclass(frozen=True, eq=False)
class Lattice:
    """Nodes all over a plane that is drawn `width` by `height` pixels."""

    plane: Plane
    width: float
    height: float

    @cached_property
    def shape(self) -> tuple[int, int]:
        rows, columns = (BLOCK * int(np.ceil(n / PITCH / BLOCK)) for n in (self.height, self.width))
        return rows + 1, columns + 1

    @cached_property
    def step(self) -> Array:
        return (self.plane.high - self.plane.low) / (np.array(self.shape[::-1]) - 1)

    @cached_property
    def xy(self) -> Array:
        """A row for each node, from the bottom left, row by row."""
        return self.plane.low + np.indices(self.shape).reshape(2, -1)[::-1].T * self.step

    @cached_property
    def corners(self) -> Array:
        """The rows of `xy` that a sketch asks about."""
        return np.arange(len(self.xy)).reshape(self.shape)[::BLOCK, ::BLOCK]


class Survey:
    """One model's scores on a lattice. `ask` gets rows of `lattice.xy`, and none of them twice."""

    def __init__(self, lattice: Lattice, ask: Callable[[Array], Array]) -> None:
        self.lattice, self._ask = lattice, ask
        self._known = np.full(len(lattice.xy), np.nan)

    @cached_property
    def sketch(self) -> Array:
        """Scores at the blocks' corners, with straight slopes in between."""
        corners = self._at(self.lattice.corners.ravel()).reshape(self.lattice.corners.shape)
        return _fill_in(_fill_in(corners.T).T)

    def refined(self, cut: float, cliff: float, xy: Array, called: Array) -> Array:
        """The sketch, with every node asked in the blocks where it could mislead.

        Those are blocks that the boundary crosses, that rise by more than `cliff`, or that hold
        one of the samples `xy` in the wrong colour. The boundary is then followed wherever it
        leads, which finds an island round one sample, or a stripe thinner than a block.
        """
        scores = self.sketch.copy()
        corners = scores[::BLOCK, ::BLOCK]
        four = [corners[:-1, :-1], corners[:-1, 1:], corners[1:, :-1], corners[1:, 1:]]
        wanted = (np.ptp(four, axis=0) > cliff) | _crossed(scores >= cut)
        place = (self.lattice.plane.pinned(xy) - self.lattice.plane.low) / self.lattice.step / BLOCK
        column, row = np.minimum(place.astype(int), np.array(wanted.shape[::-1]) - 1).T
        belied = called != (corners[row, column] >= cut)
        wanted[row[belied], column[belied]] = True
        done, rounds = np.zeros_like(wanted), 0
        while wanted.any():
            nodes = np.flatnonzero(_nodes_of(wanted))
            scores.ravel()[nodes] = self._at(nodes)
            done |= wanted
            wanted, rounds = _crossed(scores >= cut) & ~done, rounds + 1
            if rounds > 1:  # a long stripe: stride, since each round is a call to the model
                wanted = maximum_filter(wanted, 2**rounds - 1) & ~done
        return scores

    def _at(self, nodes: Array) -> Array:
        new = nodes[np.isnan(self._known[nodes])]
        if len(new):
            self._known[new] = self._ask(new)
        return self._known[nodes]


def with_hairlines(
    lattice: Lattice,
    scores: Array,
    cut: float,
    xy: Array,
    called: Array,
    score: Callable[[Array], Array],
) -> Array:
    """Add the regions that hold one of the samples `xy`, and pass between the nodes unseen.

    Each is followed straight up and across from its sample, and drawn on the nearest nodes.
    """
    xy, size = lattice.plane.pinned(xy), np.array(lattice.shape[::-1])
    place = (xy - lattice.plane.low) / lattice.step
    column, row = np.minimum(place.astype(int), size - 2).T
    around = np.array([scores[row + i, column + j] for i in (0, 1) for j in (0, 1)]) >= cut
    unseen = np.flatnonzero((around != called).all(axis=0))[:MOST_HAIRLINES]
    if not len(unseen):
        return scores
    scores = scores.copy()
    for along, lines in ((0, scores), (1, scores.T)):
        places = np.repeat(xy[unseen, None], size[along], axis=1)
        places[..., along] = lattice.plane.low[along] + lattice.step[along] * np.arange(size[along])
        found = score(places.reshape(-1, 2)).reshape(len(unseen), -1)
        for values, call, node in zip(found, called[unseen], place[unseen].round().astype(int)):
            same = (values >= cut) == call
            stretch = np.cumsum(~same)
            joined = same & (stretch == stretch[node[along]])
            lines[node[1 - along], joined] = values[joined]
    return scores


def _fill_in(rows: Array) -> Array:
    """More rows between these. Written as a + t (b - a), a flat stretch stays exactly flat."""
    t = np.arange(BLOCK)[:, None] / BLOCK
    between = rows[:-1, None] + t * np.diff(rows, axis=0)[:, None]
    return np.vstack([between.reshape(-1, rows.shape[1]), rows[-1:]])


def _crossed(called: Array) -> Array:
    """The blocks with both calls among their nodes."""

    def anywhere(flags: Array) -> Array:
        for _ in range(2):
            flags = (flags[:-1].reshape(-1, BLOCK, flags.shape[1]).any(1) | flags[BLOCK::BLOCK]).T
        return flags

    return anywhere(called) & anywhere(~called)


def _nodes_of(blocks: Array) -> Array:
    cells = np.pad(blocks.repeat(BLOCK, axis=0).repeat(BLOCK, axis=1), 1)
    return cells[:-1, :-1] | cells[:-1, 1:] | cells[1:, :-1] | cells[1:, 1:]
