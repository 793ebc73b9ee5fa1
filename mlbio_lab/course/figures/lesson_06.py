"""Linear classifiers."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import expit, log_expit

from ...core.arrays import Array
from ...datasets import blobs, xor
from ...evaluation.metrics import roc
from ...models.fisher import fisher_criterion
from ...models.lda import LDA
from ...plots.picture import Picture, picture
from ...plots.style import GREY, INK
from .drawing import (
    MODEL,
    NEGATIVE,
    POSITIVE,
    SMALL,
    TEXT,
    Diagram,
    arrow,
    label,
    panels,
    samples,
    tint,
)


def weighted_sum(X: pd.DataFrame, y: pd.Series) -> Picture:
    figure, axes = picture(
        "Histograms of benign and malignant biopsies. They overlap heavily in smoothness, less in "
        "area, and least in a weighted sum of the two.",
        3,
        320,
    )
    z = (X - X.mean()) / X.std()
    area, smoothness = z["worst area"], z["worst smoothness"]
    measures = {
        "smoothness": smoothness,
        "area": area,
        "4 × area + 1 × smoothness": 4 * area + smoothness,
    }
    for ax, (name, values) in zip(axes, measures.items()):
        bins = np.histogram_bin_edges(values, 45).tolist()
        for kind, colour, height in ("benign", NEGATIVE, 0.9), ("malignant", POSITIVE, 0.8):
            ax.hist(values[y == kind], bins, color=colour, alpha=0.6)
            label(ax, 0.97, height, kind, colour, ha="right", transform=ax.transAxes)
        ax.set_xlabel(name)
        ax.set_title(f"AUC {roc(y, values, 'malignant').auc:.3f}", size=TEXT)
    axes[0].set_ylabel("biopsies")
    return figure


def projection(w: Array, b: float, x: Array) -> Diagram:
    figure, (ax,) = panels(
        "A sample drops at a right angle on to the line through the weights, w. The boundary "
        "crosses that line at a right angle too, and the sample lands on its positive side.",
        1,
        420,
    )
    length = np.linalg.norm(w)
    along = w / length
    foot, cut = x @ along * along, -b / length * along
    across = np.array([-4.0, 9])
    boundary = -(b + w[0] * across) / w[1]
    ax.fill_between(across, boundary, 9, color=tint(POSITIVE))
    ax.fill_between(across, boundary, -9, color=tint(NEGATIVE))
    ax.plot(across, boundary, color=INK, lw=2)
    arrow(ax, (0, 0), tuple(w), colour=MODEL, lw=2.5, shrinkA=0, shrinkB=0, zorder=2)
    ax.plot(*np.transpose([x, foot]), color=INK, ls=":")
    ax.plot(*np.transpose([cut, foot]), "o", color=INK, mfc="white", zorder=4)
    samples(ax, x, True, 110)
    label(ax, w[0] + 0.1, w[1] + 0.1, f"w = ({w[0]}, {w[1]})", MODEL, ha="left", weight="bold")
    label(ax, x[0] + 0.25, x[1], f"x = ({x[0]}, {x[1]}), f = {w @ x + b}", ha="left")
    label(ax, foot[0] + 0.35, foot[1] + 0.1, f"its shadow, {x @ along:.1f} along w", ha="left")
    label(ax, cut[0] - 0.3, cut[1] - 0.1, f"the cut, {-b / length:.0f} along w", ha="right")
    label(ax, 3.7, 0.05, "boundary: f = 0", ha="left")
    label(ax, -1.6, 4.2, "f > 0: called positive", POSITIVE, ha="left")
    label(ax, -2.8, 0.6, "f < 0: called negative", NEGATIVE, ha="left")
    ax.set(xlim=(-3, 7), ylim=(-0.3, 4.6), aspect="equal", xlabel="gene 1", ylabel="gene 2")
    return figure


def separable() -> Diagram:
    figure, axes = panels(
        "Simulated data. One straight line splits two clouds. No line can split XOR, whose "
        "positives lie in two opposite corners.",
        2,
        340,
    )
    cases = {"Linearly separable": blobs(80, noise=0.35), "XOR: no line will do": xor(80, 0.25)}
    for ax, (title, data) in zip(axes, cases.items()):
        samples(ax, data.X.to_numpy(), data.y == data.positive, 30)
        ax.set(xlabel="protein 1", ylabel="protein 2", xticks=[], yticks=[])
        ax.set_title(title, size=TEXT)
    axes[0].axline((0, 0), slope=-1, color=INK, lw=2)
    return figure


def shadows(normal: Array, tumour: Array) -> Diagram:
    figure, axes = panels(
        "Six samples cast shadows on two lines. Along gene 1 the classes nearly touch. Along the "
        "tilted line, 2 × gene 1 − gene 2, the gap between them is larger and so is J.",
        2,
        380,
        sharey=True,
    )
    points, is_tumour = np.vstack([normal, tumour]), np.repeat([False, True], len(normal))
    lines = {"gene 1 alone": np.array([1, 0]), "2 × gene 1 − gene 2": np.array([2, -1])}
    for ax, (name, w), origin in zip(axes, lines.items(), np.array([[0, -1.5], [0, -0.6]])):
        feet = origin + np.outer((points - origin) @ w / (w @ w), w)
        ax.axline(tuple(origin), tuple(origin + w), color=MODEL, lw=2)
        for drop in zip(points, feet):
            ax.plot(*np.transpose(drop), color=GREY, ls=":")
        samples(ax, points, is_tumour)
        samples(ax, feet, is_tumour, facecolors="white")
        J = fisher_criterion(tumour @ w, normal @ w)
        ax.set_title(f"{name}: J = {J:g}", size=TEXT)
        ax.set(xlim=(-1.5, 6.5), ylim=(-3, 2.8), aspect="equal", xlabel="gene 1")
        label(ax, 0.7, 2, "normal", NEGATIVE, ha="right")
        label(ax, 4.3, 2, "tumour", POSITIVE, ha="left")
    label(axes[0], 2.5, -2.1, "hollow: the shadows", size=SMALL)
    axes[0].set_ylabel("gene 2")
    return figure


def ellipses(normal: Array, tumour: Array) -> Diagram:
    figure, (ax,) = panels(
        "Two tilted ellipses of one shape, round the means of the normal samples and the tumours. "
        "LDA's straight boundary runs through the places where matching rings cross.",
        1,
        400,
    )
    points, is_tumour = np.vstack([normal, tumour]), np.repeat([False, True], len(normal))
    for cloud, colour in (normal, NEGATIVE), (tumour, POSITIVE):
        _rings(ax, cloud, colour)
    lda = LDA(shrinkage=0).fit(points, is_tumour)
    up = np.array([-2, 4])
    ax.plot(-(lda.intercept_ + lda.coef_[1] * up) / lda.coef_[0], up, color=INK, lw=2)
    samples(ax, points, is_tumour)
    label(ax, -1.2, 1.3, "normal", NEGATIVE, ha="right")
    label(ax, 6.2, 1, "tumour", POSITIVE, ha="left")
    label(ax, 4, 3.5, "boundary: equally far from both", ha="left")
    label(ax, 9.3, -1.2, "+ mean; rings at 1 and 2\nstandard deviations", ha="right", size=SMALL)
    ax.set(xlim=(-3, 9.5), ylim=(-1.7, 3.9), aspect="equal", xlabel="gene 1", ylabel="gene 2")
    return figure


def _rings(ax: Axes, cloud: Array, colour: str) -> None:
    angle = np.linspace(0, 2 * np.pi, 100)
    ring = np.linalg.cholesky(np.cov(cloud.T)) @ [np.cos(angle), np.sin(angle)]
    mean = cloud.mean(axis=0)
    for distance in 1, 2:
        ax.fill(*(mean[:, None] + distance * ring), fc=(colour, 0.12), ec=colour)
    ax.plot(*mean, "+", color=INK, markersize=11)


def sigmoid() -> Diagram:
    figure, (left, right) = panels(
        "The sigmoid turns log-odds into a probability, one half at zero. A positive sample's "
        "log loss is near zero when f is high, and grows steadily as f falls below zero.",
        2,
        340,
    )
    f, marked = np.linspace(-5, 5, 100), np.array([-2, 0, 2])
    left.plot(f, expit(f), color=MODEL, lw=2)
    right.plot(f, -log_expit(f), color=POSITIVE, lw=2)
    for ax, values, dx, dy in (
        (left, expit(marked), 0.7, -0.03),
        (right, -log_expit(marked), 0.5, 0.3),
    ):
        ax.plot(marked, values, "o", color=INK)
        for across, up in zip(marked, values):
            label(ax, across + dx, up + dy, f"{up:.2f}")
        ax.set_xlabel("f(x), the log-odds")
    left.set_ylabel("P, the probability of positive")
    right.set_ylabel("loss of a positive sample, −ln P")
    label(right, -3.8, 4.5, "sure, and wrong", ha="left")
    label(right, 5, 1, "sure, and right", ha="right")
    return figure
