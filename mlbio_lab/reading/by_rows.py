"""A table with a row for each sample, and the label in one of its columns."""

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import listing
from ..core.dataset import Dataset
from . import roles
from .design import Design, read_design
from .grid import Grid, read_grid
from .labels import read_labels
from .layout import Layout
from .names import find, numbered, one_spelling, positions
from .request import Request

TURNED = (
    " If genes are in rows and samples in columns, put the labels in a sample sheet and give it "
    "as samples=. A GEO series matrix can be its own sample sheet."
)


def read_by_rows(layout: Layout, request: Request, notes: list[str]) -> Dataset:
    label = request.label
    at = find("label", label, layout.names, TURNED)
    above = layout.above[-1].cells() if layout.above else []
    if at == 0 and len(set(layout.names)) < layout.width <= sum(map(bool, above)) + 1:
        raise ValueError(f"{label!r} is a row (line {layout.header.line}), not a column.{TURNED}")
    asked = {
        j: "as asked"
        for name in request.drop
        for j in positions(name, layout.names) or [find("drop", name, layout.names)]
    }
    named = [j for name in request.columns()[1:] for j in positions(name, layout.names)]
    if at in [*asked, *named]:
        raise ValueError(f"{label!r} is the label, so it cannot be in group=, batch= or drop=.")
    grid = read_grid(layout, [at, *asked, *named], notes)
    rows, y = read_labels(grid, at, np.arange(len(grid.lines)), request, notes)

    role = {j: roles.role_of(grid, j, rows) for j in range(layout.width) if j != at}
    index = sample_names(grid, rows, role)
    design = read_design(grid, rows, y, role, request, [], notes)
    role |= asked | design.aside
    categories = {
        j: one_spelling(grid.text(j).iloc[rows], notes) for j in role if role[j] == roles.CATEGORIES
    }
    sieve = roles.has_few_values(grid.numbers, rows[(y == y.iloc[0]).to_numpy()])
    for j in role:
        if j in categories or (role[j] == roles.NUMBERS and sieve[j]):
            column = categories[j] if j in categories else pd.Series(grid.numbers[rows, j])
            role[j] = "repeats the label" if roles.gives_away(column, y) else role[j]

    names = numbered(grid.names, notes)
    kept = [j for j in role if role[j] in (roles.NUMBERS, roles.CATEGORIES)]
    _explain(grid, rows, names, role, notes)
    if not kept:
        raise ValueError(" ".join(["No column is left to be a feature.", *notes]))
    X = features(grid, rows, {j: names[j] for j in kept}, categories)
    aside = [j for j in role if role[j] not in (roles.NUMBERS, roles.CATEGORIES, roles.EMPTY)]
    about = described(grid, rows, {j: names[j] for j in aside if names[j]})
    return assembled(X.set_axis(index), y, design, about)


def assembled(X: pd.DataFrame, y: pd.Series, design: Design, about: pd.DataFrame) -> Dataset:
    groups, batches = (
        c if c is None else c.set_axis(X.index) for c in (design.groups, design.batches)
    )
    return Dataset(X, y.set_axis(X.index), None, groups, about.set_axis(X.index), "", (), batches)


def features(
    grid: Grid, rows: Array, names: dict[int, str], categories: dict[int, pd.Series]
) -> pd.DataFrame:
    """These columns, in this order: floats, apart from the categories."""
    numeric = np.array([j for j in names if j not in categories], dtype=int)
    X = pd.DataFrame(
        grid.measurements(rows, numeric), columns=[names[j] for j in numeric], copy=False
    )
    words = {names[j]: pd.Categorical(categories[j].tolist()) for j in names if j in categories}
    return pd.concat([X, pd.DataFrame(words)], axis=1)[list(names.values())] if words else X


def described(grid: Grid, rows: Array, names: dict[int, str]) -> pd.DataFrame:
    """Columns for `Dataset.samples`: text, or numbers where that loses no leading zero."""
    table = {}
    for j, name in names.items():
        text = grid.text(j).iloc[rows]
        as_text = grid.strays(j)[rows].any() or text.str.fullmatch(r"0\d+|\d{16,}", na=False).any()
        numbers = pd.to_numeric(grid.numbers[rows, j], downcast="integer")
        table[name] = text.tolist() if as_text else numbers.tolist()
    return pd.DataFrame(table, index=range(len(rows)))


def sample_names(grid: Grid, rows: Array, role: dict[int, str]) -> pd.Index:
    """The first identifier that differs for every sample, or else 0, 1, 2..."""
    columns = (grid.text(j).iloc[rows] for j in role if role[j] == roles.IDENTIFIER)
    unique = next((c for c in columns if c.is_unique and c.notna().all()), None)
    return pd.RangeIndex(len(rows)) if unique is None else pd.Index(unique.tolist())


def _explain(
    grid: Grid, rows: Array, names: list[str], role: dict[int, str], notes: list[str]
) -> None:
    by_role: dict[str, list[int]] = {}
    for j, why in role.items():
        if names[j] or why != roles.EMPTY:
            by_role.setdefault(why, []).append(j)
    numeric = by_role.pop(roles.NUMBERS, [])
    for why, columns in by_role.items():
        start = "Read as categories" if why == roles.CATEGORIES else f"Set aside ({why})"
        notes.append(f"{start}: {listing(names[j] or f'column {j + 1}' for j in columns)}.")
    if doubtful := roles.doubtful(grid, numeric, rows):
        notes.append(
            "Kept as features, though their whole numbers could be names or dates: "
            f"{listing(names[j] for j in doubtful)}. If they are, use drop=."
        )
