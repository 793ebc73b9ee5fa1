"""Nearest neighbours and scaling."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle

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
    folds,
    label,
    nucleus,
    panels,
    samples,
    tint,
)


def nuclei() -> Diagram:
    figure, ax = canvas(
        "Sketches of cell nuclei. Benign ones are small, alike and smooth in outline. Malignant "
        "ones are larger, more varied and rougher.",
        300,
    )
    rng = np.random.default_rng(0)
    places = np.array([[-150, 30], [-60, -35], [15, 45], [95, -35], [170, 40]])
    for x, colour, radii, roughness, name, look in [
        (260, NEGATIVE, [24, 22, 25, 23, 22], 0.01, "Benign", "small area, even outline"),
        (810, POSITIVE, [44, 33, 48, 38, 30], 0.06, "Malignant", "larger area, rougher outline"),
    ]:
        for (dx, dy), radius in zip(places, radii):
            nucleus(ax, x + dx, 150 + dy, radius, roughness, colour, rng)
        label(ax, x, 278, name, colour, weight="bold")
        label(ax, x, 35, look)
    return figure


def holding_out() -> Diagram:
    figure, ax = canvas(
        "The labelled biopsies are split in two. The model is fitted to the training set, then "
        "predicts the test set, and its calls are compared with the true labels.",
        280,
    )
    everything = box(ax, 100, 140, "Labelled\nbiopsies", width=150, height=80)
    train = box(ax, 350, 220, "Training set\ntwo thirds", TRAIN, height=70)
    test = box(ax, 350, 60, "Test set\none third", TEST, height=70)
    model = box(ax, 660, 220, "Model", MODEL, height=70)
    verdict = box(ax, 985, 60, "Accuracy:\nthe share right", width=190, height=70)
    arrow(ax, everything, train)
    arrow(ax, everything, test)
    arrow(ax, train, model, "fit")
    arrow(ax, test, model)
    label(ax, 545, 125, "features only", size=SMALL, ha="left")
    arrow(ax, model, verdict)
    label(ax, 835, 160, "predict", size=SMALL, ha="left")
    arrow(ax, test, verdict, "true labels, kept from the model", ls="--", colour=GREY)
    return figure


def neighbourhood(five: pd.DataFrame, diagnosis: list[str]) -> Diagram:
    figure, axes = panels(
        "Five biopsies round a new one. A circle that holds the nearest gives malignant, one that "
        "holds three gives benign, and one that holds all five gives malignant.",
        3,
        400,
        sharey=True,
    )
    new, points = np.array([2, 2]), five.to_numpy()
    malignant = np.array(diagnosis) == "malignant"
    distance = np.linalg.norm(points - new, axis=1)
    for ax, k in zip(axes, (1, 3, 5)):
        voters = np.argsort(distance)[:k]
        votes = malignant[voters].sum()
        colour = POSITIVE if votes > k / 2 else NEGATIVE
        ax.add_patch(Circle((2, 2), distance[voters].max(), fc=tint(colour), ec=colour, ls="--"))
        _five_biopsies(ax, five, malignant)
        ax.set_title(f"k = {k}: {votes} malignant ▲, {k - votes} benign ●", size=SMALL + 0.5)
    axes[0].set_ylabel("roughness")
    return figure


def _five_biopsies(ax: Axes, five: pd.DataFrame, malignant: np.ndarray) -> None:
    samples(ax, five.to_numpy(), malignant)
    ax.plot(2, 2, "*", color=INK, markersize=11)
    for name, (x, y) in five.iterrows():
        dx, dy = {"B": (0.7, -0.4), "C": (-0.6, 0.5)}.get(str(name), (0.6, 0.5))
        label(ax, x + dx, y + dy, str(name))
    ax.set(xlim=(-1.5, 9.5), ylim=(-1, 11), aspect="equal", xlabel="size")
    ax.set(xticks=range(0, 9, 2), yticks=range(0, 11, 2))


def cross_validation() -> Diagram:
    figure, ax = canvas(
        "Cross-validation with five folds. In each of five rounds a different fold is the test "
        "set and the other four are the training set. The five accuracies are averaged.",
        290,
    )
    grid = folds(ax, 130, 245, 5, width=520, height=46)
    label(ax, grid.x, 268, "All the biopsies, dealt into five folds")
    mean = box(ax, 1000, grid.y, "Mean\naccuracy", width=150, height=70)
    for i in range(5):
        y = 245 - 46 * (i + 0.5)
        label(ax, 118, y, f"Round {i + 1}", ha="right")
        arrow(ax, (655, y), (705, y))
        label(ax, 712, y, f"accuracy {i + 1}", ha="left")
        arrow(ax, (830, y), mean, colour=GREY)
    return figure
