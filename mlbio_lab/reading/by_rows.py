"""A table with a row for each sample, and the label in one of its columns."""

import re
from functools import lru_cache

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import listing
from ..core.dataset import Dataset
from . import roles
from .codes import check_codes
from .design import Design, groups_of_copies, names_batch, read_design
from .grid import Grid
from .labels import label_column, read_labels
from .long_format import check_not_long
from .names import find, numbered, one_spelling, positions
from .request import Request

_TURNED = (
    " If genes are in rows and samples in columns, give a sample sheet as samples=. A GEO series "
    "matrix or a GCT 1.3 file can be its own."
)


def read_by_rows(grid: Grid, request: Request, notes: list[str]) -> Dataset:
    at = label_column(grid, request.label, _TURNED)
    asked = {
        j: "as asked"
        for name in request.drop
        for j in positions(name, grid.names) or [find("drop", name, grid.names)]
    }
    named = [j for name in request.columns() for j in positions(name, grid.names)]
    if at in [*asked, *named[1:]]:
        raise ValueError(
            f"{request.label!r} is the label, so it cannot be in group=, batch= or drop=."
        )
    rows, y = read_labels(grid, at, np.arange(len(grid.lines)), request, notes)
    others = [j for j in range(len(grid.names)) if j != at]
    if request.missing:  # patient 999 and batch 0 are no gaps
        naming = [
            j for j in others if roles.names_things(grid.names[j]) or names_batch(grid.names[j])
        ]
        grid.blank(request.missing, {*others} - {*named, *naming})

    role = roles.roles_of(grid, others, rows)
    check_not_long(grid, rows, at, role | asked)
    index = sample_names(grid, rows, role)
    design = read_design(grid, rows, y, role, request, [], notes)
    role |= asked | design.aside
    categories = {
        j: as_categories(one_spelling(grid.text(j, rows), grid.names[j], notes))
        for j in role
        if role[j] == roles.CATEGORIES
    }
    classes = pd.factorize(y)[0]
    sieve = np.flatnonzero(roles.has_few_values(grid.numbers, rows, classes)).tolist()
    for j in [*categories, *(j for j in sieve if role.get(j) == roles.NUMBERS)]:
        codes = categories[j].codes if j in categories else pd.factorize(grid.numbers[rows, j])[0]
        if roles.gives_away(codes, classes):
            role[j] = "repeats the label"

    names = numbered(grid.names, notes)
    kept = [j for j in role if role[j] in (roles.NUMBERS, roles.CATEGORIES)]
    _explain(grid, rows, names, role, notes)
    if not kept:
        raise ValueError(" ".join(["No column is left to be a feature.", *notes]))
    aside = [j for j in role if role[j] not in (roles.NUMBERS, roles.CATEGORIES, roles.EMPTY)]
    about = described(grid, rows, {j: names[j] for j in aside if names[j]})
    X = features(grid, rows, {j: names[j] for j in kept}, categories, request.missing is None)
    return assembled(X.set_axis(index), y, design, about, request, notes)


def assembled(
    X: pd.DataFrame,
    y: pd.Series,
    design: Design,
    about: pd.DataFrame,
    request: Request,
    notes: list[str],
) -> Dataset:
    if design.groups is None and request.group is None:
        design.groups = groups_of_copies(X, notes)
    groups, batches = (
        None if column is None else column.set_axis(X.index)
        for column in (design.groups, design.batches)
    )
    return Dataset(
        X, y.set_axis(X.index), None, groups, about.set_axis(X.index), "", batches=batches
    )


def as_categories(words: list[str]) -> pd.Categorical:
    levels = tuple(sorted({*words} - {""}))
    code = {word: k for k, word in enumerate(levels)} | {"": -1}
    codes = np.fromiter(map(code.get, words), int, len(words))
    return pd.Categorical.from_codes(codes, dtype=_category_type(levels), validate=False)


@lru_cache
def _category_type(levels: tuple[str, ...]) -> pd.CategoricalDtype:
    """Making one is slow, and thousands of genotypes share a few."""
    return pd.CategoricalDtype(pd.Index(levels, dtype=str))


def features(
    grid: Grid,
    rows: Array,
    names: dict[int, str],
    categories: dict[int, pd.Categorical],
    look_for_codes: bool = False,
) -> pd.DataFrame:
    """These columns, in this order: floats, apart from the categories. The grid is used up."""
    numeric = [j for j in names if j not in categories]
    values, headings = grid.take(rows, np.array(numeric, dtype=int)), [names[j] for j in numeric]
    if look_for_codes:
        check_codes(values, headings)
    X = pd.DataFrame(values, columns=headings, copy=False)
    words = pd.DataFrame({names[j]: categories[j] for j in names if j in categories}, copy=False)
    return pd.concat([X, words], axis=1).filter(list(names.values()))


def described(grid: Grid, rows: Array, names: dict[int, str]) -> pd.DataFrame:
    """Columns for `Dataset.samples`: text, or numbers where that loses no leading zero."""
    table, is_code = {}, re.compile(r"0\d+|\d{16,}").fullmatch
    for j, name in names.items():
        text = grid.text(j, rows)
        if grid.strays(j)[rows].any() or any(map(is_code, text)):
            table[name] = [word or None for word in text]
        else:
            table[name] = pd.to_numeric(grid.numbers[rows, j], downcast="integer").tolist()
    return pd.DataFrame(table, index=range(len(rows)))


def sample_names(grid: Grid, rows: Array, role: dict[int, str]) -> pd.Index:
    """The first identifier that differs for every sample, or else 0, 1, 2..."""
    columns = (grid.text(j, rows) for j in role if role[j] == roles.IDENTIFIER)
    unique = next((names for names in columns if len({*names} - {""}) == len(rows)), None)
    return pd.RangeIndex(len(rows)) if unique is None else pd.Index(unique)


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
