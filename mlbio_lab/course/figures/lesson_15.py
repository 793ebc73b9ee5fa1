"""Networks as kernels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Rectangle

from ...core.arrays import Array
from ...models.graph import laplacian
from ...models.propagation import propagate
from ...plots.picture import Picture
from ...plots.style import COLOURS, GREY, INK, MARKERS, PALE
from .drawing import NEGATIVE, POSITIVE, SMALL, TEST, Diagram, arrow, canvas, cells, label, tint


def _node(ax: Axes, place: Any, text: str, colour: str = GREY, radius: float = 24) -> None:
    ax.add_patch(Circle(place, radius, fc=tint(colour, 0.35), ec=colour, lw=1.5, zorder=2))
    label(ax, place[0], place[1], text, zorder=3)


def _edges(ax: Axes, places: Sequence[Any], pairs: Sequence[tuple[int, int]]) -> None:
    for i, j in pairs:
        ax.plot(*np.transpose([places[i], places[j]]), color=GREY, linewidth=2, zorder=1)


def guilt() -> Diagram:
    figure, ax = canvas(
        "An invented network. Gene P has three positive partners and one negative, so a vote gives "
        "it 3 in 4. Gene Q touches only unlabelled genes, and the vote says nothing about it.",
        320,
    )
    places = [(330, 170), (170, 250), (150, 130), (300, 50), (470, 270), (540, 140), (730, 170)]
    places += [(650, 280), (660, 50)]
    names = ["P", "+", "+", "+", "−", "?", "Q", "−", "?"]
    pairs = [(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (2, 3), (3, 5), (5, 6), (4, 7), (6, 8), (5, 8)]
    _edges(ax, places, pairs)
    colours = {"+": POSITIVE, "−": NEGATIVE, "?": GREY}
    for place, name in zip(places, names):
        _node(ax, place, name, colours.get(name, TEST))
    label(ax, 362, 160, "3 of 4 votes", size=SMALL, ha="left")
    label(ax, 730, 212, "no votes", size=SMALL)
    meanings = {"+": "builds cilia", "−": "does not", "?": "no label"}
    for row, (name, meaning) in enumerate(meanings.items()):
        _node(ax, (880, 250 - 50 * row), name, colours[name], 17)
        label(ax, 915, 250 - 50 * row, meaning, ha="left")
    ax.plot([862, 898], [100, 100], color=GREY, linewidth=2)
    label(ax, 915, 100, "their proteins bind", ha="left")
    return figure


def matrices(W: Array) -> Diagram:
    figure, ax = canvas(
        "Three genes in a row, A, B and C, beside their matrices. The degrees 1, 2, 1 on the "
        "diagonal of D, minus the edges in W, give the Laplacian L.",
        250,
    )
    places = [(45, 115), (140, 115), (235, 115)]
    _edges(ax, places, [(0, 1), (1, 2)])
    for place, name in zip(places, "ABC"):
        _node(ax, place, name)
    L = laplacian(W).toarray()
    tables = {"D: the degrees": L + W, "W: the edges": W, "L: the Laplacian": L}
    for left, (title, table) in zip((350, 620, 890), tables.items()):
        texts = [[f"{entry:g}".replace("-", "−") for entry in row] for row in table]
        cells(ax, left, 180, np.where(table == 0, PALE, TEST).tolist(), texts, 54, 44)
        label(ax, left + 81, 228, title, weight="bold")
        for i, name in enumerate("ABC"):
            label(ax, left + 27 + 54 * i, 194, name, size=SMALL)
            label(ax, left - 14, 158 - 44 * i, name, size=SMALL)
    label(ax, 555, 114, "−", size=20)
    label(ax, 825, 114, "=", size=20)
    return figure


def dye(W: Array, lam: float) -> Diagram:
    f = propagate(W, [1, 0, 0], lam, unlabelled=0)
    figure, ax = canvas(
        "Three tanks joined by pipes. Dye is pumped into A, flows on to B and C, and drains from "
        f"each. The levels settle at {f[0]:.3f}, {f[1]:.3f} and {f[2]:.3f}.",
        340,
    )
    for i, (name, level) in enumerate(zip("ABC", f)):
        x = 290 + 320 * i
        ax.add_patch(Rectangle((x - 70, 100), 140, 165 * level, fc=tint(POSITIVE, 0.45)))
        ax.plot([x - 70, x - 70, x + 70, x + 70], [290, 100, 100, 290], color=INK, linewidth=2)
        label(ax, x, 312, f"gene {name}", weight="bold")
        label(ax, x, 130, f"f = {level:.3f}")
        arrow(ax, (x, 100), (x, 45), colour=GREY)
        label(ax, x, 28, f"drains λ × f = {lam * level:.3f}", size=SMALL)
        if i < 2:
            arrow(ax, (x + 70, 120), (x + 250, 120), f"flows {level - f[i + 1]:.3f}", lw=2.5)
    arrow(ax, (50, 200), (220, 200), "label: y = 1", POSITIVE, lw=2.5)
    return figure


def by_process(aucs: pd.DataFrame) -> Picture:
    alt = "Cross-validated AUC for ten processes. Propagation leads the vote in every one."
    figure = Picture(alt, 960, 420)
    (ax,) = figure.panels()
    aucs = aucs.sort_values("propagation")
    ax.hlines(aucs.index, aucs.min(axis=1), aucs.max(axis=1), color=PALE, linewidth=3)
    for i, (name, values) in enumerate(aucs.items()):
        ax.plot(values, aucs.index, MARKERS[i + 2], color=COLOURS[i + 2], markersize=7, label=name)
    ax.set(xlim=(0.5, 1), xlabel="AUC, from 0.5 for chance")
    figure.legend(loc="outside upper right", ncols=3, frameon=False)
    return figure
