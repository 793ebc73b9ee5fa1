"""One look for every diagram. Places are in pixels, from the bottom left corner.

Blue circles are negative and orange triangles positive, as in the plots. Green is what a model
learns from, gold what it is tested on, and purple a model.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import FancyArrowPatch, FancyBboxPatch, Rectangle

from ...plots.picture import WIDTH, Picture
from ...plots.style import BLUE, GOLD, GREEN, GREY, INK, MARKERS, ORANGE, PURPLE

NEGATIVE, POSITIVE, TRAIN, TEST, MODEL = BLUE, ORANGE, GREEN, GOLD, PURPLE
TEXT, SMALL = 11, 9.5  # points: a letter of TEXT is about 10 pixels wide, and a line 22 high

type Point = tuple[float, float]


class Diagram(Picture):
    """A picture of an idea, not of data."""

    def __repr__(self) -> str:
        return f"Diagram: {self.alt}"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def edge(self, towards: Point) -> Point:
        """Where a line from the centre leaves the box."""
        dx, dy = towards[0] - self.x, towards[1] - self.y
        reach = max(abs(dx) / (self.width / 2), abs(dy) / (self.height / 2))
        return self.x + dx / reach, self.y + dy / reach


def canvas(alt: str, height: int = 340) -> tuple[Diagram, Axes]:
    """A blank diagram, `WIDTH` pixels across."""
    figure = Diagram(alt, WIDTH, height)
    figure.set_layout_engine("none")
    ax = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(0, height))
    ax.set_axis_off()
    return figure, ax


def panels(alt: str, n: int = 1, height: int = 380, **options: Any) -> tuple[Diagram, list[Axes]]:
    """A diagram on ordinary axes, for an idea that lives in the plane of two features."""
    figure = Diagram(alt, WIDTH, height)
    return figure, figure.panels(n, **options)


def tint(colour: str, strength: float = 0.18) -> tuple[float, ...]:
    return tuple(1 - strength * (1 - level) for level in to_rgb(colour))


def label(ax: Axes, x: float, y: float, text: str, colour: str = INK, **look: Any) -> None:
    """Centred text. `look` goes to matplotlib: ha="left", weight="bold", size=SMALL."""
    look = {"ha": "center", "va": "center", "size": TEXT, **look}
    ax.text(x, y, text, color=colour, **look)


def box(
    ax: Axes,
    x: float,
    y: float,
    text: str = "",
    colour: str = GREY,
    width: float = 170,
    height: float = 60,
    **look: Any,
) -> Box:
    """A rounded box with its centre at (x, y)."""
    corner, shape = (x - width / 2, y - height / 2), "round,pad=0,rounding_size=8"
    ax.add_patch(FancyBboxPatch(corner, width, height, shape, fc=tint(colour), ec=colour, lw=1.5))
    label(ax, x, y, text, **look)
    return Box(x, y, width, height)


def arrow(
    ax: Axes,
    start: Box | Point,
    end: Box | Point,
    text: str = "",
    colour: str = INK,
    bend: float = 0,
    **look: Any,
) -> None:
    """From edge to edge of boxes. `look` goes to matplotlib: ls="--", arrowstyle="<|-|>"."""
    a = start.edge(end[:2]) if isinstance(start, Box) else start
    b = end.edge(start[:2]) if isinstance(end, Box) else end
    style: dict[str, Any]
    style = {"arrowstyle": "-|>", "mutation_scale": 14, "lw": 1.5, "color": colour, **look}
    ax.add_patch(FancyArrowPatch(a, b, connectionstyle=f"arc3,rad={bend}", **style))
    if text:
        dx, dy = b[0] - a[0], b[1] - a[1]
        middle = (a[0] + (dx + bend * dy) / 2, a[1] + (dy - bend * dx) / 2)
        level = abs(dx) > abs(dy)
        ax.annotate(
            text,
            middle,
            (0, 4) if level else (5, 0),
            textcoords="offset points",
            ha="center" if level else "left",
            va="bottom" if level else "center",
            size=SMALL,
            color=colour,
        )


def samples(ax: Axes, points: Any, is_positive: Any, size: float = 70, **look: Any) -> None:
    """Points of two classes. Give facecolors="white" for held-out ones."""
    points = np.reshape(points, (-1, 2))
    is_positive = np.broadcast_to(np.asarray(is_positive, bool), len(points))
    for rows, colour, marker in zip((~is_positive, is_positive), (NEGATIVE, POSITIVE), MARKERS):
        style: dict[str, Any] = {"facecolors": colour, "edgecolors": colour, "zorder": 3, **look}
        ax.scatter(points[rows, 0], points[rows, 1], size, marker=marker, **style)


def nucleus(
    ax: Axes,
    x: float,
    y: float,
    radius: float,
    roughness: float,
    colour: str,
    rng: np.random.Generator,
) -> None:
    """A sketch of a cell's nucleus: an oval, with ripples in its outline."""
    angle = np.linspace(0, 2 * np.pi, 120)
    waves = {2: 0.08, 3: roughness, 5: roughness, 8: roughness, 13: roughness / 2}
    r = radius * (
        1 + sum(size * np.sin(n * angle + rng.uniform(0, 7)) for n, size in waves.items())
    )
    ax.fill(x + r * np.cos(angle), y + r * np.sin(angle), fc=tint(colour, 0.35), ec=colour, lw=1.5)


def cells(
    ax: Axes,
    left: float,
    top: float,
    colours: Sequence[Sequence[str]],
    texts: Sequence[Sequence[Any]] | None = None,
    width: float = 60,
    height: float = 32,
) -> Box:
    """A grid, row by row from the top: a table, a matrix or a sequence. Gives its outline."""
    for i, row in enumerate(colours):
        for j, colour in enumerate(row):
            x, y = left + j * width, top - (i + 1) * height
            ax.add_patch(Rectangle((x, y), width, height, fc=tint(colour, 0.35), ec="white", lw=2))
            if texts is not None:
                label(ax, x + width / 2, y + height / 2, str(texts[i][j]), size=SMALL)
    across, down = len(colours[0]) * width, len(colours) * height
    return Box(left + across / 2, top - down / 2, across, down)


def folds(
    ax: Axes,
    left: float,
    top: float,
    n: int = 5,
    width: float = 400,
    height: float = 32,
    held_out: str = "test",
) -> Box:
    """Cross-validation: n rows of n parts, with a different part held out in each row."""
    tested = np.eye(n, dtype=bool)
    colours, texts = np.where(tested, TEST, TRAIN), np.where(tested, held_out, "train")
    return cells(ax, left, top, colours.tolist(), texts.tolist(), width / n, height)
