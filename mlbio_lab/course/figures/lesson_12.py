"""Neural networks."""

from itertools import pairwise

import numpy as np
import pandas as pd
from matplotlib.patches import Arc

from ...core.arrays import sigmoid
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
    samples,
    tint,
)


def stems() -> Diagram:
    figure, ax = canvas(
        "Four RNA hairpins. The original has a G paired with a C. Mutating either base breaks "
        "the pair, and mutating both, to C and G, restores it.",
        340,
    )
    for x, x1, x2 in [(140, 0, 0), (413, 1, 0), (686, 0, 1), (960, 1, 1)]:
        broken = x1 != x2
        colour = POSITIVE if broken else NEGATIVE
        ax.add_patch(Arc((x, 265), 60, 100, theta1=0, theta2=180, color=GREY, lw=2))
        for y, pair in [(245, "AU"), (195, "GC"[x1] + "CG"[x2]), (145, "CG"), (105, "UA")]:
            ours = y == 195
            gap = 55 if ours and broken else 30
            if not (ours and broken):
                ax.plot([x - 14, x + 14], [y, y], color=INK, lw=2)
            for side, base, mutated in zip((-1, 1), pair, (x1, x2)):
                if ours:
                    box(
                        ax,
                        x + side * gap,
                        y,
                        base,
                        TEST if mutated else GREY,
                        30,
                        32,
                        weight="bold",
                    )
                else:
                    label(ax, x + side * gap, y, base)
        label(ax, x, 58, "broken ▲" if broken else "paired ●", colour, weight="bold")
        label(ax, x, 25, f"$x_1$ = {x1}, $x_2$ = {x2}")
    return figure


def network() -> Diagram:
    figure, ax = canvas(
        "A network for the RNA stem. Both inputs feed two hidden units, one on for at least one "
        "mutation and one on for both. The output adds the first and subtracts the second.",
        350,
    )
    inputs = [
        box(ax, 100, y, f"$x_{j}$: {side} base\nmutated?", TRAIN, 160, 70)
        for j, y, side in [(1, 240, "left"), (2, 70, "right")]
    ]
    output = box(ax, 830, 155, "$f$: log-odds\nintercept −5", MODEL, 160, 70)
    for y, text, weight in [
        (240, "$h_1$: at least one\nintercept −10", "+10"),
        (70, "$h_2$: both\nintercept −30", "−10"),
    ]:
        unit = box(ax, 480, y, text, MODEL, 190, 70)
        for feature in inputs:
            arrow(ax, feature, unit)
        arrow(ax, unit, output)
        label(ax, 680, y + (-22 if y > 155 else 22), weight)
    for x, y in [(280, 255), (280, 55), (235, 198), (235, 112)]:
        label(ax, x, y, "20")
    arrow(ax, output, box(ax, 1025, 155, "P(broken)", POSITIVE, 120, 70))
    for x, name in [(100, "Inputs"), (480, "Hidden layer"), (830, "Output")]:
        label(ax, x, 320, name, weight="bold")
    return figure


def new_features(table: pd.DataFrame) -> Diagram:
    figure, axes = panels(
        "The four RNAs by their mutations, where no line splits broken from paired, and by the "
        "two hidden units, where both single mutants land on one spot and a line cuts them off.",
        2,
        400,
    )
    broken = table["x1"] != table["x2"]
    for ax, columns, title in zip(
        axes,
        (["x1", "x2"], ["h1", "h2"]),
        ("As measured: no line will do", "As the output sees them"),
    ):
        samples(ax, table[columns].to_numpy(), broken, 200)
        ax.set(xlim=(-0.4, 1.5), ylim=(-0.35, 1.3), xticks=[0, 1], yticks=[0, 1], title=title)
        label(ax, 0, -0.18, "original")
        label(ax, 1, 1.16, "double mutant")
    left, right = axes
    left.set(xlabel="$x_1$: left base mutated", ylabel="$x_2$: right base mutated")
    label(left, 1, -0.18, "single mutant")
    label(left, 0, 1.16, "single mutant")
    right.set(xlabel="$h_1$: at least one mutation", ylabel="$h_2$: both")
    right.fill([0.15, 1.5, 1.5], [-0.35, 1, -0.35], color=tint(POSITIVE), zorder=0)
    right.plot([0.15, 1.5], [-0.35, 1], color=INK)
    label(right, 1, -0.18, "both single mutants")
    label(right, 0.92, 0.52, "f = 0", ha="right")
    return figure


def two_units() -> Diagram:
    figure, axes = panels(
        "Maps of two hidden units over two features. A sigmoid unit is a soft edge across a "
        "straight line. An RBF unit is a round hill.",
        2,
        340,
    )
    x1, x2 = np.meshgrid(np.linspace(-3.6, 3.6, 80), np.linspace(-2, 2, 60))
    step, hill = sigmoid(2 * x1 + x2), np.exp(-(x1**2 + x2**2) / 2)
    for ax, h, title, on, off in [
        (axes[0], step, "Sigmoid unit: a soft edge", 2.2, -2.2),
        (axes[1], hill, "RBF unit: a round hill", 0, -2.7),
    ]:
        shades = [tint(MODEL, strength) for strength in np.linspace(0, 0.8, 10)]
        ax.contourf(x1, x2, h, np.linspace(0, 1, 11), colors=shades)
        ax.contour(x1, x2, h, [0.5], colors=INK, linestyles="--")
        label(ax, on, 0, "on\nh near 1")
        label(ax, off, 0, "off\nh near 0")
        ax.set(title=title, xlabel="$x_1$", ylabel="$x_2$", xticks=[], yticks=[], aspect="equal")
    return figure


def descent() -> Diagram:
    figure, (ax,) = panels(
        "A sketch of a loss with two valleys. Steps downhill from one start end in the deeper "
        "valley, and from another in the shallower, a local minimum.",
        1,
        340,
    )
    loss = np.polynomial.Polynomial([2, 0.4, -2, 0, 1])
    weights = np.linspace(-1.85, 1.75, 200)
    ax.plot(weights, loss(weights), color=GREY, lw=2)
    for start, name, colour in [(-0.1, "start A", TRAIN), (1.65, "start B", MODEL)]:
        path = [start]
        for _ in range(20):
            path.append(path[-1] - min(0.1 * loss.deriv()(path[-1]), 0.25))
        ax.plot(path, loss(np.array(path)), "o", color=colour)
        for here, there in pairwise(path):
            if abs(here - there) > 0.1:
                arrow(ax, (here, loss(here)), (there, loss(there)), colour=colour)
        label(ax, start - 0.12, loss(start) + 0.4, name, colour)
    label(ax, -1.05, 0.15, "the lowest loss")
    label(ax, 0.95, 0.9, "a local minimum")
    ax.set(xlabel="one weight", ylabel="loss", xticks=[], yticks=[], ylim=(-0.2, 6))
    return figure


def chain(x: float, w: float, v: float, b: float) -> Diagram:
    figure, ax = canvas(
        "One input, one hidden unit and one output. Values pass forwards to a probability. Its "
        "error passes backwards, multiplied at each link, and arrives as the slope along w.",
        300,
    )
    h = sigmoid(np.array(w * x))
    P = sigmoid(v * h + b)
    forwards = [f"input\nx = {x:g}", f"sum\nw x = {w * x:g}", f"hidden unit\nh = {h:.3f}"]
    forwards.append(f"probability\nP = {P:.3f}")
    slopes = np.cumprod([P - 1, v, h * (1 - h), x])
    backwards = [f"{slope:.3f}".replace("-", "−") for slope in slopes]
    backwards[0], backwards[3] = f"error\n{backwards[0]}", f"slope along w\n{backwards[3]}"
    places = [95, 398, 702, 1005]
    above = [box(ax, at, 220, text, MODEL, 150, 66) for at, text in zip(places, forwards)]
    below = [box(ax, at, 70, text, TEST, 150, 66) for at, text in zip(places[::-1], backwards)]
    for boxes, links in [
        (above, ["times w", "sigmoid", "sigmoid(v h + b)"]),
        (below, ["times v", "times h (1 − h)", "times x"]),
    ]:
        for (start, end), link in zip(pairwise(boxes), links):
            arrow(ax, start, end, link)
    arrow(ax, above[-1], below[0])
    label(ax, 995, 145, "minus the truth, 1", ha="right", size=SMALL)
    label(ax, 550, 282, "Forwards: the prediction", weight="bold")
    label(ax, 550, 16, "Backwards: the blame", weight="bold")
    return figure
