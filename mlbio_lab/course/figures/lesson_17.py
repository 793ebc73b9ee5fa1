"""Counts, batches and replicates."""

import numpy as np
import pandas as pd
from matplotlib.colors import SymLogNorm
from scipy.spatial.distance import cdist

from ...core.dataset import Dataset
from ...features.pca import PCA
from ...plots.picture import Picture, legend, picture
from ...plots.style import GOLD, GREEN, GREY, INK, PURPLE, SKY
from .drawing import (
    NEGATIVE,
    POSITIVE,
    SMALL,
    TEST,
    TRAIN,
    Diagram,
    arrow,
    box,
    canvas,
    cells,
    label,
    panels,
    samples,
)

_GENES = {
    "most cells": ["B2M", "ACTB"],
    "monocytes": ["LYZ", "S100A8"],
    "T cells": ["CD3D"],
    "B cells": ["CD79A"],
    "antiviral": ["ISG15", "IFIT1", "IFI6", "MX1"],
}


def reads() -> Diagram:
    figure, ax = canvas(
        "A cell holds many RNA molecules of four genes. Sequencing reads a random few, which are "
        "counted by gene. The rarest gene is in the cell, but gets a count of zero.",
        320,
    )
    colours = np.array([SKY, GREEN, PURPLE, GOLD])
    held, read = [30, 14, 4, 2], [6, 3, 1, 0]
    cell = box(ax, 190, 145, width=340, height=250)
    sample = box(ax, 590, 145, width=150, height=250)
    genes = np.random.default_rng(0).permutation(np.repeat(range(4), held))
    molecules = [(46 + 32 * (i % 10), 235 - 45 * (i // 10), g) for i, g in enumerate(genes)]
    genes = np.repeat(range(4), read)
    molecules += [(570 + 40 * (i % 2), 235 - 45 * (i // 2), g) for i, g in enumerate(genes)]
    for x, y, gene in molecules:
        ax.scatter(x, y, 230, colours[gene], linewidths=0, zorder=2)
        label(ax, x, y - 1, "ABCD"[gene], size=SMALL)
    texts = [[f"gene {name}", count] for name, count in zip("ABCD", read)]
    table = cells(ax, 840, 245, [[colour] * 2 for colour in colours], texts, 110, 50)
    arrow(ax, cell, sample, "sequence")
    arrow(ax, sample, table, "count")
    label(ax, cell.x, 295, "RNA molecules in a cell", weight="bold")
    label(ax, sample.x, 295, "A random few: the reads", weight="bold")
    label(ax, table.x, 295, "Counts", weight="bold")
    label(ax, table.x, 25, f"depth = {sum(read)}")
    return figure


def cells_by_genes(blood: Dataset) -> Picture:
    figure, axes = picture(
        "Counts of ten genes in 60 control cells and 60 given interferon. Many counts are zero. "
        "Four antiviral genes are nearly silent in the controls, and on in the treated cells.",
        2,
        400,
        sharey=True,
    )
    names = {gene: f"{gene} ({role})" for role, genes in _GENES.items() for gene in genes}
    for ax, condition in zip(axes, ("control", "interferon")):
        rows = np.flatnonzero(blood.y == condition)[:60]
        counts = blood.X.take(rows).filter(list(names)).sort_values("LYZ")
        image = ax.imshow(counts.T, "Purples", SymLogNorm(1, vmin=0, vmax=100), aspect="auto")
        ax.set(title=condition, xlabel="a column for each of 60 cells", xticks=[])
        ax.set_yticks(range(len(names)), list(names.values()))
    bar = figure.colorbar(image, ax=axes, label="count", pad=0.02)
    bar.set_ticks([0, 1, 10, 100], labels=["0", "1", "10", "100+"])
    bar.minorticks_off()
    return figure


def components() -> Diagram:
    figure, (left, right) = panels(
        "A slanting cloud of simulated samples, with arrows along its length and across it. PCA "
        "turns the cloud so that these two directions become the axes.",
        2,
        360,
    )
    points = np.random.default_rng(0).multivariate_normal([0, 0], [[2.2, 1.2], [1.2, 1]], 60)
    points -= points.mean(axis=0)
    model = PCA(2).fit(points)
    for ax, places, directions in [
        (left, points, model.components_),
        (right, model.transform(points), np.eye(2)),
    ]:
        ax.scatter(places[:, 0], places[:, 1], 16, GREY)
        for name, direction, length in zip(("PC1", "PC2"), directions, (4, 1.8)):
            arrow(ax, (0, 0), tuple(length * direction), colour=INK, lw=2.5, shrinkA=0)
            x, y = (length + 0.55) * direction
            label(ax, x, y, name, weight="bold")
        ax.set(xlim=(-5.4, 5.4), ylim=(-2.9, 2.9), aspect="equal", xticks=[], yticks=[])
    along, across = model.explained_variance_ratio_
    left.set(xlabel="gene A", ylabel="gene B", title="As measured")
    right.set(xlabel=f"PC1 ({along:.0%} of variance)", ylabel=f"PC2 ({across:.0%})", title="Turned")
    return figure


def designs() -> Diagram:
    figure, ax = canvas(
        "Three ways to put eight patients and eight controls in two batches: each class in its own "
        "batch, mostly so, or half of each class in each batch, in random order.",
        340,
    )
    rng = np.random.default_rng(1)
    for x, patients, name, verdict in [
        (190, (0, 8), "Fully confounded", "No analysis can\nseparate the two."),
        (550, (1, 7), "Lopsided", "Only a few fair\ncomparisons are left."),
        (910, (4, 4), "Balanced and randomised", "The batch says nothing\nabout the class."),
    ]:
        label(ax, x, 320, name, weight="bold")
        for number, (y, n) in enumerate(zip((240, 135), patients), 1):
            box(ax, x, y, width=320, height=88)
            label(ax, x, y + 24, f"batch {number}", size=SMALL)
            places = [(x - 126 + 36 * i, y - 14) for i in range(8)]
            samples(ax, places, rng.permutation(8) < n, 130)
        label(ax, x, 48, verdict)
    return figure


def spectra(serum: Dataset, values: pd.DataFrame) -> Picture:
    figure, (left, right) = picture(
        "One person's two serum spectra are near mirror images. In a table of the distances "
        "between all sixteen spectra, each person's pair forms a dark square on the diagonal.",
        2,
        400,
        width_ratios=[1.3, 1],
    )
    mass = [float(name) for name in values.columns]
    first, second = values.to_numpy()[:2]
    (upper,) = left.plot(mass, first, color=NEGATIVE, lw=0.9)
    (lower,) = left.plot(mass, -second, color=GREY, lw=0.9)
    left.set(title="Person 1", xlabel="mass / charge", ylabel="intensity")
    left.set(xlim=(1000, 7000), yticks=[])
    legend(left, {"first spectrum": upper, "second, upside down": lower}, loc="upper right")
    image = right.imshow(cdist(values, values), "Purples_r")
    people = serum.samples["patient"].unique()
    for axis in (right.xaxis, right.yaxis):
        axis.set_ticks(2 * np.arange(len(people)) + 0.5, people)
    right.set(title="Every pair of spectra", xlabel="person", ylabel="person")
    figure.colorbar(image, label="distance")
    return figure


def twins() -> Diagram:
    figure, ax = canvas(
        "Eight people with two spectra each. Holding out one spectrum leaves its twin in the "
        "training set. Holding out the person removes both.",
        280,
    )
    for left, rows, name, verdict, colour in [
        (30, [0], "Leave out a spectrum", "Its twin is in the training set.", POSITIVE),
        (590, [0, 1], "Leave out a person", "The model meets a stranger.", INK),
    ]:
        tested = np.zeros((2, 8), dtype=bool)
        tested[rows, 2] = True
        colours, texts = np.where(tested, TEST, TRAIN), np.where(tested, "test", "train")
        grid = cells(ax, left, 180, colours.tolist(), texts.tolist(), 60, 56)
        label(ax, grid.x, 258, name, weight="bold")
        label(ax, grid.x, 222, "person", size=SMALL)
        for person in range(8):
            label(ax, left + 60 * person + 30, 195, str(person + 1), size=SMALL)
        label(ax, grid.x, 38, verdict, colour)
    return figure
