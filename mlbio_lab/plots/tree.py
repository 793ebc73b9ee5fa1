"""A decision tree as a diagram, and as the cuts that it makes in a plane."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..core.checks import choose_positive
from ..models.tree import DecisionTree
from ..models.tree_rules import condition
from .lettering import extent, write
from .picture import HEIGHT, Picture
from .plane import Plane, class_legend, marks
from .style import COLOURS, GOLD, GREY, add_line, shorten

SIZES = (11, 9.5, 8.5, 7.5)  # words take the largest that fits them all
HIGHLIGHT: dict[str, Any] = {"color": GOLD, "linewidth": 6, "solid_capstyle": "butt", "zorder": 2.5}
CUT: dict[str, Any] = {"color": GREY, "linewidth": 0.8, "zorder": 2.6}
SYMBOLS = "●▲■◆▼✚"  # the classes' markers, as letters
GAP = (np.nan, np.nan)

type Node = Any
type Route = tuple[bool, ...]  # the answers that lead to a node


def tree(model: DecisionTree, positive: Any = None, ax: Axes | None = None) -> Any:
    """A fitted tree. A node with no room for its words is a dot: for a large tree, draw
    `model.first_splits(7)` or read `model.rules()`."""
    if not isinstance(model, DecisionTree):
        raise TypeError("This draws a fitted DecisionTree. From a Pipeline, take pipeline[-1].")
    alt = f"A decision tree with {len(model.rules().rows)} leaves, its first question on top."
    ax = ax or Picture(alt, height=HEIGHT + 50 * min(model.depth_ - 3, 6)).panels()[0]
    classes = model.classes_.tolist()
    if positive is not None:
        classes.remove(choose_positive(classes, positive))
        classes.insert(1, positive)  # the second colour, as in every other picture
    frame_tree(ax)
    class_legend(ax, classes)
    figure: Any = ax.figure
    figure.draw_without_rendering()  # settles the panel's size
    draw_tree(ax, model, classes)
    return figure


def frame_tree(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()


def nodes_of(node: Node, route: Route = ()) -> Iterator[tuple[Route, Node]]:
    """Each node after its parent, from left to right."""
    waiting = [(route, node)]
    while waiting:
        route, node = waiting.pop()
        yield route, node
        if not node.is_leaf:
            waiting += [((*route, True), node.yes), ((*route, False), node.no)]


def draw_tree(
    ax: Axes,
    model: DecisionTree,
    classes: list[Any],
    lit: Sequence[Route] = (),
    letters: str = "",
) -> None:
    """`classes` gives the order of the colours. The branches that end at `lit` are highlighted,
    and their questions always labelled. `letters` may stand for the features where room is short.
    """
    nodes = dict(nodes_of(model.root_))
    at = _lay_out(nodes)
    order = [model.classes_.tolist().index(c) for c in classes]
    for routes, look in ((list(nodes)[1:], CUT | {"linewidth": 1.2}), (lit, HIGHLIGHT)):
        if routes:
            add_line(ax, *np.array([p for r in routes for p in (at[r[:-1]], at[r], GAP)]).T, look)
    called = {r: order.index(n.shares.round(12).argmax()) for r, n in nodes.items() if n.is_leaf}
    for c in set(called.values()):
        leaves = np.array([at[route] for route in called if called[route] == c])
        add_line(ax, *leaves.T, marks(c, n=4 * len(nodes)))
    words = {
        route: _leaf_words(classes[called[route]], node.size * node.shares[order])
        if node.is_leaf
        else _question_words(model, node, letters)
        for route, node in nodes.items()
    }
    points = np.array(ax.bbox.size) * 72 / ax.figure.dpi
    room = {route: space * points for route, space in _room(at).items()}

    def fits(text: str, route: Route, size: float) -> bool:
        return bool((extent(text) * size <= room[route] - (2, 3)).all())

    def fit_all(way: int, sizes: Sequence[float]) -> list[float]:
        return [size for size in sizes if all(fits(words[r][way], r, size) for r in nodes)]

    size = next(iter(fit_all(0, SIZES) or fit_all(-1, SIZES[2:])), SIZES[-1])
    asked = {route[:-1] for route in lit}
    for route, node in nodes.items():
        fitting = (text for text in words[route] if fits(text, route, size))
        if text := next(fitting, words[route][-1] if route in asked or not route else ""):
            edge = (COLOURS[called[route] % len(COLOURS)], 1.6) if node.is_leaf else (GREY, 0.8)
            write(ax, at[route], text, size, edge=edge)
        if route and (room[route][1] > 4.4 * size or len(route) == 1):
            middle = (at[route] + at[route[:-1]]) / 2
            write(ax, middle, "yes" if route[-1] else "no", 0.9 * size, edge=("white", 0))


def _question_words(model: DecisionTree, node: Node, letters: str) -> list[str]:
    """Ways to label a node, the fullest first."""
    name, holds = condition(model, node, True)
    ways = [f"{shorten(name, 30)}{gap}{shorten(holds, 30)}?" for gap in "\n "]
    if letters:
        rough = np.format_float_positional(node.question.threshold, 3, fractional=False, trim="-")
        ways += [f"{letters[node.question.feature]} >{gap}{rough}" for gap in " \n"]
    return ways


def _leaf_words(label: Any, counts: Array) -> list[str]:
    name = shorten(label, 20)
    if len(counts) > len(SYMBOLS):
        return [f"{name}\n{counts.max():,.0f} of {counts.sum():,.0f}"]
    each = [f"{n:,.0f}{symbol}" for n, symbol in zip(counts, SYMBOLS) if n]
    stacked = [" ".join(each), "\n".join(each)]
    return [f"{name}\n{stacked[0]}", *stacked, "|".join(f"{n:.0f}" for n in counts if n)]


def _lay_out(nodes: dict[Route, Node]) -> dict[Route, Array]:
    """Each leaf gets an equal share of the width, and a question sits between its two branches."""
    leaves = [route for route, node in nodes.items() if node.is_leaf]
    x = {route: (i + 0.5) / len(leaves) for i, route in enumerate(leaves)}
    for route in reversed(nodes):
        if route not in x:
            x[route] = (x[*route, False] + x[*route, True]) / 2
    levels = 1 + max(map(len, nodes))
    return {route: np.array([x[route], 1 - (len(route) + 0.5) / levels]) for route in nodes}


def _room(at: dict[Route, Array]) -> dict[Route, Array]:
    """Words may reach half way to a neighbour on the same level, or to the panel's edge."""
    levels, room = 1 + max(map(len, at)), {}
    for _, routes in groupby(sorted(at, key=len), len):
        level = list(routes)
        x = [at[route][0] for route in level]
        gaps = np.diff([-x[0] - 0.03, *x, 2.03 - x[-1]])
        for route, across in zip(level, np.minimum(gaps[:-1], gaps[1:])):
            room[route] = np.array([across, 1 / levels])
    return room


def draw_cuts(ax: Axes, plane: Plane, root: Node, lit: Sequence[Route] = ()) -> None:
    """Each split of a tree on two features, as a line across the box that it divides."""
    boxes: dict[Route, Array] = {(): np.array([plane.low, plane.high])}
    cuts = {}
    for route, node in nodes_of(root):
        if not node.is_leaf:
            no, yes, cut = (boxes[route].copy() for _ in range(3))
            j = node.question.feature
            no[1, j] = yes[0, j] = cut[:, j] = node.question.threshold
            boxes[*route, False], boxes[*route, True] = no, yes
            cuts[route] = np.vstack([cut, GAP])
    for routes, look in ((cuts, CUT), ({route[:-1] for route in lit}, HIGHLIGHT)):
        if routes:
            add_line(ax, *np.vstack([cuts[route] for route in sorted(routes)]).T, look)
