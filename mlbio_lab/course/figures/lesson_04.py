"""Building a ROC curve."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from ... import plots
from ...core.arrays import Array
from ...core.dataset import Dataset
from ...evaluation.curves import ROC, precision_recall, roc
from ...plots.curves import draw_roc, frame_roc
from ...plots.picture import Picture, legend, picture
from ...plots.style import GOLD, GREEN, GREY, INK, PALE, line_style
from .drawing import NEGATIVE, POSITIVE, SMALL, Diagram, arrow, cells, label, panels, samples, tint


def profiles(yeast: Dataset) -> Picture:
    figure, axes = picture(
        "Expression over time of the known respiration genes, and of as many other genes. The "
        "respiration genes all start low and then rise, and the others share no pattern.",
        2,
        360,
        sharey=True,
    )
    minutes = [int(name.split()[0]) for name in yeast.X.columns]
    known = yeast.X[yeast.y == yeast.positive]
    others = yeast.X[yeast.y != yeast.positive].sample(len(known), random_state=0)
    for ax, genes, colour, name in [
        (axes[0], known, POSITIVE, "known respiration genes"),
        (axes[1], others, NEGATIVE, "other genes, picked at random"),
    ]:
        ax.plot(minutes, genes.to_numpy().T, color=colour, alpha=0.45, lw=1)
        ax.plot(minutes, genes.mean(), color=INK, lw=2.5)
        ax.set(title=f"{len(genes)} {name}", xlabel="minutes")
    axes[0].set_ylabel("expression (log ratio)")
    return figure


def walk(labels: Array, scores: Array) -> Diagram:
    figure, (left, right) = panels(
        "Ten samples sorted by score, and the walk that they make: a step up for each positive, a "
        "step right for each negative, and one diagonal step for the three that tie.",
        2,
        440,
    )
    curve, is_positive = roc(labels, scores, "+"), labels == "+"
    left.set(xlim=(0, 10), ylim=(len(scores) - 0.4, -1.4))
    left.set_axis_off()
    samples(left, [(2.2, row) for row in range(len(scores))], is_positive)
    label(left, 1, -1, "score", weight="bold")
    label(left, 3.2, -1, "step", weight="bold", ha="left")
    for row, score in enumerate(scores):
        label(left, 1, row, f"{score:.2f}")
    frame_roc(right)
    right.texts[0].set_position((0.3, 0.27))  # "chance", clear of the walk
    _fifths(right)
    corners = np.column_stack([curve.fpr, curve.tpr])
    for score, start, end in zip(curve.thresholds[1:], corners, corners[1:]):
        rows = np.flatnonzero(scores == score)
        up, across = is_positive[rows].sum(), (~is_positive[rows]).sum()
        text, colour = ("↑ up", POSITIVE) if up else ("→ right", NEGATIVE)
        if len(rows) > 1:
            text, colour = f"↗ a tie: {up} up and {across} right, at once", INK
            left.add_patch(Rectangle((0.2, rows[0] - 0.45), 2.5, len(rows) - 0.1, fc=tint(GREY)))
        label(left, 3.2, rows.mean(), text, colour, ha="left")
        arrow(right, tuple(start), tuple(end), colour=colour, lw=2.5, shrinkA=0, shrinkB=0)
    return figure


def _fifths(ax: Axes) -> None:
    ax.set(xticks=np.arange(6) / 5, yticks=np.arange(6) / 5)
    ax.grid(color=PALE)
    ax.set_axisbelow(True)


def pairs(labels: Array, scores: Array) -> Diagram:
    figure, (ax, side) = panels(
        "A grid with a cell for each pair of a positive and a negative. The pairs in the right "
        "order are the cells under the ROC curve, and the curve cuts the tied pairs in half.",
        2,
        420,
    )
    positives, negatives = scores[labels == "+"], scores[labels == "-"]
    order = np.sign(positives[::-1, None] - negatives).astype(int)  # the best positive is lowest
    colours, worth = np.array([GOLD, GREEN, GREY]), np.array(["½", "1", "0"])
    cells(ax, 0, len(positives), colours[order].tolist(), worth[order].tolist(), 1, 1)
    curve = roc(labels, scores, "+")
    ax.plot(curve.fp, curve.tp, color=INK, lw=3, clip_on=False)
    ax.set(xlim=(0, len(negatives)), ylim=(0, len(positives)), aspect="equal")
    ax.set_xticks(np.arange(len(negatives)) + 0.5, negatives)
    ax.set_yticks(np.arange(len(positives)) + 0.5, positives)
    ax.set(xlabel="score of the negative ●", ylabel="score of the positive ▲")
    side.set(xlim=(0, 10), ylim=(0, 7))
    side.set_axis_off()
    for top, sign, text in [
        (6, 1, "the positive is higher"),
        (5, 0, "a tie"),
        (4, -1, "it is lower"),
    ]:
        cells(side, 0, top, [[colours[sign]]], [[worth[sign]]], 1, 0.9)
        label(side, 1.4, top - 0.45, f"{(order == sign).sum()} pairs: {text}", ha="left")
    wins, ties = (order == 1).sum(), (order == 0).sum()
    working = f"AUC = ({wins} + ½ × {ties}) / {order.size} = {curve.auc:.2f}"
    label(side, 0, 1.9, working, ha="left", weight="bold")
    return figure


def crossing(curves: dict[str, ROC]) -> Picture:
    figure, (whole, zoom) = picture(
        "Two ROC curves of equal area, whole and enlarged. Mean area is far ahead at the lowest "
        "false positive rates, and mean concavity overtakes it further right.",
        2,
        420,
        width_ratios=[1, 1.3],
    )
    plots.roc(curves, whole)
    whole.axvspan(0, 0.25, color=tint(GREY), zorder=0)
    for i, curve in enumerate(curves.values()):
        draw_roc(zoom, curve, **line_style(i))
    for limit, heights in {0.01: (0.87, 0.2), 0.2: (0.8, 1)}.items():
        zoom.axvline(limit, color=GREY, lw=1)
        label(zoom, limit + 0.003, 0.05, f"FPR {limit}", ha="left", size=SMALL)
        for i, curve in enumerate(curves.values()):
            found, colour = curve.tpr[curve.fpr <= limit].max(), line_style(i)["color"]
            zoom.plot(limit, found, "o", color=colour)
            label(zoom, limit + 0.025, heights[i], f"TPR {found:.2f}", colour, size=SMALL)
            zoom.plot([limit, limit + 0.006], [found, heights[i]], color=colour, lw=0.8)
    zoom.set(xlim=(0, 0.25), ylim=(0, 1.06), xlabel="false positive rate")
    zoom.set_title("The grey strip, stretched", size=10)
    return figure


def rarity(y: pd.Series, scores: pd.Series) -> Picture:
    figure, (left, right) = picture(
        "Counting each benign biopsy twenty times leaves the ROC curve exactly where it was, and "
        "pulls the precision-recall curve down.",
        2,
    )
    rocs, precisions = {}, {}
    for copies in (1, 20):
        rows = np.repeat(np.arange(len(y)), np.where(y == "malignant", 1, copies))
        is_positive, values = y.to_numpy()[rows] == "malignant", scores.to_numpy()[rows]
        name = f"{is_positive.mean():.0%} malignant"
        rocs[name] = roc(is_positive, values)
        precisions[name] = precision_recall(is_positive, values)
    plots.roc(rocs, left)
    plots.precision_recall(precisions, right)
    for ax in (left, right):
        ax.set_box_aspect(None)
    names = [f"{name}: AP {curve.average_precision:.2f}" for name, curve in precisions.items()]
    entries = dict(zip(names, right.lines[::2])) | {"chance, for each": right.lines[1]}
    legend(right, entries, loc="lower left", bbox_to_anchor=(0, 0.08))
    left.set_title("ROC: the curves coincide", size=11)
    right.set_title("Precision and recall: they do not", size=11)
    return figure
