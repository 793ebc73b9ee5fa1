"""Estimating performance."""

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D

from ... import plots
from ...core.arrays import Array
from ...core.dataset import Dataset
from ...evaluation.learning import LearningCurve
from ...models.knn import KNN
from ...plots.picture import Picture, legend, picture
from ...plots.style import GREY, INK, PALE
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
    folds,
    label,
    panels,
    samples,
    tint,
)


def pilots(data: Dataset) -> Picture:
    figure, axes = picture(
        "Three random draws of 60 biopsies from the same 569. Each gives a different impression "
        "of how far the benign and malignant ones overlap.",
        3,
        370,
        sharey=True,
    )
    points, malignant = data.X[["mean radius", "mean texture"]].to_numpy(), data.y == "malignant"
    rng = np.random.default_rng(0)
    for i, ax in enumerate(axes):
        rows = rng.permutation(len(points))[:60]
        ax.scatter(*points.T, 8, PALE)
        samples(ax, points[rows], malignant.to_numpy()[rows], 24)
        ax.set(title=f"Pilot study {i + 1}", xlabel="mean radius")
    axes[0].set_ylabel("mean texture")
    return figure


def by_hand(six: pd.DataFrame, state: list[str]) -> Diagram:
    figure, ax = canvas(
        "Six patients on a line, in three rounds. Each round holds out two, who take the class of "
        "their nearest training patient. The accuracies are 0.5, 1 and 0.5.",
        380,
    )
    marker, ill = six["marker"].to_numpy(), np.array(state) == "ill"
    across = 100 + 85 * marker
    for x, name, value in zip(across, six.index, marker):
        label(ax, x, 345, f"{name}\n{value}")
    label(ax, 20, 345, "patient\nmarker", ha="left")
    label(ax, 1000, 345, "accuracy", weight="bold")
    for fold in range(3):
        y, tested = 265 - 100 * fold, np.arange(len(six)) % 3 == fold
        train, right = np.flatnonzero(~tested), []
        ax.plot([150, 900], [y, y], color=PALE, zorder=0)
        for i in np.flatnonzero(tested):
            nearest = train[np.abs(marker[train] - marker[i]).argmin()]
            right.append(ill[nearest] == ill[i])
            box(ax, across[i], y, "", TEST, 44, 44)
            bend = 0.35 * np.sign(across[i] - across[nearest]) / abs(marker[i] - marker[nearest])
            arrow(ax, (across[i], y + 24), (across[nearest], y + 12), bend=bend)
            label(ax, across[i], y - 36, "right" if right[-1] else "wrong", size=SMALL)
        samples(ax, [(x, y) for x in across], ill, 110)
        label(ax, 20, y, f"Round {fold + 1}", ha="left")
        label(ax, 1000, y, f"{np.mean(right):.1f}")
    return figure


def same_folds(accuracy: pd.DataFrame) -> Picture:
    figure, (left, right) = picture(
        "The accuracy of 1-NN and of 5-NN moves with the shuffle. The difference between them on "
        "the same folds is above zero for every shuffle.",
        2,
        380,
        width_ratios=[1.6, 1],
    )
    plots.strips(accuracy, "accuracy", ax=left, dot="one shuffle")
    gain = pd.DataFrame({"5-NN minus 1-NN": accuracy["5-NN"] - accuracy["1-NN"]})
    plots.strips(gain, "gain on the same folds", ax=right, dot="one shuffle")
    right.axhline(0, color=GREY, ls=":")
    right.set_ylim(bottom=min(0, gain.min().item()) - 0.002)
    return figure


def _wave(x: Array) -> Array:
    return 0.5 + 0.25 * np.sin(3 * np.pi * x)


def _simulate(n: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Positive above a wave, give or take some noise."""
    X = rng.random((n, 2))
    return X, X[:, 1] + rng.normal(0, 0.12, n) > _wave(X[:, 0])


def bias_and_variance() -> Diagram:
    figure, axes = panels(
        "Boundaries of kNN from five simulated training sets, against the true wavy boundary. At "
        "k = 1 they scatter round it, at k = 15 they follow it, and at k = 120 they agree with "
        "each other and miss its bends.",
        3,
        420,
    )
    rng, ticks = np.random.default_rng(0), np.linspace(0, 1, 60)
    studies = [_simulate(300, rng) for _ in range(5)]
    X_new, y_new = _simulate(2000, rng)
    grid = np.column_stack([values.ravel() for values in np.meshgrid(ticks, ticks)])
    for ax, k, fault in zip(axes, (1, 15, 120), ("high variance", "a balance", "high bias")):
        ax.fill_between(ticks, _wave(ticks), 1, color=tint(POSITIVE, 0.1))
        ax.fill_between(ticks, 0, _wave(ticks), color=tint(NEGATIVE, 0.1))
        models = [KNN(k).fit(X, y) for X, y in studies]
        for model in models:
            scores = model.predict_proba(grid)[:, 1].reshape(len(ticks), -1)
            ax.contour(ticks, ticks, scores, [0.5], colors=MODEL, linewidths=1.2)
        ax.plot(ticks, _wave(ticks), color=INK, ls="--", lw=2)
        accuracy = np.mean([model.predict(X_new) == y_new for model in models])
        ax.set(title=f"k = {k}: {fault}", xlabel=f"accuracy on new samples {accuracy:.2f}")
        ax.set(xticks=[], yticks=[], xlim=(0, 1), ylim=(0, 1))
    true, learned = Line2D([], [], color=INK, ls="--", lw=2), Line2D([], [], color=MODEL)
    legend(axes[1], {"true boundary": true, "from one training set": learned}, loc="lower center")
    return figure


def nested() -> Diagram:
    figure, ax = canvas(
        "Folds within folds. The training part of an outer round is split again, to choose k. The "
        "winner is refitted to that whole part, and tested once on the outer test fold.",
        400,
    )
    label(ax, 235, 380, "Outer folds measure", weight="bold")
    folds(ax, 35, 350, 5, 400, 44)
    top_row = [(115, 306), (435, 306), (435, 350), (115, 350), (115, 306)]
    ax.plot(*zip(*top_row), color=INK, lw=2)
    label(ax, 835, 380, "Inner folds choose", weight="bold")
    inner = np.eye(5, dtype=bool)
    colours, texts = np.where(inner, MODEL, TRAIN), np.where(inner, "validate", "train")
    grid = cells(ax, 610, 350, colours.tolist(), texts.tolist(), 90, 34)
    arrow(ax, (440, 328), (605, 328), "split again")
    choose = box(
        ax, grid.x, 75, "1. Try each k on the inner\nfolds, and keep the best", MODEL, 300, 70
    )
    refit = box(ax, 500, 75, "2. Refit it to all four\ntraining folds", TRAIN, 240, 70)
    test = box(ax, 175, 75, "3. Test it once, on\nthe outer test fold", TEST, 240, 70)
    arrow(ax, grid, choose)
    arrow(ax, choose, refit)
    arrow(ax, refit, test)
    label(ax, 550, 16, "Do the same in every outer round, and average the five tests.", size=SMALL)
    return figure


def schedules(arithmetic: LearningCurve, geometric: LearningCurve) -> Picture:
    figure, axes = picture(
        "Learning curves that rise steeply and then flatten. Equal steps jump over the steep "
        "part, and doubling steps trace it.",
        2,
        400,
        sharey=True,
    )
    plots.learning_curve(arithmetic, axes[0], title="Arithmetic: equal steps")
    plots.learning_curve(geometric, axes[1], title="Geometric: about double each time", ylabel="")
    return figure
