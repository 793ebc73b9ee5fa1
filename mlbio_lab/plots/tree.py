"""A decision tree as a diagram, and as the cuts that it makes in a plane."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..core.checks import choose_positive
from ..models.tree import DecisionTree
from ..models.tree_nodes import Trees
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


def draw_tree(ax: Axes, model: DecisionTree, classes: list[Any], newest: int | None = None) -> None:
    """`classes` gives the order of the colours. The split at node `newest` is highlighted."""
    nodes, levels = model.nodes_, model.nodes_.levels()
    x, y = _lay_out(nodes, levels)
    colour = np.array([classes.index(c) for c in model.classes_.tolist()])
    colour = colour[nodes.value.round(12).argmax(axis=1)]

    def forks(parent: Array) -> tuple[Array, Array]:
        path = np.column_stack([nodes.left[parent], parent, nodes.left[parent] + 1, parent])
        return (x[path] + [0, 0, 0, np.nan]).ravel(), y[path].ravel()

    add_line(ax, *forks(np.flatnonzero(~nodes.is_leaf)), color=GREY, linewidth=1.2, zorder=2.6)
    if newest is not None:
        add_line(ax, *forks(np.array([newest])), NEWEST)
    for c in np.unique(colour[nodes.is_leaf]):
        chosen = nodes.is_leaf & (colour == c)
        add_line(ax, x[chosen], y[chosen], marks(c, n=4 * len(x)))
    width, height = (float(pixels) * 72 / ax.figure.dpi for pixels in ax.bbox.size)
    for depth, level in enumerate(levels):
        if depth and height / len(levels) < 1.15 * LINE:
            break
        # Words may reach half way to a neighbour on the same level, or to the panel's edge.
        gaps = np.diff(np.concatenate([[-x[level[0]]], x[level], [2 - x[level[-1]]]]))
        for node, room in zip(level, np.minimum(gaps[:-1], gaps[1:]) * width):
            words = _words(model, node, two_lines=height / len(levels) > 2.6 * LINE)
            if fit := [w for w in words if LETTER * max(map(len, w.split("\n"))) + 5 < room]:
                edge = COLOURS[colour[node] % len(COLOURS)] if nodes.left[node] == node else GREY
                _label(ax, x[node], y[node], fit[0], edge)


def _words(model: DecisionTree, node: int, two_lines: bool) -> list[str]:
    """Ways to label a node, the fullest first."""
    nodes = model.nodes_
    if nodes.left[node] != node:
        name, holds = condition(model, node, right=True)
        return [f"{name}\n{holds}?"] * two_lines + [f"{name} {holds}?"]
    shares = nodes.value[node].round(12)
    label, share = model.classes_[shares.argmax()], f"{shares.max():.0%} of {nodes.size[node]}"
    return [f"{label}\n{share}"] * two_lines


def _label(ax: Axes, x: float, y: float, words: str, edge: str) -> None:
    is_question = edge == GREY
    shape = "square,pad=0.2" if is_question else "round,pad=0.25"
    box = {"boxstyle": shape, "fc": "white", "ec": edge, "lw": 0.8 if is_question else 2}
    ax.text(x, y, plain(words), ha="center", va="center", size=FONT, color=INK, bbox=box, zorder=4)


def _lay_out(nodes: Trees, levels: list[Array]) -> tuple[Array, Array]:
    """Each leaf gets an equal share of the width, and a question sits between its two branches."""
    leaves, start = np.ones(len(nodes.left)), np.zeros(len(nodes.left))
    parents = [level[nodes.left[level] != level] for level in levels]
    for parent in reversed(parents):
        leaves[parent] = leaves[nodes.left[parent]] + leaves[nodes.left[parent] + 1]
    y = np.zeros(len(leaves))
    for depth, parent in enumerate(parents):
        left = nodes.left[parent]
        start[left], start[left + 1] = start[parent], start[parent] + leaves[left]
        y[levels[depth]] = 1 - (depth + 0.5) / len(levels)
    return (start + leaves / 2) / leaves[0], y


def draw_cuts(ax: Axes, plane: Plane, nodes: Trees, newest: int | None = None) -> None:
    """Each split of a tree on two features, as a line across the box that it divides."""
    boxes, cuts = {0: np.array([plane.low, plane.high])}, {}
    for node in np.flatnonzero(~nodes.is_leaf).tolist():  # a parent comes before its children
        low, high, cut = (boxes[node].copy() for _ in range(3))
        j = nodes.column[node]
        low[1, j] = high[0, j] = cut[:, j] = nodes.threshold[node]
        boxes[nodes.left[node]], boxes[nodes.left[node] + 1] = low, high
        cuts[node] = np.vstack([cut, [np.nan, np.nan]])
    if cuts:
        add_line(ax, *np.vstack(list(cuts.values())).T, color=GREY, linewidth=1, zorder=2.6)
    if newest is not None:
        add_line(ax, cuts[newest][:, 0], cuts[newest][:, 1], NEWEST)
