"""The samples in a classifier's explorer, and what the pointer does to them."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_kind, check_number, check_order
from ..core.dataset import Dataset
from ..core.groups import groups_of
from ..datasets.bundled import breast_cancer
from ..datasets.shapes import blobs, circles, moons, xor
from ..evaluation.splitters import Holdout
from ..plots.plane import Plane, two_classes
from .engine.pointer import Pointer

MOST_POINTS = 10_000
JUDGED = 4_000  # held-out calls that it takes to measure an accuracy to within about 0.005
SHAPES = {"blobs": blobs, "moons": moons, "circles": circles, "XOR": xor}
DATASETS = ["breast cancer", *SHAPES]
WHY = "why?"
TOOLS = ["move", "add ▲", "add ●", "relabel", "remove", WHY]


@dataclass(frozen=True, eq=False)
class Points:
    plane: Plane
    classes: list[Any]  # negative, then positive
    xy: Array
    codes: Array  # 1 for a positive, 0 for a negative
    held_out: Array
    grouped: bool = False
    # Further held-out samples, which count and are not drawn.
    fresh_xy: Array = field(default_factory=lambda: np.empty((0, 2)))
    fresh_codes: Array = field(default_factory=lambda: np.empty(0, dtype=int))

    @classmethod
    def of(cls, X: Table, y: Labels, positive: Any, test_share: float) -> Points:
        check_number("held_out", test_share, 0, 0.9)
        check_order(X, y)
        plane, xy = Plane.around(X)
        if len(xy) > MOST_POINTS:
            raise ValueError(f"An explorer takes {MOST_POINTS:,} samples at most: take a sample.")
        classes, codes = two_classes(y, positive, xy.shape)
        held_out, groups = np.zeros(len(xy), dtype=bool), groups_of(X, y)
        if test_share and len(xy) > 2:
            held_out[next(Holdout(test_share).split(xy, codes, groups))[1]] = True
        return cls(plane.closer(xy, codes), classes, xy.copy(), codes, held_out, groups is not None)

    def with_fresh(self, fresh: Dataset) -> Points:
        check_kind("fresh", fresh, Dataset, "a Dataset, as in datasets.moons(4000, random_state=1)")
        plane, xy = Plane.around(fresh.X)
        classes, codes = two_classes(fresh.y, fresh.positive, xy.shape)
        if (plane.names, classes) != (self.plane.names, self.classes):
            raise ValueError(
                f"fresh has features {plane.names} and classes {classes}, and the samples have "
                f"{self.plane.names} and {self.classes}: they must match, the positive class last."
            )
        return replace(self, fresh_xy=xy, fresh_codes=codes)

    @cached_property
    def places(self) -> Array:
        """Every sample that gets a score: those drawn, then the fresh ones."""
        return np.vstack([self.xy, self.fresh_xy])

    @cached_property
    def truth(self) -> Array:
        return np.concatenate([self.codes, self.fresh_codes]) == 1

    @cached_property
    def tested(self) -> Array:
        """Which of `places` the model has not seen."""
        return np.concatenate([self.held_out, np.ones(len(self.fresh_xy), dtype=bool)])

    def edited(
        self, event: Pointer, tool: str, grabbed: int | None, plane: Plane
    ) -> tuple[Points, int | None]:
        """The points after a press or a move on `plane`, and the one that the pointer now holds."""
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
        row = event.nearest(plane.pinned(self.xy))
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
    points = Points.of(X, data.y, data.positive, test_share)
    if name in SHAPES and test_share:
        return points.with_fresh(SHAPES[name](JUDGED - int(points.held_out.sum()), random_state=1))
    return points
