"""The samples in a classifier's explorer, and what the pointer does to them."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_number, check_order
from ..datasets.bundled import breast_cancer
from ..datasets.shapes import blobs, circles, moons, xor
from ..evaluation.splitters import Holdout
from ..plots.plane import Plane, two_classes
from .engine.pointer import Pointer

MOST_POINTS = 10_000
SHAPES = {"blobs": blobs, "moons": moons, "circles": circles, "XOR": xor}
DATASETS = ["breast cancer", *SHAPES]
TOOLS = ["move", "add ▲", "add ●", "relabel", "remove"]


@dataclass(frozen=True, eq=False)
class Points:
    plane: Plane
    classes: list[Any]  # negative, then positive
    xy: Array
    codes: Array  # 1 for a positive, 0 for a negative
    held_out: Array

    @classmethod
    def of(cls, X: Table, y: Labels, positive: Any, test_share: float) -> Points:
        check_number("held_out", test_share, 0, 0.9)
        check_order(X, y)
        plane, xy = Plane.around(X)
        if len(xy) > MOST_POINTS:
            raise ValueError(f"An explorer takes {MOST_POINTS:,} samples at most: take a sample.")
        classes, codes = two_classes(y, positive, xy.shape)
        held_out = np.zeros(len(xy), dtype=bool)
        if test_share and len(xy) > 2:
            held_out[next(Holdout(test_share).split(xy, codes))[1]] = True
        return cls(plane, classes, xy.copy(), codes, held_out)

    def edited(self, event: Pointer, tool: str, grabbed: int | None) -> tuple[Points, int | None]:
        """The points after this event, and the one that the pointer now holds."""
        if event.kind == "move":
            if grabbed is None:
                return self, None
            xy = self.xy.copy()
            xy[grabbed] = event.xy
            return replace(self, xy=xy), grabbed
        if tool.startswith("add"):
            xy, codes = np.vstack([self.xy, event.xy]), np.append(self.codes, tool == "add ▲")
            more = replace(self, xy=xy, codes=codes, held_out=np.append(self.held_out, False))
            return more, len(self.xy)
        row = event.nearest(self.xy)
        if row is None or tool == "move":
            return self, row
        chosen = np.arange(len(self.xy)) == row
        if tool == "relabel":
            return replace(self, codes=self.codes ^ chosen), None
        keep = ~chosen
        return replace(
            self, xy=self.xy[keep], codes=self.codes[keep], held_out=self.held_out[keep]
        ), None


@cache
def built_in(name: str, test_share: float) -> Points:
    data = SHAPES[name]() if name in SHAPES else breast_cancer()
    X = data.X if name in SHAPES else data.X[["worst area", "worst smoothness"]]
    return Points.of(X, data.y, data.positive, test_share)
