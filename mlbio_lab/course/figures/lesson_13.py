"""The curse of dimensionality."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from scipy.cluster.hierarchy import leaves_list, linkage

from ...core.arrays import Array
from ...evaluation.dimensions import edge_length
from ...plots.picture import Picture, picture
from ...plots.space import EDGES, camera
from ...plots.style import GREY, INK, PALE
from .drawing import NEGATIVE, POSITIVE, SMALL, TEST, Diagram, canvas, label, panels, samples, tint

LEVELS = ("low", "middling", "high")


def combinations() -> Diagram:
    figure, ax = canvas(
        "The same 12 patients sorted by one, two and three genes. With one gene every box holds "
        "several. With three genes most of the 27 boxes are empty.",
        330,
    )
    values = np.random.default_rng(0).random((12, 3))
    levels = (3 * values).astype(int)
    within = 0.15 + 0.7 * (3 * values[:, :2] % 1)  # keeps a patient off the lines of its box
    places = levels[:, :2] + within
    _grid(ax, 25, 130, np.c_[places[:, 0], within[:, 1]], rows=1)
    _grid(ax, 270, 75, places)
    for level, name in enumerate(LEVELS):
        _grid(ax, 540 + 185 * level, 75, places[levels[:, 2] == level])
        label(ax, 622 + 185 * level, 256, f"gene C {name}", size=SMALL)
    for p, x in enumerate((107, 352, 807), start=1):
        empty = 3**p - len(np.unique(levels[:, :p], axis=0))
        label(ax, x, 302, ("One gene", "Two genes", "Three genes")[p - 1], weight="bold")
        label(ax, x, 20, f"{3**p} boxes, {empty} empty")
    return figure


def _grid(ax: Axes, left: float, bottom: float, places: Array, rows: int = 3) -> None:
    side = 55
    taken = {tuple(cell) for cell in places.astype(int).tolist()}
    for column, row in np.ndindex(3, rows):
        colour = tint(TEST, 0.3) if (column, row) in taken else "white"
        corner = (left + side * column, bottom + side * row)
        ax.add_patch(Rectangle(corner, side, side, fc=colour, ec=GREY))
    ax.scatter(left + side * places[:, 0], bottom + side * places[:, 1], 22, INK, zorder=3)
    label(ax, left + 1.5 * side, bottom - 15, "gene A →", size=SMALL)
    if rows > 1 and left < 600:
        label(ax, left - 14, bottom + 1.5 * side, "gene B →", size=SMALL, rotation=90)


def tenths() -> Diagram:
    figure, axes = panels(
        "A tenth of a line, of a square and of a cube. The gold part's edge grows from 0.1 of "
        "the range to 0.316 and 0.464.",
        3,
        320,
    )
    edges = [edge_length(0.1, p) for p in (1, 2, 3)]
    for ax, edge, name in zip(axes, edges, ("a line", "a square", "a cube")):
        ax.set(xlim=(-0.2, 1.2), ylim=(-0.1, 1.1), aspect="equal")
        ax.set_axis_off()
        ax.set_title(f"A tenth of {name}\nedge {edge:.3f}", size=11)
    line, square, cube = axes
    for colour, width, (a, b) in ((PALE, 1, (1, 1)), (TEST, 2, edges[:2])):
        line.add_patch(Rectangle((0, 0.47), a, 0.06, fc=colour, ec=INK, zorder=width))
        square.add_patch(Rectangle((0, 0), b, b, fc=colour, ec=INK, zorder=width))
    view = 0.8 * camera(20, 18)[:, :2]
    for colour, width, edge in ((GREY, 1, 1), (TEST, 3, edges[2])):
        for ends in edge * (EDGES + 1) / 2:
            cube.plot(*(ends @ view + [0, 0.03]).T, color=colour, linewidth=width)
    return figure


def programmes(X: pd.DataFrame) -> Picture:
    figure, axes = picture(
        "Heat maps of the 150 most variable probes in 38 leukaemia patients. The real values form "
        "blocks of probes that rise and fall together. Shuffled, they are like static.",
        2,
        400,
    )
    variable = X[X.var().nlargest(150).index]
    z = ((variable - variable.mean()) / variable.std()).to_numpy()
    patients, probes = (leaves_list(linkage(table, "ward")) for table in (z, z.T))
    real = z[patients][:, probes]
    tables = {
        "As measured": real,
        "Each probe shuffled": np.random.default_rng(0).permuted(real, axis=0),
    }
    for ax, (title, table) in zip(axes, tables.items()):
        image = ax.imshow(table, cmap="PRGn_r", vmin=-2.5, vmax=2.5, aspect="auto")
        ax.set(title=title, xticks=[], yticks=[], xlabel="150 probes", ylabel="38 patients")
    figure.colorbar(image, ax=axes, label="expression (z-score)")
    return figure


def two_views() -> Diagram:
    figure, (plane, alone, difference) = panels(
        "Simulated samples lie along two close, parallel diagonals in the plane of genes A and B. "
        "On gene A alone the classes overlap; on A minus B they are far apart.",
        3,
    )
    rng, ill = np.random.default_rng(0), np.arange(120) % 2 == 1
    level, gap = rng.normal(8, 1.5, 120), np.where(ill, 0.6, -0.6) + rng.normal(0, 0.15, 120)
    a, b = level + gap / 2, level - gap / 2
    samples(plane, np.c_[a, b], ill, 14)
    plane.set(xlabel="gene A", ylabel="gene B", title="Both genes")
    label(plane, 9.5, 6, "ill", POSITIVE, weight="bold")
    label(plane, 6, 9.5, "healthy", NEGATIVE, weight="bold")
    views = ((alone, a, "gene A", "One shadow"), (difference, a - b, "A minus B", "Another"))
    for ax, shadow, name, title in views:
        samples(ax, np.c_[shadow, rng.random(120)], ill, 14)
        ax.set(xlabel=name, yticks=[], ylabel="height is random", title=title)
    return figure
