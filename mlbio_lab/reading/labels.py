"""Classes, and the positive one among them."""

import re
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import listing
from ..core.dataset import Dataset
from .grid import Grid
from .names import find, fold, is_respelling, one_spelling, positions
from .numerals import MISSING, TRUTH
from .request import Request

_CONTROLS = re.compile(r"(?:pooled )?qc(?: ?pool| sample)?|blank")


def label_column(grid: Grid, label: str, advice: str = "") -> int:
    """If the name is wrong, the message begins with the columns that could hold classes."""
    if found := positions(label, grid.names):
        return found[0] if len(found) == 1 else find("label", label, grid.names)
    width, rows = len(grid.names), np.arange(len(grid.lines))[:2000]
    looked_at = {*range(width)[:100], *range(width)[-100:], *list(grid.words)[:100]}
    levels = {j: len({*grid.text(j, rows)} - {""}) for j in sorted(looked_at)}
    likely = [j for j in levels if 2 <= levels[j] <= min(10, max(2, len(rows) / 2))]
    likely.sort(key=lambda j: (not grid.strays(j).any(), levels[j], -j))
    order = dict.fromkeys([*likely, *range(width)])
    return find("label", label, [grid.names[j] for j in order], advice)


def read_labels(
    grid: Grid, j: int, rows: Array, request: Request, notes: list[str]
) -> tuple[Array, pd.Series]:
    """Those of the rows that have a label and are not left out, and their labels."""
    # With missing=0, a measurement of 0 is a gap, but class 0 is a class.
    grid.blank([code for code in request.missing or () if str(code) not in ("0", "0.0")], [j])
    name, words = grid.names[j], pd.Series(grid.spelled(j)[rows])
    out = _left_out(words, request, notes)
    rows, words = rows[~out], words[~out]
    # A header that is merged over two rows repeats its name in the second.
    gaps = words.isin(MISSING - {str(request.positive)}).to_numpy() | (
        (rows == 0) & (words == name) & ((words == name).sum() == 1)
    )
    advice = ""
    if written := sorted(set(words[gaps]) - {"", name}):
        advice = f" {listing(written)} counts as no label; if it is a class, rename it."
    if gaps.any():
        lines = listing(grid.lines[rows[gaps]])
        notes.append(f"Set aside {gaps.sum()} row(s) with no label: {grid.place} {lines}.{advice}")
    rows, words = rows[~gaps], words[~gaps]
    numbers = grid.numbers[rows, j]
    if words.map(fold).isin(TRUTH).all():
        y = pd.Series(numbers.astype(bool), name=name)
    elif (np.abs(numbers) < 1e15).all() and (numbers == numbers.round()).all():
        y = pd.Series(numbers.astype(np.int64), name=name)  # so 1 and 1.0 are one class
    else:
        y = pd.Series(one_spelling(words.tolist(), name, notes), name=name)
    counts = y.value_counts().sort_index()
    if len(counts) < 2:
        held = f"one class, {listing(counts.index)}" if len(counts) else "no labels"
        raise ValueError(f"Column {y.name!r} holds {held}: two classes are needed.{advice}")
    if len(counts) > max(5, len(y) / 2):
        raise ValueError(
            f"Column {y.name!r} holds {len(counts)} different values in {len(y)} rows "
            f"({listing(counts.index, 3)}). label= must name classes, not measurements or names."
        )
    for a, b in combinations(counts.index[:100], 2):
        if isinstance(a, str) and is_respelling(a, b):
            raise ValueError(
                f"Column {name!r} holds {a!r} ({counts[a]} samples) and {b!r} ({counts[b]}), which "
                "look like two spellings of one class. Correct one or, if they differ, rename it."
            )
    if len(rare := counts.index[counts == 1]):
        notes.append(f"Only one sample is labelled {listing(rare)}: is that a typing slip?")
    return rows, y


def _left_out(words: pd.Series, request: Request, notes: list[str]) -> Array:
    """The classes in leave_out=, and quality controls, which are neither cases nor controls."""
    folded, out = words.map(fold), np.zeros(len(words), dtype=bool)
    genotypes = len(set(one_spelling(words.tolist(), "", []))) > folded.nunique()
    for name in request.leave_out:
        these = (words == str(name) if genotypes else folded == fold(name)).to_numpy()
        if not these.any():
            known = listing(sorted(set(words) - {""}), 12)
            raise ValueError(f"leave_out={name!r} is not among the classes: {known}.")
        notes.append(f"Left out {these.sum()} sample(s) of class {name!r}, as asked.")
        out |= these
    controls = folded.str.fullmatch(_CONTROLS) & (folded != fold(request.positive)) & ~out
    if controls.any() and len(set(words[~controls & ~out]) - MISSING) >= 2:
        notes.append(
            f"Left out {controls.sum()} quality control(s): {listing(words[controls].unique())}. "
            "If that is a class, rename it."
        )
        out |= controls.to_numpy()
    return out


def with_positive(data: Dataset, positive: Any) -> Dataset:
    """Name the positive class, however it is typed. Only 1, True and + go without saying."""
    classes = data.y.unique().tolist()
    if positive is None:
        implied = set(classes) in ({0, 1}, {-1, 1}) or set(map(fold, classes)) == {"+", "-"}
        return (
            replace(data, positive=next(c for c in classes if c in (1, "+"))) if implied else data
        )
    if np.ndim(positive):
        raise ValueError(f"positive= names one class, out of {listing(classes)}.")
    same = [c for c in classes if c == positive] or [
        c for c in classes if fold(positive) in (fold(c), f"+{c}")
    ]
    if len(same) == 1 and len(classes) > 2:
        rest = listing(sorted(c for c in classes if c != same[0]))
        data = replace(data, notes=(*data.notes, f"Joined {rest} into one negative class."))
    return data.against_rest(same[0] if len(same) == 1 else positive)
