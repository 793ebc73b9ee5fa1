"""Measuring a classifier."""

import numpy as np
from matplotlib.axes import Axes

from ...evaluation.confusion import Confusion
from ...plots.picture import Picture, picture
from ...plots.style import GREY, INK
from .drawing import NEGATIVE, POSITIVE, SMALL, Diagram, box, canvas, label, samples


def matrix(counts: Confusion) -> Diagram:
    figure, ax = canvas(
        "A confusion matrix with each patient drawn in their cell. Rows are the truth and columns "
        "the call. Misses are top right, and false alarms bottom left.",
        350,
    )
    for x, y, name, n, ill, colour in [
        (440, 240, "true positive (TP)", counts.tp, True, GREY),
        (790, 240, "false negative (FN): a miss", counts.fn, True, POSITIVE),
        (440, 85, "false positive (FP): a false alarm", counts.fp, False, NEGATIVE),
        (790, 85, "true negative (TN)", counts.tn, False, GREY),
    ]:
        box(ax, x, y, "", colour, 336, 140)
        label(ax, x, y + 42, name)
        samples(ax, [(x + 55 * (i - (n - 1) / 2), y - 18) for i in range(int(n))], ill, 350)
    for x, y, heading in [(440, 330, "Called ill"), (790, 330, "Called well")]:
        label(ax, x, y, heading, weight="bold")
    for y, heading in [(240, "Truly ill"), (85, "Truly well")]:
        label(ax, 255, y, heading, weight="bold", ha="right")
    return figure


def rates(counts: Confusion) -> Diagram:
    figure, ax = canvas(
        "Three copies of the confusion matrix. Recall uses the row of the ill, specificity the "
        "row of the well, and precision the column of those called ill.",
        320,
    )
    for x, name, question, top, other in [
        (185, "recall", "Of the ill,\nhow many are found?", "tp", "fn"),
        (550, "specificity", "Of the well,\nhow many are cleared?", "tn", "fp"),
        (915, "precision", "Of those called ill,\nhow many are?", "tp", "fp"),
    ]:
        label(ax, x, 285, question)
        _outline(ax, x, counts, top, other)
        a, b = getattr(counts, top), getattr(counts, other)
        label(ax, x, 35, f"{name} = {a} / ({a} + {b})", weight="bold")
    return figure


def _outline(ax: Axes, x: float, counts: Confusion, top: str, other: str) -> None:
    for place, cell in enumerate(["tp", "fn", "fp", "tn"]):
        row, column = divmod(place, 2)
        used, text = cell in (top, other), f"{cell.upper()} {getattr(counts, cell)}"
        colour = (POSITIVE, NEGATIVE)[row] if used else "#DDDDDD"
        look = {"weight": "bold" if cell == top else "normal", "alpha": 1 if used else 0.45}
        box(ax, x - 62 + 124 * column, 200 - 84 * row, text, colour, 116, 76, **look)


def crowds(test: Confusion) -> Picture:
    figure, axes = picture(
        "Two crowds of 1,000 people take the same test. Where half are ill nearly every alarm is "
        "true. Where 1 in 100 is ill, half of the alarms are false.",
        2,
        400,
    )
    people = np.array(np.divmod(np.arange(1000), 25)).T
    for ax, prevalence in zip(axes, (0.5, 0.01)):
        expected = test.at_prevalence(prevalence, len(people))
        tp, fn, fp = (round(n) for n in (expected.tp, expected.fn, expected.fp))
        place = np.arange(len(people))
        ill, alarm = place < tp + fn, (fn <= place) & (place < fn + tp + fp)
        samples(ax, people[alarm], ill[alarm], 26, linewidths=0)
        samples(ax, people[~alarm], ill[~alarm], 9, alpha=0.3, linewidths=0)
        ax.set_title(f"{tp + fn} of 1,000 are ill", size=11, weight="bold")
        ax.set(xticks=[], yticks=[])
        ax.spines[:].set_visible(False)
        ax.set_xlabel(f"{tp} true alarms ▲, {fp} false alarms ●", size=SMALL + 1.5, color=INK)
    return figure
