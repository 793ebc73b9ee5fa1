"""Feature selection and leakage."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...core.dataset import Dataset
from ...features.selection import SelectByT
from ...plots.picture import Picture, picture
from ...plots.style import GREY, INK
from .drawing import (
    MODEL,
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


def two_genes(six: pd.DataFrame, state: list[str]) -> Diagram:
    figure, axes = panels(
        "Two genes in three ill and three healthy people. Gene A's means are 4 apart and its "
        "classes do not overlap. Gene B's are 10 apart, but its classes overlap widely.",
        2,
        280,
    )
    ill = np.array(state) == "ill"
    for ax, gene, t in zip(axes, six, SelectByT().fit(six, state).t_):
        samples(ax, np.c_[six[gene], ill], ill, 110)
        means = six[gene].groupby(ill).mean()
        for row, mean in enumerate(means):
            ax.plot([mean, mean], [row - 0.25, row + 0.25], color=INK)
            label(ax, mean, row + 0.38, f"mean {mean:g}", size=SMALL)
        ax.set_yticks([0, 1], ["healthy", "ill"])
        ax.set(xlim=(-2, 32), ylim=(-0.4, 1.6), xlabel="expression", title=f"{gene}: t = {t:.2f}")
    return figure


def top_genes(data: Dataset, shuffled: bool = False) -> Picture:
    """A heat map of the 20 probes with the largest t, with the patients sorted by label."""
    y = np.random.default_rng(0).permutation(data.y) if shuffled else data.y.to_numpy()
    figure, (ax, key) = picture(
        "A heat map of the 20 probes that best tell the labels ALL and AML apart. "
        + ("The labels were shuffled, yet it shows" if shuffled else "It shows")
        + " blocks of high and low expression that follow the labels.",
        2,
        380,
        width_ratios=[40, 1],
    )
    best = SelectByT(20).fit_transform(data.X, y)
    z = ((best - best.mean()) / best.std()).to_numpy()
    is_aml = y == "AML"
    table = z[np.argsort(is_aml, kind="stable")][:, np.argsort(z[is_aml].mean(axis=0))].T
    image = ax.imshow(table, cmap="PRGn_r", vmin=-2.5, vmax=2.5, aspect="auto")
    first = np.sum(~is_aml)
    ax.axvline(first - 0.5, color=INK, linewidth=3)
    verb = "randomly called" if shuffled else "with"
    names = [f"{first} patients {verb} ALL", f"{is_aml.sum()} {verb} AML"]
    ax.set_xticks([first / 2, (first + len(y)) / 2 - 0.5], names)
    ax.set(yticks=[], ylabel="the 20 probes that differ most")
    figure.colorbar(image, key, label="expression (z-score)")
    return figure


def leak() -> Diagram:
    figure, ax = canvas(
        "Two analyses. In the leaky one, all the samples choose the features before the split, so "
        "the test labels reach the model. In the honest one, the split comes first and only the "
        "training samples choose.",
        400,
    )
    for y, name, colour, leaky in ((295, "Leaky", POSITIVE, True), (95, "Honest", NEGATIVE, False)):
        label(ax, 55, y, name, colour, weight="bold")
        _analysis(ax, y, leaky)
    ax.plot([20, 1080], [197, 197], color=GREY, linewidth=0.8)
    return figure


def _analysis(ax: Axes, y: float, leaky: bool) -> None:
    train = box(ax, 215, y + 45, "90 training\nsamples", TRAIN)
    box(ax, 215, y - 45, "10 test\nsamples", TEST)
    choose = box(ax, 490, y + 45, "Choose 20\nfeatures", MODEL)
    fit = box(ax, 740, y + 45, "Fit kNN", MODEL)
    verdict = box(ax, 980, y - 45, "Accuracy:\n" + ("flattering" if leaky else "fair"))
    for start, end in ((train, choose), (choose, fit), (fit, verdict)):
        arrow(ax, start, end)
    arrow(ax, (300, y - 55), (895, y - 55), colour=GREY, ls="--")
    label(ax, 740, y - 72, "used to test", GREY, size=SMALL)
    if leaky:
        arrow(ax, (300, y - 35), (440, y + 14), colour=POSITIVE, lw=3)
        label(ax, 400, y - 22, "the leak: their labels help to choose", POSITIVE, ha="left")


def breeding() -> Diagram:
    figure, ax = canvas(
        "Two panels of five proteins are parents. Their child takes some proteins from each, and "
        "a mutation swaps one for a protein that neither had. The fittest panels become the "
        "next parents.",
        270,
    )
    rows = [
        (20, 225, "A parent", "ABCDE", [TRAIN] * 5),
        (20, 115, "Another", "FGHIJ", [TEST] * 5),
        (330, 170, "Their child", "ACDGJ", [TRAIN] * 3 + [TEST] * 2),
        (650, 170, "One protein swapped", "ACXGJ", [TRAIN, TRAIN, MODEL, TEST, TEST]),
    ]
    for left, top, name, proteins, colours in rows:
        cells(ax, left, top, [colours], [list(proteins)], 40, 40)
        label(ax, left + 100, top + 16, name, size=SMALL)
    arrow(ax, (225, 200), (325, 160))
    arrow(ax, (225, 100), (325, 140))
    label(ax, 268, 150, "crossover", size=SMALL)
    arrow(ax, (535, 150), (645, 150), "mutation")
    judged = box(ax, 1000, 150, "Fitness: kNN's\naccuracy with\nthese five", height=90)
    arrow(ax, (855, 150), judged)
    ax.plot([1000, 1000, 120], [105, 30, 30], color=INK, linewidth=1.5)
    arrow(ax, (120, 28), (120, 73))
    label(ax, 560, 46, "the fittest panels are the next generation's parents", size=SMALL)
    return figure
