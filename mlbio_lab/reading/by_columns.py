"""A matrix with genes in rows, joined by name to a sample sheet that holds the label."""

import re

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import listing
from ..core.dataset import Dataset
from . import roles
from .by_rows import assembled, described
from .design import read_design
from .grid import Grid
from .join import join
from .labels import read_labels
from .names import find, numbered, positions
from .request import Request

# What HTSeq, STAR and spreadsheets add to a table of counts.
_TALLY = re.compile(r"__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|(?i:(grand )?totals?)")


def read_by_columns(
    matrix: Grid,
    sheet: Grid,
    label: int,
    request: Request,
    notes: list[str],
) -> Dataset:
    pairs = join(sheet, matrix.names, label, notes)
    others = [j for j in range(len(matrix.names)) if j not in pairs]
    naming, genes = gene_names(matrix, others, notes)
    if unused := [matrix.names[j] for j in others if j != naming and matrix.names[j]]:
        notes.append(f"Set aside (annotation, or not in the sample sheet): {listing(unused)}.")
    known = [*genes, *matrix.names, *sheet.names]
    dropped = {
        known[k] for d in request.drop for k in positions(d, known) or [find("drop", d, known)]
    }
    if dropped:
        notes.append(f"Set aside (as asked): {listing(sorted(dropped))}.")
    column_of = {i: j for j, i in pairs.items() if matrix.names[j] not in dropped}
    rows, y = read_labels(sheet, label, np.array(list(column_of), dtype=int), request, notes)
    columns = np.array([column_of[i] for i in rows])

    kept = np.array([bool(g) and g not in dropped and not _TALLY.fullmatch(g) for g in genes])
    if tallies := list(filter(_TALLY.fullmatch, genes)):
        notes.append(f"Set aside (totals, not genes): {listing(tallies)}.")
    names = np.array(numbered(genes, notes), dtype=object)
    filled = ~np.isnan(matrix.numbers)[:, columns].all(axis=1)
    for j in matrix.words.keys() & set(columns.tolist()):
        filled |= matrix.strays(j)
    if (kept & ~filled).any():
        notes.append(f"Set aside ({roles.EMPTY}): {listing(names[kept & ~filled])}.")
    if not (kept & filled).any():
        raise ValueError(" ".join(["No gene is left to be a feature.", *notes]))
    X = turned(matrix, np.flatnonzero(kept & filled), columns, names[kept & filled].tolist())
    if len(blank := X.index[np.isnan(X.to_numpy()).all(axis=1)]):
        raise ValueError(f"Sample {listing(blank)} has no values. Leave it out with drop=.")

    facts = {j: name for j, name in enumerate(numbered(sheet.names, [])) if name and j != label}
    role = {j: roles.role_of(sheet, j, rows) for j in facts}
    design = read_design(sheet, rows, y, role, request, X.index.tolist(), notes)
    return assembled(X, y, design, described(sheet, rows, facts))


def gene_names(matrix: Grid, columns: list[int], notes: list[str]) -> tuple[int, list[str]]:
    """The first of these columns that is neither empty nor row numbers, and the names in it."""
    rows = np.arange(len(matrix.lines))
    role = {j: roles.role_of(matrix, j, rows) for j in columns[:10]}
    filled = [j for j in role if role[j] != roles.EMPTY]
    if not filled:
        raise ValueError("The genes have no names. Add them as the table's first column.")
    counted = role[filled[0]] == roles.ROW_NUMBERS and filled[1:] and matrix.strays(filled[1]).any()
    naming = filled[1] if counted else filled[0]
    genes = matrix.spelled(naming).tolist()
    if nameless := [line for line, gene in zip(matrix.lines, genes) if not gene]:
        notes.append(f"Set aside {len(nameless)} row(s) with no name: line {listing(nameless)}.")
    return naming, genes


def turned(matrix: Grid, rows: Array, columns: Array, genes: list[str]) -> pd.DataFrame:
    """These cells with samples in rows."""
    samples = [matrix.names[j] for j in columns]
    return pd.DataFrame(matrix.measurements(rows, columns).T, samples, genes, copy=False)
