"""Ensembles."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...models.adaboost import AdaBoost
from ...models.bagging import bootstrap
from ...plots.style import GREY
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
    tint,
)


def three_voters() -> Diagram:
    figure, ax = canvas(
        "Two panels of three voters, each right on six cases in ten. Where their mistakes are "
        "spread out, the majority is right on eight. Where they share them, it is right on six.",
        290,
    )
    spread = [[0, 1, 2, 3], [3, 4, 5, 6], [6, 7, 8, 9]]
    for left, title, mistakes in [
        (110, "Different mistakes", spread),
        (680, "The same mistakes", [spread[0]] * 3),
    ]:
        right = np.array([~np.isin(range(10), row) for row in mistakes])
        majority = right.sum(axis=0, keepdims=True) >= 2
        for top, marks in [(240, right), (105, majority)]:
            texts = np.where(marks, "✓", "✗")
            colours = np.where(marks, "#cccccc", MODEL)
            cells(ax, left, top, colours.tolist(), texts.tolist(), 40, 40)
        for y, name in [(220, "Voter 1"), (180, "Voter 2"), (140, "Voter 3"), (85, "Majority")]:
            label(ax, left - 10, y, name, ha="right")
        label(ax, left + 200, 265, title, weight="bold")
        label(ax, left + 200, 35, f"right on {majority.sum()} of the 10 cases")
    return figure


def bags() -> Diagram:
    figure, ax = canvas(
        "Four bootstrap samples of ten people. In each, some people are drawn twice or more, and "
        "others not at all. Those left out can test the tree that was grown without them.",
        290,
    )
    rng = np.random.default_rng(0)
    times = np.array([bootstrap(10, rng) for _ in range(4)])
    cells(ax, 130, 225, np.where(times, TRAIN, TEST).tolist(), times.tolist(), 62, 50)
    label(ax, 440, 272, "How many times each person was drawn", weight="bold")
    names = np.array(list("ABCDEFGHIJ"))
    for j, name in enumerate(names):
        label(ax, 161 + 62 * j, 240, name)
    label(ax, 790, 240, "Out of the bag", ha="left", weight="bold")
    for i, row in enumerate(times):
        label(ax, 118, 200 - 50 * i, f"Tree {i + 1}", ha="right")
        label(ax, 790, 200 - 50 * i, ", ".join(names[row == 0]), ha="left")
    return figure


def bagging_and_boosting() -> Diagram:
    figure, ax = canvas(
        "Bagging fits deep trees side by side, each to its own bootstrap sample, and gives them "
        "equal votes. Boosting fits small trees in turn, each to weights set by the mistakes of "
        "those before, and gives the better ones more say.",
        400,
    )
    label(ax, 250, 380, "Bagging: side by side", weight="bold")
    label(ax, 820, 380, "Boosting: one after another", weight="bold")
    ax.plot([520, 520], [10, 390], color=GREY, lw=1)
    data = box(ax, 250, 330, "Training set", TRAIN, height=44)
    vote = box(ax, 250, 35, "Equal votes", MODEL, height=44)
    for i, x in enumerate([90, 250, 410], 1):
        bag = box(ax, x, 240, f"Bootstrap\nsample {i}", TRAIN, 130)
        tree = box(ax, x, 130, f"Deep tree {i}", MODEL, 130, 44)
        for start, end in [(data, bag), (bag, tree), (tree, vote)]:
            arrow(ax, start, end)
    vote = box(ax, 820, 35, "Weighted votes", MODEL, height=44)
    for i, x in enumerate([615, 820, 1025], 1):
        weighted = box(
            ax, x, 240, "Equal\nweights" if i == 1 else "Mistakes\nweigh more", TRAIN, 130
        )
        tree = box(ax, x, 130, f"Small tree {i}", MODEL, 130, 44)
        arrow(ax, weighted, tree)
        arrow(ax, tree, vote)
        if i == 1:
            arrow(ax, box(ax, x, 330, "Training set", TRAIN, 130, 44), weighted)
        if i < 3:
            arrow(ax, (x + 65, 140), (x + 140, 230), ls="--")
    return figure


def three_rounds(hormone: pd.DataFrame, state: list[str]) -> Diagram:
    figure, ax = canvas(
        "Three rounds of AdaBoost on ten patients in a row. The patients whom one stump gets "
        "wrong weigh more in the next round. Each stump is wrong on some, yet their weighted "
        "vote is right on all ten.",
        420,
    )
    ill = np.array(state) == "ill"
    weights = np.full(10, 0.1)
    label(ax, 130, 403, "Level", ha="right")
    for level in hormone["level"]:
        label(ax, 110 + 70 * level, 403, str(level))
    for t in range(3):
        model, y = AdaBoost(n_rounds=t + 1).fit(hormone, state), 350 - 100 * t
        called_ill = list(model.votes(hormone))[t][:, 0] > 0
        _patients(ax, y, f"Stump {t + 1}", ill, called_ill, weights)
        for i, weight in enumerate(weights):
            wrong = called_ill[i] != ill[i]
            label(ax, 180 + 70 * i, y - 28, f"{weight:.3f}", size=SMALL)
            if wrong:
                label(ax, 203 + 70 * i, y + 12, "✗", weight="bold")
        facts = f"error ε = {model.errors_[t]:.3f}\nsay α = {model.alphas_[t]:.3f}"
        label(ax, 870, y - 5, facts, ha="left")
        weights = model.weights_
    called_ill = model.predict(hormone) == "ill"
    _patients(ax, 50, "Their vote", ill, called_ill, np.full(10, 0.1))
    label(ax, 870, 45, f"{np.sum(called_ill == ill)} of 10 right", ha="left", weight="bold")
    return figure


def _patients(
    ax: Axes, y: float, name: str, ill: np.ndarray, called_ill: np.ndarray, weights: np.ndarray
) -> None:
    label(ax, 130, y - 5, name, ha="right")
    for i, weight in enumerate(weights):
        x, shade = 180 + 70 * i, tint(POSITIVE if called_ill[i] else NEGATIVE)
        ax.fill_between([x - 35, x + 35], y - 44, y + 34, color=shade, lw=0)
        samples(ax, [x, y + 6], ill[i], 2400 * weight)


def losses() -> Diagram:
    figure, (ax,) = panels(
        "Two losses against how right a prediction is. For confident mistakes the exponential "
        "loss soars, while the log loss rises only in a straight line.",
        1,
        360,
    )
    rightness = np.linspace(-3, 3, 200)
    ax.plot(rightness, np.exp(-rightness), color=MODEL, lw=2.5)
    ax.plot(rightness, np.log1p(np.exp(-rightness)), color=TRAIN, lw=2.5, ls="--")
    ax.axvline(0, color=GREY, lw=1)
    label(ax, -2.2, 11, "exponential loss (AdaBoost)", MODEL, ha="left")
    label(ax, -2.95, 4.2, "log loss", TRAIN, ha="left")
    label(ax, -0.1, 18, "← called wrongly", ha="right")
    label(ax, 0.1, 18, "called rightly →", ha="left")
    ax.set(xlabel="y f(x)", ylabel="one sample's loss", xlim=(-3, 3), ylim=(0, 20))
    return figure
