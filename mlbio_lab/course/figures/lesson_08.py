"""SVM margins."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import log_expit

from ...features.selection import welch_t
from ...models.svm import SVM
from ...plots.picture import Picture, picture
from ...plots.style import GREEN, GREY, INK
from .drawing import MODEL, POSITIVE, SMALL, TEXT, Diagram, arrow, label, panels, samples, tint

CANCERS = {"BL": "Burkitt", "EWS": "Ewing", "NB": "neuroblastoma", "RMS": "rhabdomyosarcoma"}


def cancers(X: pd.DataFrame, y: pd.Series) -> Picture:
    figure, (ax, key) = picture(
        "A heat map of 63 samples of four childhood cancers. Each type has a block of genes that "
        "are high in it and low in the other three.",
        2,
        400,
        width_ratios=[50, 1],
    )
    z = ((X - X.mean()) / X.std()).to_numpy()
    kinds = [(y == kind).to_numpy() for kind in CANCERS]
    markers = [np.argsort(-welch_t(z, rows) * np.sign(z[rows].mean(axis=0)))[:12] for rows in kinds]
    block = np.vstack([z[rows] for rows in kinds])[:, np.concatenate(markers)].T
    image = ax.imshow(block, cmap="PRGn_r", vmin=-2.5, vmax=2.5, aspect="auto")
    sizes = np.sum(kinds, axis=1)
    ends = np.cumsum(sizes) - 0.5
    for end in ends[:-1]:
        ax.axvline(end, color=INK)
    ax.set_xticks(ends - sizes / 2, [f"{name}\n({kind})" for kind, name in CANCERS.items()])
    ax.set(yticks=[], ylabel="12 marker genes for each type")
    figure.colorbar(image, cax=key, label="expression, as a z-score")
    return figure


def _strip(ax: Axes, svm: SVM, right: float, top: float) -> None:
    """The boundary, its two edges and the strip between them."""
    across = np.array([-3, right])
    low, middle, high = (
        (f - svm.intercept_ - svm.coef_[0] * across) / svm.coef_[1] for f in (-1, 0, 1)
    )
    ax.fill_between(across, low, high, color=tint(GREY, 0.25))
    ax.plot(across, middle, color=INK, lw=2)
    for edge in low, high:
        ax.plot(across, edge, color=INK, ls="--", lw=1)
    ax.set(xlim=across, ylim=(-1, top), aspect="equal", xlabel="gene 1", ylabel="gene 2")


def ramp(pair: SVM) -> Diagram:
    figure, (left, right) = panels(
        "Two samples, 5 apart, stand on the edges of a strip. Walking from one to the other, f "
        "climbs from −1 to +1 up a ramp whose slope is the length of w.",
        2,
        380,
    )
    slope = np.linalg.norm(pair.coef_)
    _strip(left, pair, 6.5, 5.5)
    samples(left, [[0, 0], [3, 4]], [False, True], 110)
    arrow(left, (0, 0), (3, 4), colour=MODEL, arrowstyle="<|-|>", shrinkA=7, shrinkB=7)
    label(left, 2.5, 2.5, f"margin {pair.margin_:.0f}", MODEL, ha="left", weight="bold")
    for x, y, f in (-1.9, 0.4, "−1"), (-1.5, 3.4, "0"), (5.3, 3.3, "+1"):
        label(left, x, y, f"f = {f}", size=SMALL + 0.5)

    walked = np.array([-1, pair.margin_ + 1])
    right.axvspan(0, pair.margin_, color=tint(GREY, 0.25))
    right.plot(walked, slope * walked - 1, color=MODEL, lw=2)
    right.axhline(0, color=GREY, lw=0.8)
    samples(right, [[0, -1], [pair.margin_, 1]], [False, True], 110)
    label(right, 0.3, 0.7, f"slope |w| = {slope:.1f}", MODEL, ha="left", weight="bold")
    label(right, 4.8, -0.8, f"a climb of 2 takes\n2 / {slope:.1f} = {2 / slope:.0f}", ha="right")
    right.set(xlabel="distance walked across the strip", ylabel="f(x)", yticks=[-1, 0, 1])
    return figure


def slack(pair: SVM, four: pd.DataFrame) -> Diagram:
    figure, (left, right) = panels(
        "Four positive samples. P and Q, on or beyond their edge, have no slack. R, in the strip, "
        "has some, and S, across the boundary, has more. The hinge loss is zero from the edge "
        "onwards, where the log loss is only small.",
        2,
        400,
    )
    points = four.to_numpy()
    f = pair.decision_function(points)
    xi = np.maximum(0, 1 - f)
    _strip(left, pair, 8, 7)
    samples(left, points, True, 90)
    edges = points + np.outer(xi, pair.coef_ / (pair.coef_ @ pair.coef_))
    for name, point, edge, height, loss in zip(four.index, points, edges, f, xi):
        left.plot(*np.transpose([point, edge]), color=GREEN, lw=2.5)
        label(left, point[0] - 0.6, point[1] - 0.05, name)
        label(right, height + 0.1, loss + (0.16 if loss > 0.1 else -0.2), name)
    label(left, 5.2, 1.4, "slack", GREEN, weight="bold")
    label(left, -1.3, 6.3, "f = +1", size=SMALL + 0.5)
    label(left, -1.9, 3.6, "f = 0", size=SMALL + 0.5)
    label(left, -1.9, 0.3, "f = −1", size=SMALL + 0.5)

    across = np.linspace(-1.5, 2.5, 81)
    right.plot(across, np.maximum(0, 1 - across), color=GREEN, lw=2.5)
    right.plot(across, -log_expit(across), color=GREY, ls="--")
    right.plot(f, xi, "^", color=POSITIVE, markersize=9)
    label(right, -0.9, 2.2, "slack: the hinge loss", GREEN, ha="left", weight="bold")
    label(right, 2.5, 0.65, "log loss,\nfor comparison", GREY, ha="right")
    right.set(xlabel="f(x) of a positive sample", ylabel="loss", ylim=(-0.35, 2.6))
    right.set_title("What each sample pays", size=TEXT)
    return figure
