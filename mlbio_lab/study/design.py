"""The design of a study: which samples belong together, and which may fairly be compared."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
lazy from scipy.stats import rankdata  # slow to import

from ..core.arrays import Array
from ..core.checks import check_order, encode_labels, listing

MOST_COPIES = 5  # of one sample, in evening out a batch


@dataclass(frozen=True, eq=False)
class Design:
    classes: Array
    codes: Array  # each sample's position among the classes
    positive: Any  # or None, to judge each class against the rest
    unit: Array  # each sample's group, as a code; without groups, its row
    batch: Array  # as a code; without batches, 0

    @classmethod
    def of(cls, data: Any, y: Array, positive: Any) -> Design:
        """From a Dataset's groups and batches."""
        found = {"groups": np.arange(len(y)), "batches": np.zeros(len(y), dtype=int)}
        for name in found:
            if (given := getattr(data, name, None)) is not None:
                check_order(data.X, given)
                found[name] = encode_labels(given, name, len(y))[1]
        return cls(*encode_labels(y), positive, found["groups"], found["batches"])

    def only(self, rows: Array) -> Design:
        return replace(self, codes=self.codes[rows], unit=self.unit[rows], batch=self.batch[rows])

    def judging(self, c: int) -> Design:
        return replace(self, positive=self.classes[c])

    @cached_property
    def y(self) -> Array:
        return self.classes[self.codes]

    @property
    def rows(self) -> Array:
        return np.arange(len(self.codes))

    @cached_property
    def judged(self) -> list[int]:
        classes = self.classes.tolist()
        return [c for c, name in enumerate(classes) if self.positive in (None, name)]

    @cached_property
    def grouped(self) -> bool:
        return len(np.unique(self.unit)) < len(self.unit)

    @cached_property
    def paired(self) -> bool:
        """Whether any group holds several classes, as with a patient's tumour and normal tissue."""
        return np.unique([self.unit, self.codes], axis=1).shape[1] > len(np.unique(self.unit))

    @cached_property
    def batched(self) -> bool:
        return len(np.unique(self.batch)) > 1

    @cached_property
    def comparable(self) -> Array:
        """True for a sample whose batch also holds another class. The others tell us nothing."""
        classes_in = np.bincount(np.unique([self.batch, self.codes], axis=1)[0])
        return classes_in[self.batch] > 1

    @cached_property
    def units_by_class(self) -> Array:
        """How many independent, comparable samples or groups each class has."""
        members = [self.comparable & (self.codes == c) for c in range(len(self.classes))]
        return np.array([len(np.unique(self.unit[rows])) for rows in members])

    def check_answerable(self, batch_name: Any) -> None:
        if len(alone := self.classes[self.units_by_class == 0]):
            raise ValueError(
                f"These data cannot answer the question: in {batch_name or 'batches'!r}, class "
                f"{listing(alone)} never shares a batch with another, so no analysis can tell "
                "biology from batch. Process the classes together. If that column is not a batch, "
                "read the table with batch=False."
            )

    def comparisons(self, rows: Array, c: int) -> list[tuple[Array, float]]:
        """Each batch that holds both class c and another, as positions in `rows`.

        Its weight is its share of all such pairs of samples.
        """
        batch, is_c = self.batch[rows], self.codes[rows] == c
        pairs = np.bincount(batch, is_c) * np.bincount(batch, ~is_c)
        return [(np.flatnonzero(batch == b), pairs[b] / pairs.sum()) for b in np.flatnonzero(pairs)]

    def placings(self, rows: Array, scores: Array, c: int) -> Iterator[tuple[Array, Array, Array]]:
        """For each side of each batch: its rows, their weight, and the share of pairs each wins."""
        for where, weight in self.comparisons(rows, c):
            is_c, ranks = self.codes[rows[where]] == c, rankdata(scores[where])
            for side, facing in ((is_c, 1), (~is_c, -1)):
                # A rank among all, less the rank on one's own side, counts the opponents below.
                below = (ranks[side] - rankdata(ranks[side])) / np.sum(~side)
                yield rows[where][side], weight / side.sum(), below if facing == 1 else 1 - below

    def auc(self, rows: Array, scores: Array) -> float:
        """The chance that a positive outranks a negative of its own batch. A column a class."""
        total = 0.0
        for c in self.judged:
            for where, weight in self.comparisons(rows, c):
                is_c = self.codes[rows[where]] == c
                positives, negatives = scores[where, c][is_c], np.sort(scores[where, c][~is_c])
                beaten = sum(np.searchsorted(negatives, positives, s) for s in ("left", "right"))
                total += weight * np.mean(beaten) / (2 * len(negatives))
        return total / len(self.judged)

    def balanced(self, rows: Array, random_state: int | None) -> Array:
        """These rows, some repeated and some left out, so that each batch has one mix of classes.

        The batch then says nothing about the class, and a model gains nothing by learning it.
        """
        if not self.batched:
            return rows
        rng, kept = np.random.default_rng(random_state), [rows[:0]]
        mix = np.bincount(self.codes[rows]) / len(rows)
        for b in np.unique(self.batch[rows]):
            inside = rows[self.batch[rows] == b]
            present, counts = np.unique(self.codes[inside], return_counts=True)
            sizes = counts / mix[present]  # the size of batch that each class could fill
            size = min(sizes.max(), MOST_COPIES * sizes.min())
            for c in present if len(present) > 1 else []:
                members = rng.permutation(inside[self.codes[inside] == c])
                kept.append(np.resize(members, round(size * mix[c])))
        evened = np.sort(np.concatenate(kept))
        return evened if len(np.unique(self.codes[evened])) == len(self.classes) else rows
