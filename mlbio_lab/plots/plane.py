"""Samples in the plane of two features."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_order, choose_positive, training_labels
from ..core.columns import Columns
from .picture import legend, panel
from .style import COLOURS, INK, MARKERS, add_line, plain

# Right, up, left and down.
ARROWS = [Path(np.array([[-1, 1], [1, 0], [-1, -1]]) @ turn) for turn in (
    [[1, 0], [0, 1]], [[0, 1], [1, 0]], [[-1, 0], [0, 1]], [[0, -1], [1, 0]]
)]  # fmt: skip
BEYOND: dict[str, Any] = {"linestyle": "none", "markersize": 4, "fillstyle": "none", "zorder": 3}


@dataclass(frozen=True, eq=False)
class Plane:
    """The part of the plane on show."""

    names: tuple[str, str]
    low: Array
    high: Array

    @classmethod
    def around(cls, X: Table) -> tuple[Plane, Array]:
        """A plane that holds these samples, and their checked coordinates."""
        columns = Columns(Columns.of(X).names, {})
        if len(columns.names) != 2:
            raise ValueError(
                f"A picture has room for 2 features, and X has {len(columns.names)}: "
                "choose two, as in X[['first', 'second']]."
            )
        xy = columns.encode(X, allow_missing=False)
        low, high = xy.min(axis=0), xy.max(axis=0)
        border = 0.07 * np.where(high > low, high - low, np.maximum(np.abs(high), 1))
        return cls((columns.name(0), columns.name(1)), low - border, high + border), xy

    def closer(self, xy: Array, codes: Array) -> Plane:
        """Without the far outliers, where they would take the room from all the other samples.

        An outlier lies beyond a box plot's whisker, and most of each class always stays.
        """
        if len(xy) < 50:
            return self
        q1, q3 = np.quantile(xy, [0.25, 0.75], axis=0)
        bulk = np.vstack([np.quantile(xy[codes == c], [0.15, 0.85], axis=0) for c in set(codes)])
        least, most = xy.min(axis=0), xy.max(axis=0)
        low = np.minimum(q1 - 1.5 * (q3 - q1), bulk.min(axis=0))
        high = np.maximum(q3 + 1.5 * (q3 - q1), bulk.max(axis=0))
        worth = np.where(q3 > q1, 0.15 * (most - least), np.inf)
        low = np.where(low - least > worth, low, least)
        high = np.where(most - high > worth, high, most)
        border = np.where(high > low, 0.05 * (high - low), least - self.low)
        return replace(self, low=low - border, high=high + border)

    def to_scale(self, shape: Array, xy: Array) -> Plane:
        """Widened until its sides are in proportion to `shape`, towards any samples outside."""
        size = shape * np.max((self.high - self.low) / shape)
        middle = (xy.min(axis=0) + xy.max(axis=0)) / 2
        low = np.minimum(np.maximum(middle - size / 2, self.high - size), self.low)
        return replace(self, low=low, high=low + size)

    def holds(self, xy: Array) -> Array:
        return ((xy >= self.low) & (xy <= self.high)).all(axis=1)

    def pinned(self, xy: Array) -> Array:
        """Where samples are drawn: one that is outside waits at the edge."""
        inset = 0.01 * (self.high - self.low)
        at_edge = xy.clip(self.low + inset, self.high - inset)
        return np.where(self.holds(xy)[:, None], xy, at_edge)

    def frame(self, ax: Axes) -> None:
        ax.set(xlim=(self.low[0], self.high[0]), ylim=(self.low[1], self.high[1]))
        ax.set(xlabel=plain(self.names[0], 44), ylabel=plain(self.names[1], 34))


def marks(c: int, hollow: bool = False, n: int = 0, **style: Any) -> dict[str, Any]:
    """How samples of class c look, when n are on show. Held-out samples are hollow.

    A triangle has less ink than a circle of its size, so it is drawn larger.
    """
    colour = COLOURS[c % len(COLOURS)]
    return {
        "linestyle": "none",
        "marker": MARKERS[c % len(MARKERS)],
        "markersize": np.interp(n, [30, 300, 3000], [7.5, 4.8, 2.2]) * (1.2 if c == 1 else 1),
        "markerfacecolor": "white" if hollow else colour,
        "markeredgecolor": colour if hollow else "white",
        "markeredgewidth": 0.9 if hollow else 0.3,
        "zorder": 3,
    } | style


def draw_points(ax: Axes, xy: Array, codes: Array, held_out: Array | None = None) -> None:
    """Code 0 is the negative class and 1 the positive."""
    held_out = np.zeros(len(xy), dtype=bool) if held_out is None else held_out
    for hollow in (True, False):
        for c in range(int(codes.max(initial=0)) + 1):
            if (chosen := (codes == c) & (held_out == hollow)).any():
                add_line(ax, xy[chosen, 0], xy[chosen, 1], marks(c, hollow, len(xy)))


def draw_samples(
    ax: Axes, plane: Plane, xy: Array, codes: Array, held_out: Array | None = None
) -> None:
    """As `draw_points`, with an arrowhead at the edge for each sample beyond it."""
    held_out = np.zeros(len(xy), dtype=bool) if held_out is None else held_out
    inside, at = plane.holds(xy), plane.pinned(xy)
    draw_points(ax, xy[inside], codes[inside], held_out[inside])
    way = np.hstack([xy > plane.high, xy < plane.low]).argmax(axis=1)
    for c, w in sorted({*zip(codes[~inside].tolist(), way[~inside].tolist())}):
        chosen = ~inside & (codes == c) & (way == w)
        add_line(ax, *at[chosen].T, BEYOND, marker=ARROWS[w], color=COLOURS[c])


def sample_key(plane: Plane, classes: Any, xy: Array) -> dict[str, Any]:
    """What `draw_samples` draws, by name."""
    key = {plain(name, 24): Line2D([], [], **marks(c)) for c, name in enumerate(classes)}
    if len(key) < len(classes):  # shortened, or in letters that cannot be drawn, they look alike
        key = {f"{next(iter(key))} ({'−+'[c]})": Line2D([], [], **marks(c)) for c in (0, 1)}
    if not plane.holds(xy).all():
        key["off the edge"] = Line2D([], [], marker=ARROWS[0], color=INK, **BEYOND)
    return key


def class_legend(ax: Axes, classes: Any, held_out: bool = False, **more: Any) -> None:
    entries = {name: Line2D([], [], **marks(c)) for c, name in enumerate(classes)}
    if held_out:
        entries["held out"] = Line2D([], [], **marks(0, True, markeredgecolor=INK, markersize=6))
    legend(ax, entries | more, above=True, most=24, handlelength=1)


def two_classes(y: Labels, positive: Any, shape: tuple[int, ...]) -> tuple[list[Any], Array]:
    """The negative and the positive class, and 0 or 1 for each sample."""
    classes, codes = training_labels(y, shape)
    names = classes.tolist()
    c = names.index(choose_positive(classes, positive))
    pair = [names[1 - c], names[c]] if len(names) == 2 else [f"not {names[c]}", str(names[c])]
    return pair, (codes == c).astype(int)


def scatter(X: Table, y: Labels, positive: Any = None, ax: Axes | None = None) -> Any:
    """Samples by two features. Without `positive`, every class gets a colour and a shape."""
    check_order(X, y)
    plane, xy = Plane.around(X)
    figure, ax = panel(ax, f"Samples of each class by {plane.names[0]} and {plane.names[1]}.")
    classes, codes = (
        training_labels(y, xy.shape) if positive is None else two_classes(y, positive, xy.shape)
    )
    plane.frame(ax)
    draw_points(ax, xy, codes)
    class_legend(ax, classes)
    return figure
