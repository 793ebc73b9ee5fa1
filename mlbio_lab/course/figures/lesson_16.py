"""Your own data."""

from typing import Any

import numpy as np
import pandas as pd

from ...plots.charts import bars
from ...plots.picture import Picture
from ...plots.style import BLUE, GREY, INK, PALE, plain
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
)


def layouts() -> Diagram:
    figure, ax = canvas(
        "Two layouts of one invented study. On the left, a row for each sample and a column for "
        "the class. On the right, a row for each gene, with the classes in a sample sheet.",
        300,
    )
    names, classes = ["S1", "S2", "S3"], ["ill", "well", "ill"]
    values = {"TP53": [5.1, 7.9, 4.8], "MYC": [9.3, 6.2, 8.8]}
    colours = [POSITIVE if name == "ill" else NEGATIVE for name in classes]

    rows = [["sample", *values, "status"], *zip(names, *values.values(), classes)]
    looks = [[GREY] * 4, *([GREY, PALE, PALE, colour] for colour in colours)]
    cells(ax, 40, 230, looks, rows, 90, 40)
    label(ax, 220, 268, "A row for each sample", weight="bold")
    label(ax, 220, 35, 'label="status"', family="monospace")

    rows = [["gene", *names], *([gene, *levels] for gene, levels in values.items())]
    matrix = cells(ax, 490, 230, [[GREY] * 4, *[[GREY, PALE, PALE, PALE]] * 2], rows, 70, 40)
    looks = [[GREY] * 2, *([GREY, colour] for colour in colours)]
    cells(ax, 890, 230, looks, [["sample", "status"], *zip(names, classes)], 90, 40)
    arrow(ax, (matrix.x + matrix.width / 2, 190), (890, 190), "by name", arrowstyle="<|-|>")
    label(ax, 780, 268, "A row for each gene, and a sample sheet", weight="bold")
    label(ax, 780, 35, 'label="status", samples="sheet.csv"', family="monospace")
    return figure


def alone(aucs: dict[Any, float]) -> Picture:
    figure = Picture("Bars of each feature's own AUC, on a scale from guessing to perfect.", 900)
    (ax,) = figure.panels()
    bars(pd.Series(aucs).sort_values(ascending=False), "AUC of the feature alone", ax)
    ax.set_xticks(
        np.linspace(0.5, 1, 6), ["0.5\nguessing", "0.6", "0.7", "0.8", "0.9", "1\nperfect"]
    )
    ax.set_xlim(0.5, 1)
    return figure


def contest() -> Diagram:
    figure, ax = canvas(
        "One round of compare. The training folds hold a contest among the models, preparation "
        "included. Only the winner meets the test fold, which has had no say in any choice.",
        320,
    )
    train = box(ax, 105, 215, "four\ntraining folds", TRAIN, 170, 100)
    test = box(ax, 105, 55, "one test fold", TEST, 170, 60)
    inner = box(ax, 510, 215, "", GREY, 490, 190)
    prepare = box(ax, 365, 202, "fill gaps,\nselect, scale", MODEL, 160, 100)
    label(ax, 510, 290, "inner cross-validation", size=SMALL)
    for y, name in [(250, "logistic regression"), (202, "random forest"), (154, "and the rest")]:
        box(ax, 630, y, name, MODEL, 210, 38, size=SMALL)
        arrow(ax, prepare, (520, y))
    winner = box(ax, 920, 215, "this round's\nwinner", MODEL, 180, 100)
    judged = box(ax, 920, 55, "AUC", TEST, 180, 60, weight="bold")
    arrow(ax, train, inner)
    arrow(ax, inner, winner)
    arrow(ax, winner, judged)
    arrow(ax, test, judged, "locked away until every choice is made", ls="--")
    return figure


def race(result: Any) -> Picture:
    figure = Picture(
        "Each model's AUC in every test fold, with its mean. Most models differ less from one "
        "another than from fold to fold.",
        height=440,
    )
    (ax,) = figure.panels()
    means = result.table()["AUC"]
    for place, (name, mean) in enumerate(means.items()):
        aucs = result.by_fold["AUC"][result.by_fold["model"] == name]
        ax.plot(aucs, np.full(len(aucs), -place), "o", color=BLUE, alpha=0.35, markersize=7)
        ax.plot(mean, -place, "|", color=INK, markersize=16, markeredgewidth=3)
    ax.axhspan(-0.5, 0.5, color=TEST, alpha=0.2, linewidth=0)
    ax.set_yticks(-np.arange(len(means)), [plain(name, 30) for name in means.index], fontsize=10)
    ax.set(xlabel="AUC in each test fold (dots), and the mean (bar)", ylim=(0.4 - len(means), 0.6))
    return figure
