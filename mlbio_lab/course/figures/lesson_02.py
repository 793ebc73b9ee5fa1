"""Naive Bayes."""

import numpy as np

from ...core.dataset import Dataset
from ...plots.picture import Picture, legend, picture
from ...plots.style import BLUE, GOLD, GREEN, GREY, INK, ORANGE
from .drawing import (
    MODEL,
    NEGATIVE,
    POSITIVE,
    SMALL,
    Diagram,
    arrow,
    box,
    canvas,
    cells,
    label,
    tint,
)


def splicing() -> Diagram:
    figure, ax = canvas(
        "A gene with an intron between two exons. The intron begins with GT at the donor site "
        "and ends with AG at the acceptor site. Splicing cuts it out and joins the exons.",
        300,
    )
    sequence = [*"CTCAG", *"GTAAGT", "…", *"TTTCAG", *"GATCC"]
    colours = [GREEN] * 5 + [GOLD] * 2 + [GREY] * 9 + [GOLD] * 2 + [GREEN] * 5
    gene = cells(ax, 90, 205, [colours], [sequence], width=40, height=44)
    for x, part in [(190, "exon"), (550, "intron"), (910, "exon")]:
        label(ax, x, 143, part)
    for x, site in [(290, "donor site"), (810, "acceptor site")]:
        label(ax, x, 275, site, weight="bold")
        arrow(ax, (x, 260), (x, 206))
    arrow(ax, (gene.x, 128), (gene.x, 66), "splicing")
    cells(ax, 350, 62, [[GREEN] * 10], ["CUCAGGAUCC"], width=40, height=44)
    label(ax, 335, 40, "messenger RNA", ha="right")
    return figure


def two_conditions(tax: Dataset) -> Diagram:
    figure, ax = canvas(
        "The same ten people, three times. Three evade. Of those three, two are single. Of the "
        "four single people, two evade.",
        290,
    )
    status, evades = tax.X["marital status"].to_numpy(), (tax.y == "yes").to_numpy()
    order = np.lexsort([np.where(evades, status == "single", status != "single"), ~evades])
    status, evades = status[order], evades[order]
    single = status == "single"
    for top, name, asked, given in [
        (255, "P(evades)", evades, np.ones(len(evades), bool)),
        (170, "P(single | evades)", single, evades),
        (85, "P(evades | single)", evades, single),
    ]:
        colours = np.where(given, np.where(evades, POSITIVE, NEGATIVE), "#EEEEEE").tolist()
        cells(ax, 10, top, [colours], [np.where(given, status, "").tolist()], width=82, height=60)
        label(ax, 845, top - 30, f"{name} = {(asked & given).sum()}/{given.sum()}", ha="left")
    label(ax, 133, 272, "evade", POSITIVE, weight="bold")
    label(ax, 543, 272, "do not evade", NEGATIVE, weight="bold")
    return figure


def bells(tax: Dataset) -> Picture:
    figure, ax = picture(
        "Bell curves of income. The evaders' is narrow and tall, centred on 90. The others' is "
        "wide and low, and is much the higher of the two at 120.",
        height=340,
    )
    x, curves = np.linspace(0, 240, 600), {}
    for name, y, colour, marker in [
        ("does not", "no", NEGATIVE, "o"),
        ("evades", "yes", POSITIVE, "^"),
    ]:
        incomes = tax.X.loc[tax.y == y, "income"]
        m, s2 = incomes.mean(), incomes.var()
        density = np.exp(-((x - m) ** 2) / (2 * s2)) / np.sqrt(2 * np.pi * s2)
        ax.plot(x, density, color=colour, lw=2)
        (curves[f"{name}: m = {m:g}, s² = {s2:g}"],) = ax.plot(
            incomes, np.full(len(incomes), -0.004), marker, color=colour
        )
    ax.vlines(120, 0, 0.035, color=INK, ls=":")
    label(ax, 122, 0.03, "the new return: 120", size=SMALL, ha="left")
    ax.set(xlabel="income (thousands)", ylabel="density")
    legend(ax, dict(reversed(curves.items())), loc="upper right")
    return figure


def donor_site(splice: Dataset) -> Picture:
    figure, axes = picture(
        "The share of each base at nine positions. Donor sites read AG, then GT almost always, "
        "then mostly A or G, A, G and T. Other DNA has about a quarter of each base everywhere.",
        2,
        380,
        sharey=True,
    )
    for ax, name, title in zip(axes, ["donor", "neither"], ["donor sites", "no splice site"]):
        bases = splice.X.loc[splice.y == name].loc[:, "-3":"+6"]
        below = np.zeros(bases.shape[1])
        for base, colour in zip("ACGT", [GREEN, BLUE, GOLD, ORANGE]):
            share = (bases.to_numpy() == base).mean(axis=0)
            bars = ax.bar(bases.columns, share, 0.9, below, color=tint(colour, 0.55), ec="white")
            ax.bar_label(bars, np.where(share > 0.09, base, ""), label_type="center", size=11)
            below += share
        ax.set(xlabel="position from the middle", ylim=(0, 1))
        ax.set_title(title, size=11)
    axes[0].set_ylabel("share of sequences")
    return figure


def assumption() -> Diagram:
    figure, ax = canvas(
        "Naive Bayes has arrows from the class to each base and no others. A belief network adds "
        "an arrow from each base to the next.",
        270,
    )
    for middle, name in [(270, "Naive Bayes"), (830, "A belief network")]:
        label(ax, middle, 248, name, weight="bold")
        cause = box(ax, middle, 185, "class", MODEL, 130, 50)
        bases = [
            box(ax, middle + 170 * (i - 1), 45, f"base {i + 1}", GREY, 110, 50) for i in range(3)
        ]
        for base in bases:
            arrow(ax, cause, base)
    for base, following in zip(bases, bases[1:]):
        arrow(ax, base, following, colour=POSITIVE, lw=2.5)
    return figure
