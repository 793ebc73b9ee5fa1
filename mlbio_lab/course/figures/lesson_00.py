"""Start here."""

import numpy as np

from ...core.arrays import Array
from ...datasets import yeast_expression
from ...plots.picture import Picture, picture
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
    cells,
    label,
    nucleus,
)


def learning() -> Diagram:
    figure, ax = canvas(
        "Invented biopsies with known diagnoses become the rows of a table. A model learns from "
        "the table, and then names the class of a new biopsy.",
        360,
    )
    rng = np.random.default_rng(0)
    rows = [(520, 0.11, "benign"), (1900, 0.16, "malignant"), (610, 0.12, "benign")]
    rows += [(1400, 0.15, "malignant")]
    colours = [POSITIVE if diagnosis == "malignant" else NEGATIVE for *_, diagnosis in rows]
    table = cells(ax, 130, 290, [[GREY, GREY, c] for c in colours], rows, width=115, height=62)
    for i, ((area, _, diagnosis), colour) in enumerate(zip(rows, colours)):
        roughness = 0.06 if diagnosis == "malignant" else 0.01
        nucleus(ax, 70, 259 - 62 * i, 0.6 * area**0.5, roughness, colour, rng)
    for x, heading in [(187, "area"), (302, "roughness"), (417, "diagnosis")]:
        label(ax, x, 305, heading, size=SMALL)
    for x, heading in [(70, "Samples"), (245, "Features, X"), (417, "Labels, y")]:
        label(ax, x, 338, heading, weight="bold")
    model = box(ax, 700, table.y, "Model", MODEL, height=80)
    arrow(ax, table, model, "learn")
    arrow(ax, box(ax, 700, 310, "A new biopsy:\n1700, 0.14", GREY, height=66), model)
    arrow(ax, model, box(ax, 985, table.y, "malignant", POSITIVE, 150), "predict")
    return figure


def profiles() -> Picture:
    data = yeast_expression()
    figure, axes = picture(
        "Expression of yeast genes over 23 time points. Ribosome genes loosely follow one "
        "pattern, and proteasome genes another. Unlabelled genes vary more.",
        3,
        360,
        sharey=True,
    )
    for ax, name in zip(axes, ["ribosome", "proteasome", "unlabelled"]):
        genes = data.X[data.y == name].sample(25, random_state=0).to_numpy()
        times = np.arange(genes.shape[1]) + 1
        ax.plot(times, genes.T, color=GREY, lw=0.6, alpha=0.6)
        ax.plot(times, genes.mean(axis=0), color=INK, lw=2.5)
        ax.set(xlabel="time point", ylim=(-1.5, 1.5))
        ax.set_title(f"25 {name} genes", size=11)
    axes[0].set_ylabel("expression (log ratio)")
    return figure


def axes_of(levels: Array) -> Diagram:
    totals = levels.sum(axis=0), levels.sum(axis=1)
    figure, ax = canvas(
        "A table of three patients by two genes. Summing with axis 0 leaves a total for each "
        "gene, and summing with axis 1 a total for each patient.",
        330,
    )
    size = {"width": 100, "height": 50}
    table = cells(ax, 330, 295, [[GREY] * 2] * 3, levels.tolist(), **size)
    for j in range(2):
        label(ax, 380 + 100 * j, 312, f"gene {j}", size=SMALL)
    for i in range(3):
        label(ax, 318, 270 - 50 * i, f"patient {i}", size=SMALL, ha="right")
    by_gene = cells(ax, 330, 65, [[TRAIN] * 2], [totals[0].tolist()], **size)
    by_patient = cells(ax, 700, 295, [[TEST]] * 3, totals[1][:, None].tolist(), **size)
    arrow(ax, table, by_gene, "sum(axis=0)")
    arrow(ax, table, by_patient, "sum(axis=1)")
    label(ax, 545, by_gene.y, "one for each feature", ha="left")
    label(ax, 815, by_patient.y, "one for each sample", ha="left")
    return figure
