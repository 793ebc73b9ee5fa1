"""From a result to a paper."""

import numpy as np
from scipy import stats

from ...evaluation.interval import auc_variance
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
    label,
    panels,
    tint,
)


def reach(positives: int, negatives: int) -> Diagram:
    figure, (ax,) = panels(
        "The AUCs that a useless classifier gets in a small study: a bell curve round 0.5. A "
        "measured 0.68 lies within its reach, and 0.80 does not.",
        height=300,
    )
    sd = np.sqrt(auc_variance(np.array(0.5), positives, negatives))
    x = np.linspace(0.1, 0.95, 400)
    height = stats.norm.pdf(x, 0.5, sd) / stats.norm.pdf(0, 0, sd)
    ax.fill_between(x, height, where=np.abs(x - 0.5) <= 1.96 * sd, color=tint(GREY, 0.3))
    ax.plot(x, height, color=GREY)
    label(ax, 0.5, 0.3, f"95% of studies:\n{0.5 - 1.96 * sd:.2f} to {0.5 + 1.96 * sd:.2f}")
    for auc, top, text, colour in [
        (0.68, 0.85, "0.68 could be luck", NEGATIVE),
        (0.8, 0.45, "0.80 is out of reach", POSITIVE),
    ]:
        ax.plot([auc, auc], [0, top], color=colour, linewidth=3)
        label(ax, auc - 0.01, top + 0.1, text, colour, ha="left")
    ax.set(xlabel="measured AUC, when the true AUC is 0.5", yticks=[], ylim=(0, 1.1))
    ax.spines["left"].set_visible(False)
    return figure


def evidence() -> Diagram:
    figure, ax = canvas(
        "Four steps of evidence, each harder than the last: the training set, cross-validation, "
        "a locked test set, and a cohort from another hospital.",
        330,
    )
    steps = [
        ("The training set", "it can remember", TRAIN),
        ("Cross-validation", "it works on samples\nlike these", TEST),
        ("A locked test set", "none of your choices\nflattered it", TEST),
        ("Another hospital", "it survives new patients,\nstaff and instruments", MODEL),
    ]
    before = None
    for i, (name, shows, colour) in enumerate(steps):
        x, y = 135 + 275 * i, 105 + 60 * i
        here = box(ax, x, y, name, colour, 220, 56, weight="bold")
        label(ax, x, y - 38, f"shows that\n{shows}", INK, size=SMALL, va="top")
        if before:
            arrow(ax, before, here)
        before = here
    return figure
