"""The design of the study: which samples share an individual, and which a batch."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import listing
from . import roles
from .grid import Grid
from .individuals import Sign, sign_of, stems_of
from .names import find, one_spelling, words_of
from .request import Request

_STEP = (
    "seq|sequencing|processing|library|extraction|assay|array|q?pcr|(?:[lg]c ?)?ms"
    "|sample|instrument|study|trial|collection|clinical|recruit(?:ment|ing)|enroll?ment"
)
_PLACE = (
    r"run|(?!growth|nail|end|neural)(?:\w+ )?plate(?: ?\d+)?|flow ?cell|lane|chip|sentrix"
    r"|site|cent[er]+|hospital|laboratory|institution|cohort"
)
_BATCH = re.compile(
    rf"(?:.* )?batch(?:es|\d*|{roles.SUFFIX})(?: .*)?|lab|(?:run|sequencing) date"
    rf"|(?:(?:{_STEP}) )?(?:{_PLACE})(?:{roles.SUFFIX}| barcode)"
)


@dataclass
class Design:
    groups: pd.Series | None
    batches: pd.Series | None
    aside: dict[int, str]  # the columns that are therefore no features, and why


def read_design(
    grid: Grid,
    rows: Array,
    y: pd.Series,
    role: dict[int, str],
    request: Request,
    names: list[str],
    notes: list[str],
) -> Design:
    """`role` covers every column but the label, and `names` are the samples'."""
    design = Design(None, None, {})
    given = {
        setting: find(setting, name, grid.names)
        for setting, name in (("group", request.group), ("batch", request.batch))
        if name
    }
    free = [j for j in role if j not in given.values() and role[j] != roles.EMPTY]
    classes = pd.factorize(y)[0]
    suspects = [j for j in free if _is_batch(grid, j, rows, classes)]
    if "batch" in given:
        design.batches = _as_given(grid, given["batch"], rows, "batch", notes)
        design.aside = {j: "a batch" for j in suspects if "site" not in words_of(grid.names[j])}
        design.aside[given["batch"]] = "the batches"
    elif request.batch is None:
        design.batches = _find_batches(grid, suspects, rows, notes)
        design.aside = dict.fromkeys(suspects, "a batch, unless batch=False")
    if request.group is False:
        return design
    free = [j for j in free if j not in suspects and role[j] != "dates"]
    signs = _signs(grid, free, role, rows, classes)
    design.aside |= {j: roles.IDENTIFIER for j in signs if signs[j] >= Sign.CODED}
    if "group" in given:
        design.groups = _as_given(grid, given["group"], rows, "group", notes)
        design.aside[given["group"]] = "the groups"
    elif signs:
        j = _choose_groups(grid, signs, rows)
        alone = pd.Series([f"{grid.place} {line}" for line in grid.lines[rows]])
        design.groups = _column(grid, j, rows, notes).fillna(alone).astype(str)
        design.aside[j] = "the groups"
        notes.append(
            f"Took {grid.names[j]!r} as {design.groups.nunique()} individuals, whose samples stay "
            "in one fold. If that is wrong, give group=False, or name the right column in group=."
        )
    else:
        columns = (grid.text(j, rows) for j in free if role[j] == roles.IDENTIFIER)
        namings = [names, *(c for c in columns if len({*c} - {""}) == len(c))]
        design.groups = _groups_in_names(namings, classes, notes)
    return design


def names_batch(name: str) -> bool:
    return bool(_BATCH.fullmatch(words_of(name)))


def _is_batch(grid: Grid, j: int, rows: Array, classes: Array) -> bool:
    if not names_batch(grid.names[j]):
        return False
    name, codes = words_of(grid.names[j]), pd.factorize(np.array(grid.text(j, rows)))[0]
    if "cohort" in name and roles.gives_away(codes, classes):  # the cases' and the controls'
        return False
    return _holds_codes(grid, j, rows) or (name == "batch" and codes.max() < len(rows) / 4)


def _holds_codes(grid: Grid, j: int, rows: Array) -> bool:
    x = grid.numbers[rows, j]
    return bool(grid.strays(j)[rows].any() or not (x > np.floor(x)).any())


def _column(grid: Grid, j: int, rows: Array, notes: list[str]) -> pd.Series:
    words = one_spelling(grid.text(j, rows), grid.names[j], notes)
    return pd.Series([w or None for w in words], name=grid.names[j], dtype=object)


def _as_given(grid: Grid, j: int, rows: Array, setting: str, notes: list[str]) -> pd.Series:
    column = _column(grid, j, rows, notes)
    if len(gaps := rows[column.isna().to_numpy()]):
        raise ValueError(f"{grid.where(gaps[0], j)} names no {setting}. Give every sample one.")
    return column.astype(str)


def _find_batches(
    grid: Grid, suspects: list[int], rows: Array, notes: list[str]
) -> pd.Series | None:
    """Samples share a batch if they agree in every such column. A run for each sample is a name."""
    columns = [_column(grid, j, rows, notes).fillna("unknown") for j in suspects]
    columns = [c for c in columns if 1 < c.nunique() <= len(c) / 2]
    if not columns:
        return None
    names = [str(column.name) for column in columns]
    batches = pd.Series(map(", ".join, zip(*columns)), name=", ".join(names))
    if batches.nunique() > len(batches) / 2:
        raise ValueError(
            f"Columns {listing(names)} all look like batches, and together leave most samples "
            f"alone in theirs. Name the one that matters, as in batch={names[0]!r}."
        )
    notes.append(
        f"Took {listing(names)} as {batches.nunique()} batches. If that is biology, such as the "
        "site of a tumour, give batch=False, or name the right column in batch=."
    )
    return batches


def _signs(
    grid: Grid, free: list[int], role: dict[int, str], rows: Array, classes: Array
) -> dict[int, Sign]:
    """The columns that look at all like individuals."""
    # Among thousands of genes or genotypes, what describes the samples stands at either end.
    if len(free) > 200:
        many = [
            j
            for j in free[10:-10]
            if role[j] == roles.IDENTIFIER or len(set(grid.words.get(j, ()))) > 5
        ]
        # One of hundreds that are named alike, as gene 1 and gene 2 are, is a feature like them.
        stem = {j: grid.names[j].rstrip("0123456789") for j in free}
        alike = Counter(stem.values())
        free = [j for j in [*free[:10], *many[:100], *free[-10:]] if alike[stem[j]] < 100]
    signs = {}
    for j in free:
        if _holds_codes(grid, j, rows):
            numbers = None if grid.strays(j)[rows].any() else grid.numbers[rows, j]
            signs[j] = sign_of(_column(grid, j, rows, []), numbers, classes)
    return {j: sign for j, sign in signs.items() if sign}


def _choose_groups(grid: Grid, signs: dict[int, Sign], rows: Array) -> int:
    """The surest column; or, among sure ones, that which holds the others, as a litter its mice."""
    best, columns = max(signs.values()), {j: _column(grid, j, rows, []) for j in signs}
    found = [j for j in signs if signs[j] >= min(best, Sign.CODED)]
    if best == Sign.NUMBERED:
        found = [min(found, key=lambda j: np.ptp(np.nan_to_num(grid.numbers[rows, j])))]
    widest = [j for j in found if all(_within(columns[k], columns[j]) for k in found)]
    chosen = widest or [j for j in found if signs[j] == best]
    j, name = chosen[0], grid.names[chosen[0]]
    if best == Sign.DOUBTFUL:
        raise ValueError(
            f"Column {name!r} could name individuals with several samples each, or describe the "
            f"samples: it repeats {listing(columns[j].dropna().unique(), 4)}. Give group={name!r} "
            "if it names individuals, and group=False if every sample is of a different one."
        )
    if len(chosen) > 1 and not widest:
        raise ValueError(
            f"Columns {listing(grid.names[k] for k in chosen)} each look like individuals, and "
            f"divide the samples differently. Name the right one, as in group={name!r}."
        )
    return j


def _within(inner: pd.Series, outer: pd.Series) -> bool:
    return bool(outer.groupby(inner).nunique().max() <= 1)


def groups_of_copies(X: pd.DataFrame, notes: list[str]) -> pd.Series | None:
    """Rows that agree in ten different numbers are one sample, entered more than once."""
    numbers = X.iloc[:, :1000].select_dtypes("number").to_numpy()
    keys = [row.tobytes() if len(np.unique(row)) >= 10 else i for i, row in enumerate(numbers)]
    groups = pd.Series(pd.Series(keys).factorize()[0], name="copies")
    if groups.is_unique:
        return None
    notes.append(
        f"{groups.duplicated().sum()} sample(s) have the very values of another. Copies stay in "
        "one fold, unless group=False."
    )
    return groups


def _groups_in_names(
    namings: list[list[str]], classes: Array, notes: list[str]
) -> pd.Series | None:
    for names in filter(None, namings):
        if stems := stems_of(names, classes):
            groups = pd.Series(stems, name="individual")
            example = np.array(names)[groups == groups.mode()[0]]
            notes.append(
                f"Took names such as {listing(example[:2])} as samples of one individual, which "
                f"stay in one fold: {groups.nunique()} in all. If that is wrong, give group=False."
            )
            return groups
    return None
