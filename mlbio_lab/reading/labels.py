"""Classes, and the positive one among them."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import listing
from ..core.dataset import Dataset
from .grid import Grid
from .names import fold, one_spelling
from .numerals import MISSING, TRUTH
from .request import Request


def read_labels(
    grid: Grid, j: int, rows: Array, request: Request, notes: list[str]
) -> tuple[Array, pd.Series]:
    """Those of the rows that have a label, and their labels."""
    words, positive = grid.spelled(j).iloc[rows], request.positive
    for name in request.leave_out:
        out = (words == str(name)) if str(name) in set(words) else (words.map(fold) == fold(name))
        if not out.any():
            known = listing(sorted(set(words) - {""}), 12)
            raise ValueError(f"leave_out={name!r} is not among the classes: {known}.")
        notes.append(f"Left out {out.sum()} sample(s) of class {name!r}, as asked.")
        rows, words = rows[~out.to_numpy()], words[~out]
    gaps = words.isin(MISSING - {positive if isinstance(positive, str) else None}).to_numpy()
    advice = ""
    if written := sorted(set(words[gaps]) - {""}):
        advice = f" {listing(written)} counts as no label; if it is a class, rename it."
    if gaps.any():
        lines = listing(grid.lines[rows[gaps]])
        notes.append(f"Set aside {gaps.sum()} row(s) with no label: line {lines}.{advice}")
    rows, words = rows[~gaps], words[~gaps]
    numbers = grid.numbers[rows, j]
    if words.map(fold).isin(TRUTH).all():
        y = pd.Series(numbers.astype(bool), name=words.name)
    elif (np.abs(numbers) < 1e15).all() and (numbers == numbers.round()).all():
        y = pd.Series(numbers.astype(np.int64), name=words.name)  # so 1 and 1.0 are one class
    else:
        y = pd.Series(one_spelling(words, notes).tolist(), name=words.name)
    counts = y.value_counts().sort_index()
    if len(counts) < 2:
        held = f"one class, {listing(counts.index)}" if len(counts) else "no labels"
        raise ValueError(f"Column {y.name!r} holds {held}: two classes are needed.{advice}")
    if len(counts) > max(5, len(y) / 2):
        raise ValueError(
            f"Column {y.name!r} holds {len(counts)} different values in {len(y)} rows "
            f"({listing(counts.index, 3)}). label= must name classes, not measurements or names."
        )
    if len(rare := counts.index[counts == 1]):
        notes.append(f"Only one sample is labelled {listing(rare)}: is that a typing slip?")
    return rows, y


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
