"""A decision tree as a diagram, and as the cuts that it makes in a plane."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..core.checks import choose_positive
from ..models.tree import DecisionTree
from ..models.tree_nodes import Node
from ..models.tree_rules import condition
from .picture import HEIGHT, Picture
from .plane import Plane, class_legend, marks
from .style import COLOURS, GOLD, GREY, INK, add_line, plain

FONT = 8.5
LETTER, LINE = 0.56 * FONT, 1.3 * FONT  # the room that text takes, in points
NEWEST = {"color": GOLD, "linewidth": 6, "solid_capstyle": "butt", "zorder": 2.5}


def tree(model: DecisionTree, positive: Any = None, ax: Axes | None = None) -> Any:
    """A fitted tree. A node with no room for its words is a dot: for a large tree, draw
    `model.first_splits(7)` or read `model.rules()`."""
    if not isinstance(model, DecisionTree):
        raise TypeError("This draws a fitted DecisionTree. From a Pipeline, take pipeline[-1].")
    alt = f"A decision tree with {len(model.rules().rows)} leaves, its first question on top."
    ax = ax or Picture(alt, height=HEIGHT + 30 * min(model.depth_ - 3, 6)).panels()[0]
    classes = model.classes_.tolist()
    if positive is not None:
        classes.remove(choose_positive(classes, positive))
        classes.insert(1, positive)  # the second colour, as in every other picture
    frame_tree(ax)
    ax.set_title(ax.get_title(), fontsize=9, color=GREY, loc="right")
    ax.set_title("")
    class_legend(ax, classes)
    figure: Any = ax.figure
    figure.draw_without_rendering()  # settles the panel's size
    draw_tree(ax, model, classes)
    return figure


def frame_tree(ax: Axes) -> None:
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    ax.set_title("no: go left, yes: go right", fontsize=9, color=GREY)


def draw_tree(
    ax: Axes, model: DecisionTree, classes: list[Any], newest: Node | None = None
) -> None:
    """`classes` gives the order of the colours. The split at node `newest` is highlighted."""
    levels, nodes = list(model.root_.levels()), model.root_.nodes()
    xy = _lay_out(levels)
    colour = {n: classes.index(model.classes_[n.shares.round(12).argmax()]) for n in nodes}

    def forks(parents: list[Node]) -> Array:
        ends = [(xy[n.no], xy[n], xy[n.yes], (np.nan, np.nan)) for n in parents]
        return np.reshape(ends, (-1, 2)).T

    add_line(ax, *forks([n for n in nodes if not n.is_leaf]), color=GREY, linewidth=1.2, zorder=2.6)
    if newest is not None:
        add_line(ax, *forks([newest]), NEWEST)
    for c in {colour[n] for n in nodes if n.is_leaf}:
        x, y = np.transpose([xy[n] for n in nodes if n.is_leaf and colour[n] == c])
        add_line(ax, x, y, marks(c, n=4 * len(nodes)))
    width, height = (float(pixels) * 72 / ax.figure.dpi for pixels in ax.bbox.size)
    for depth, level in enumerate(levels):
        if depth and height / len(levels) < 1.15 * LINE:
            break
        # Words may reach half way to a neighbour on the same level, or to the panel's edge.
        gaps = np.diff([-xy[level[0]][0], *(xy[n][0] for n in level), 2 - xy[level[-1]][0]])
        for node, room in zip(level, np.minimum(gaps[:-1], gaps[1:]) * width):
            words = _words(model, node, two_lines=height / len(levels) > 2.6 * LINE)
            if fit := [w for w in words if LETTER * max(map(len, w.split("\n"))) + 5 < room]:
                edge = COLOURS[colour[node] % len(COLOURS)] if node.is_leaf else GREY
                _label(ax, *xy[node], fit[0], edge)


def _words(model: DecisionTree, node: Node, two_lines: bool) -> list[str]:
    """Ways to label a node, the fullest first."""
    if not node.is_leaf:
        name, holds = condition(model, node, yes=True)
        return [f"{name}\n{holds}?"] * two_lines + [f"{name} {holds}?"]
    shares = node.shares.round(12)
    return [f"{model.classes_[shares.argmax()]}\n{shares.max():.0%} of {node.size}"] * two_lines


def _label(ax: Axes, x: float, y: float, words: str, edge: str) -> None:
    is_question = edge == GREY
    shape = "square,pad=0.2" if is_question else "round,pad=0.25"
    box = {"boxstyle": shape, "fc": "white", "ec": edge, "lw": 0.8 if is_question else 2}
    ax.text(x, y, plain(words), ha="center", va="center", size=FONT, color=INK, bbox=box, zorder=4)


def _lay_out(levels: list[list[Node]]) -> dict[Node, tuple[float, float]]:
    """Each leaf gets an equal share of the width, and a question sits between its two branches."""
    root, leaves = levels[0][0], dict[Node, int]()
    for node in reversed(root.nodes()):
        leaves[node] = 1 if node.is_leaf else leaves[node.no] + leaves[node.yes]
    start, xy = {root: 0}, {}
    for depth, level in enumerate(levels):
        for node in level:
            x = (start[node] + leaves[node] / 2) / leaves[root]
            xy[node] = x, 1 - (depth + 0.5) / len(levels)
            if not node.is_leaf:
                start[node.no], start[node.yes] = start[node], start[node] + leaves[node.no]
    return xy


def draw_cuts(ax: Axes, plane: Plane, root: Node, newest: Node | None = None) -> None:
    """Each split of a tree on two features, as a line across the box that it divides."""
    boxes, cuts = {root: np.array([plane.low, plane.high])}, {}
    for node in (node for node in root.nodes() if not node.is_leaf):
        low, high, cut = (boxes[node].copy() for _ in range(3))
        j = node.question.feature
        low[1, j] = high[0, j] = cut[:, j] = node.question.threshold
        boxes[node.no], boxes[node.yes] = low, high
        cuts[node] = np.vstack([cut, [np.nan, np.nan]])
    if cuts:
        add_line(ax, *np.vstack(list(cuts.values())).T, color=GREY, linewidth=1, zorder=2.6)
    if newest is not None:
        add_line(ax, cuts[newest][:, 0], cuts[newest][:, 1], NEWEST)
