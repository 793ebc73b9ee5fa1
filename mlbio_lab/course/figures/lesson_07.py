"""Overfitting and regularisation."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import expit, log_expit

from ...core.arrays import Array
from ...features.selection import welch_t
from ...models.logistic import LogisticRegression
from ...plots.picture import Picture, picture
from ...plots.style import GREY, INK
from .drawing import MODEL, NEGATIVE, POSITIVE, SMALL, TEXT, TRAIN, Diagram, label, panels, tint


def patients(genes: pd.DataFrame, y: pd.Series) -> Picture:
    figure, axes = picture(
        "Two heat maps of 38 leukaemia patients. Forty genes taken at random show little pattern. "
        "The forty that differ most fall into blocks, high in one leukaemia and low in the other.",
        2,
        380,
    )
    values, is_aml = genes.to_numpy(), (y == "AML").to_numpy()
    most = np.argsort(-welch_t(values, is_aml))[:40]
    chosen = {
        "40 genes taken at random": np.random.default_rng(0).choice(values.shape[1], 40, False),
        "The 40 that differ most": most[np.argsort(values[is_aml][:, most].mean(axis=0))],
    }
    n_all, n_aml = (~is_aml).sum(), is_aml.sum()
    for ax, (title, columns) in zip(axes, chosen.items()):
        block = values[np.argsort(is_aml, stable=True)][:, columns].T
        image = ax.imshow(block, cmap="PRGn_r", vmin=-2.5, vmax=2.5, aspect="auto")
        ax.axvline(n_all - 0.5, color=INK)
        ax.set_xticks([n_all / 2, n_all + n_aml / 2], [f"{n_all} with ALL", f"{n_aml} with AML"])
        ax.set(yticks=[], ylabel="a row for each gene")
        ax.set_title(title, size=TEXT)
    figure.colorbar(image, ax=axes, label="expression, as a z-score")
    return figure


def signature(weights: pd.Series) -> Diagram:
    figure, (ax,) = panels(
        "Bars of the weights of a signature. Cystatin C and zyxin point most strongly to AML, and "
        "a spectrin to ALL. Several of the other weights are close to zero.",
        1,
        380,
    )
    names = weights.index.str.replace(r" \(.*?\)", "", regex=True)  # without the asides
    ax.barh(names, weights, color=[POSITIVE if w > 0 else NEGATIVE for w in weights])
    ax.invert_yaxis()
    ax.axvline(0, color=INK, lw=1)
    label(ax, 0.1, 4, "points to AML →", POSITIVE, ha="left")
    label(ax, -0.08, 4, "← points to ALL", NEGATIVE, ha="right")
    ax.set(xlabel="weight", xlim=(-0.7, 1))
    return figure


def summit() -> Diagram:
    figure, axes = panels(
        "The objective against one weight. With no penalty it rises for ever. An L2 penalty gives "
        "it a rounded summit, and a strong L1 penalty a sharp one at exactly zero.",
        3,
        320,
        sharey=True,
    )
    w = np.linspace(-2, 6, 801)
    penalties = {"LL": 0 * w, "LL − 0.1 w²": 0.1 * w**2, "LL − 2 |w|": 2 * np.abs(w)}
    for ax, (title, penalty) in zip(axes, penalties.items()):
        height = 2 * log_expit(w) - penalty
        ax.plot(w, height, color=MODEL, lw=2)
        ax.set(xlabel="the weight, w", ylim=(-4, 0.7))
        ax.set_title(title, size=TEXT)
        if penalty.any():
            best = w[height.argmax()]
            ax.plot(best, height.max(), "o", color=INK)
            label(ax, best + 0.5, height.max() + 0.5, f"best at w = {best:.2g}")
    label(axes[0], 3.3, 0.35, "always rising")
    axes[0].set_ylabel("objective")
    return figure


def corner() -> Diagram:
    figure, axes = panels(
        "Rings of equal loss spread out from the best unpenalised weights. They first touch L2's "
        "circle where neither weight is zero, and L1's diamond at a corner, where one is.",
        2,
        400,
        sharey=True,
    )
    angle = np.linspace(0, 2 * np.pi, 721)
    circle = np.array([np.cos(angle), np.sin(angle)])
    budgets = {"L2: a circle": circle, "L1: a diamond": circle / np.abs(circle).sum(axis=0)}
    for ax, (title, edge) in zip(axes, budgets.items()):
        ax.fill(*edge, fc=tint(MODEL, 0.3), ec=MODEL, lw=2)
        w1, w2 = _first_touch(ax, edge, circle)
        ax.plot(w1, w2, "o", color=INK, markersize=8, zorder=4)
        ax.axhline(0, color=GREY, lw=0.8)
        ax.axvline(0, color=GREY, lw=0.8)
        ax.set(xlim=(-1.3, 3.9), ylim=(-1.3, 2.3), aspect="equal", xlabel="weight of gene 1")
        ax.set_title(f"{title}. Best weights ● ({w1:.2f}, {w2:.2f})", size=TEXT)
        label(ax, 0, 0, "within\nbudget", size=SMALL, bbox={"fc": tint(MODEL, 0.3), "lw": 0})
        label(ax, 2.5, -1.05, "rings of equal loss", TRAIN)
    axes[0].set_ylabel("weight of gene 2")
    return figure


def _first_touch(ax: Axes, edge: Array, circle: Array) -> Array:
    """Draw an invented loss's rings, out to the one that meets the edge, and say where it does."""
    centre, shape = np.array([[2.2], [0.8]]), np.array([[1, 0.1], [0.1, 0.85]])
    reach = np.linalg.norm(np.linalg.solve(shape, edge - centre), axis=0)
    for share in 0.5, 0.75, 1:
        ax.plot(*(centre + share * reach.min() * shape @ circle), color=TRAIN, lw=1.2)
    ax.plot(*centre, "*", color=INK, markersize=12)
    return edge[:, reach.argmin()]


def bias_and_variance() -> Diagram:
    figure, axes = panels(
        "Logistic curves fitted to 30 simulated studies. With a weak penalty they scatter widely, "
        "with a moderate one they stay near the truth, and with a strong one all are too flat.",
        3,
        330,
        sharey=True,
    )
    rng, level = np.random.default_rng(0), np.linspace(-3, 3, 120)
    # Ten people from each of two unit Gaussians, 1.5 apart: the true log-odds are 1.5 x.
    ill = np.repeat([False, True], 10)
    studies = rng.normal(np.where(ill, 0.75, -0.75), size=(30, len(ill)))
    titles = {0.001: "high variance", 0.5: "a balance", 10: "high bias"}
    for ax, (strength, title) in zip(axes, titles.items()):
        for study in studies:
            model = LogisticRegression(l2=strength).fit(study[:, None], ill)
            ax.plot(level, model.predict_proba(level[:, None])[:, 1], color=MODEL, alpha=0.5, lw=1)
        ax.plot(level, expit(1.5 * level), color=INK, ls="--", lw=2)
        ax.set_title(f"λ = {strength}: {title}", size=TEXT)
        ax.set_xlabel("level of a marker")
    label(axes[2], 1.1, 0.93, "the truth", ha="right")
    axes[0].set_ylabel("probability of disease")
    return figure
