"""Decision trees."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...core.arrays import Array
from ...models.impurity import entropy, gini, impurity_after
from ...plots.style import GREY, INK
from .drawing import MODEL, SMALL, Box, Diagram, arrow, box, canvas, label, panels, samples


def key() -> Diagram:
    figure, ax = canvas(
        "An identification key for four animals, drawn as a tree. The first question is the root, "
        "each answer is a branch, and the names at the ends are the leaves.",
        300,
    )
    root = box(ax, 480, 260, "More than six legs?", MODEL, 230, 50)
    for x, answer, question, names in [
        (250, "no", "Hard wing cases?", ("fly", "beetle")),
        (710, "yes", "More than eight legs?", ("spider", "woodlouse")),
    ]:
        node = box(ax, x, 150, question, MODEL, 240, 50)
        _branch(ax, root, node, answer)
        for dx, reply, name in zip((-115, 115), ("no", "yes"), names):
            _branch(ax, node, box(ax, x + dx, 35, name, width=140, height=44), reply)
    for y, part in [(260, "the root"), (150, "nodes that split"), (35, "leaves")]:
        label(ax, 925, y, part, GREY, ha="left", style="italic")
    return figure


def _branch(ax: Axes, parent: Box, child: Box, answer: str) -> None:
    side = np.sign(child.x - parent.x)
    start = parent.x + 30 * side, parent.y - parent.height / 2
    end = child.x, child.y + child.height / 2
    arrow(ax, start, end)
    x, y = np.mean([start, end], axis=0)
    label(ax, x + 26 * side, y + 9, answer, size=SMALL)


def impurity() -> Diagram:
    figure, (ax,) = panels(
        "Gini impurity and entropy against the share of a node with disease. Both are 0 for a "
        "node of one class, and highest for an even mix.",
        height=380,
    )
    q = np.linspace(0, 1, 201)
    shares = np.c_[q, 1 - q]
    ax.plot(q, entropy(shares), color=MODEL, ls="--")
    ax.plot(q, gini(shares), color=INK)
    label(ax, 0.5, 0.9, "entropy (bits)", MODEL)
    label(ax, 0.5, 0.4, "Gini")
    for ill in range(5):
        row = ill / 4 + 0.022 * (np.arange(4) - 1.5)
        samples(ax, np.c_[row, np.full(4, 1.15)], np.arange(4) < ill)
    ax.set(xlabel="share of the node with disease ▲", ylabel="impurity", ylim=(0, 1.27))
    ax.set(xticks=np.linspace(0, 1, 5), yticks=[0, 0.5, 1])
    return figure


def two_questions(ten: pd.DataFrame, ill: Array) -> Diagram:
    figure, ax = canvas(
        "Ten patients, half of them ill, divided by angina and by age over 50. Angina leaves the "
        "purer halves, and so has the greater gain.",
        350,
    )
    for x, question, answers in [
        (275, "Angina?", ten["angina"] == "present"),
        (825, "Older than 50?", ten["age"] > 50),
    ]:
        yes = answers.to_numpy()
        label(ax, x, 328, question, weight="bold")
        root = _node(ax, x, 265, ill)
        _branch(ax, root, _node(ax, x - 125, 120, ill[~yes]), "no")
        _branch(ax, root, _node(ax, x + 125, 120, ill[yes]), "yes")
        before = gini(_counts(ill) / len(ill))
        after = impurity_after(_counts(ill[~yes]), _counts(ill[yes]), gini)
        label(ax, x, 52, f"mean of the halves, weighted by size: {after:.3f}")
        label(ax, x, 22, f"gain = {before:.3f} − {after:.3f} = {before - after:.3f}", weight="bold")
    return figure


def _counts(ill: Array) -> Array:
    return np.bincount(ill, minlength=2)


def _node(ax: Axes, x: float, y: float, ill: Array) -> Box:
    n = len(ill)
    outline = box(ax, x, y, width=28 * n + 30, height=76)
    samples(ax, np.c_[x + 28 * (np.arange(n) - (n - 1) / 2), np.full(n, y + 15)], np.sort(ill))
    label(ax, x, y - 18, f"Gini {gini(_counts(ill) / n):.3f}")
    return outline
