"""Kernels."""

from itertools import pairwise

import numpy as np
import pandas as pd

from ...core.arrays import Labels
from ...models.kernels import rbf
from ...plots.picture import Picture, picture
from ...plots.style import GREY, INK
from .drawing import (
    MODEL,
    NEGATIVE,
    POSITIVE,
    SMALL,
    Diagram,
    arrow,
    box,
    canvas,
    label,
    panels,
    samples,
    tint,
)


def profiles(X: pd.DataFrame, y: Labels) -> Picture:
    figure, axes = picture(
        "Expression profiles of yeast genes over time. Ribosome genes tend to rise "
        "and fall together, and other genes share little pattern.",
        2,
        360,
        sharey=True,
    )
    points = np.arange(1, X.shape[1] + 1)
    for ax, name, colour in zip(axes, ("ribosome", "other"), (POSITIVE, NEGATIVE)):
        genes = X[y == name].sample(40, random_state=0)
        ax.plot(points, genes.T, color=colour, alpha=0.35, lw=0.9)
        ax.plot(points, genes.mean(), color=INK, lw=2.2, label="their mean")
        ax.set(title=f"{len(genes)} {name} genes", xlabel="time point", ylim=(-1.8, 1.8))
    axes[0].set_ylabel("expression (log ratio)")
    axes[0].legend(frameon=False, loc="upper right")
    return figure


def potassium() -> Diagram:
    figure, (flat, lifted) = panels(
        "Seven patients on a line, the ill ones at both ends, so that no one cut separates them. "
        "Raised by the square of their value, they are separated by a straight line.",
        2,
        360,
    )
    x = np.arange(-3, 4)
    ill = np.abs(x) > 1
    samples(flat, np.c_[x, 0 * x], ill)
    flat.axhline(0, color=GREY, lw=1)
    for place, name, colour in [
        (-2.5, "ill", POSITIVE),
        (0, "well", NEGATIVE),
        (2.5, "ill", POSITIVE),
    ]:
        label(flat, place, 1.1, name, colour)
    flat.set(title="One feature: no single cut will do", yticks=[])
    flat.spines["left"].set_visible(False)

    lifted.axhspan(2.5, 10, color=tint(POSITIVE))
    lifted.axhspan(-1, 2.5, color=tint(NEGATIVE))
    lifted.axhline(2.5, color=INK)
    lifted.vlines(x, 0, x**2, color=GREY, ls=":", lw=1)
    samples(lifted, np.c_[x, x**2], ill)
    label(lifted, 0, 3.3, "x² = 2.5")
    lifted.set(title="Two features: a straight line does", ylabel="x²", yticks=[0, 1, 4, 9])
    for ax in (flat, lifted):
        ax.set(xlim=(-3.6, 3.6), ylim=(-1, 10), xlabel="x: potassium, in steps from normal")
    return figure


def two_routes() -> Diagram:
    figure, ax = canvas(
        "Two routes from the samples (1, 2) and (3, 1) to the number 25: lift both and take the "
        "dot product, or take the dot product and square it.",
        260,
    )
    x, z = np.array([1, 2]), np.array([3, 1])
    lift_x, lift_z = (f"({a * a}, {b * b}, {a * b}√2)" for a, b in (x, z))
    terms = [*(x * z) ** 2, 2 * x.prod() * z.prod()]
    start = box(ax, 90, 130, f"x = ({x[0]}, {x[1]})\nz = ({z[0]}, {z[1]})", width=150, height=80)
    lifted = box(ax, 400, 205, f"Lift\nφ(x) = {lift_x}\nφ(z) = {lift_z}", width=240, height=90)
    long = box(ax, 720, 205, "Dot product\n" + " + ".join(map(str, terms)), width=200, height=90)
    dot = box(ax, 400, 55, f"Dot product\n{x[0] * z[0]} + {x[1] * z[1]} = {x @ z}", MODEL, 240, 80)
    short = box(ax, 720, 55, f"Square\n{x @ z}²", MODEL, 200, 80)
    end = box(ax, 1000, 130, f"K(x, z) = {sum(terms)}", width=170, height=80, weight="bold")
    for colour, route in [(GREY, [start, lifted, long, end]), (MODEL, [start, dot, short, end])]:
        for a, b in pairwise(route):
            arrow(ax, a, b, colour=colour)
    label(ax, 190, 215, "the long way", GREY)
    label(ax, 190, 45, "the short cut", MODEL)
    return figure


def hills() -> Diagram:
    figure, axes = panels(
        "Each positive support vector raises a hill, and each negative one digs a hollow. Their "
        "sum is the score. Narrow hills leave it near zero between samples; wider ones merge.",
        2,
        360,
        sharey=True,
    )
    x, support = np.linspace(-4, 4, 400), np.array([-2, -1, 1, 2])
    y = np.array([1, -1, -1, 1])
    for ax, width in zip(axes, (0.2, 0.8)):
        votes = y * rbf(x[:, None], support[:, None], width)
        for vote, sign in zip(votes.T, y):
            colour = POSITIVE if sign > 0 else NEGATIVE
            ax.fill_between(x, vote, color=colour, alpha=0.25, lw=0)
        ax.plot(x, votes.sum(axis=1), color=INK, label="f(x), their sum")
        ax.axhline(0, color=GREY, lw=1)
        samples(ax, np.c_[support, 0 * support], y > 0)
        ax.set(title=f"width σ = {width}", xlabel="x: potassium, in steps from normal")
    axes[0].set(ylabel="← well      score      ill →", ylim=(-1.2, 1.3))
    axes[0].legend(frameon=False, loc="upper center", fontsize=SMALL, handlelength=1)
    return figure


def three_genes(genes: pd.DataFrame) -> Picture:
    figure, ax = picture(
        "Three invented profiles. Gene B has the shape of A on a larger scale. Gene C lies close "
        "to A, but falls when A rises.",
        height=320,
    )
    points = np.arange(1, genes.shape[1] + 1)
    for (name, values), colour, marker in zip(genes.iterrows(), (INK, MODEL, GREY), "osD"):
        ax.plot(points, values, color=colour, marker=marker)
        label(ax, 3, values.iloc[2] + 0.75, str(name), colour, weight="bold")
    ax.set(xlabel="time point", ylabel="expression", xticks=points, ylim=(0, 10.5))
    return figure
