"""A matrix with genes in rows, joined by name to a sample sheet that holds the label."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import listing
from ..core.dataset import Dataset
from . import roles
from .by_rows import assembled, described
from .codes import check_codes
from .design import names_batch, read_design
from .grid import Grid
from .join import join
from .labels import read_labels
from .names import find, fold, numbered, positions, words_of
from .request import Request

# What HTSeq, STAR and spreadsheets add to a table of counts, and MaxQuant to one of proteins.
_TALLY = re.compile(r"__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|(?i:(grand )?totals?)")
_FLAGS = ("reverse", "potential contaminant", "contaminant", "only identified by site")


def read_by_columns(
    matrix: Grid, sheet: Grid, label: int, request: Request, notes: list[str]
) -> Dataset:
    pairs = join(sheet, matrix, label, notes)
    matrix.blank(request.missing or (), pairs)
    others = [j for j in range(len(matrix.names)) if j not in pairs]
    naming, genes = gene_names(matrix, others, notes)
    if unused := [matrix.names[j] for j in others if j != naming and matrix.names[j]]:
        notes.append(f"Set aside (annotation, or not in the sample sheet): {listing(unused)}.")
    names = np.array(_identities(matrix, genes, others, notes), dtype=object)
    known = [*genes, *names, *matrix.names, *sheet.names] if request.drop else []
    dropped = {
        known[k] for d in request.drop for k in positions(d, known) or [find("drop", d, known)]
    }
    if dropped:
        notes.append(f"Set aside (as asked): {listing(sorted(dropped))}.")
    column_of = {i: j for j, i in pairs.items() if matrix.names[j] not in dropped}
    rows, y = read_labels(sheet, label, np.array(list(column_of), dtype=int), request, notes)
    columns = np.array([column_of[i] for i in rows])

    kept = np.array(
        [bool(g) and g not in dropped and n not in dropped for g, n in zip(genes, names)]
    )
    for why, these in _not_genes(matrix, genes, others, columns).items():
        if (kept & these).any():
            notes.append(f"Set aside ({why}): {listing(names[kept & these])}.")
            kept &= ~these
    if not kept.any():
        raise ValueError(" ".join(["No gene is left to be a feature.", *notes]))
    X = turned(matrix, np.flatnonzero(kept), columns, names[kept].tolist())
    if len(blank := X.index[np.isnan(np.fmax.reduce(X.to_numpy(), axis=1))]):
        raise ValueError(f"Sample {listing(blank)} has no values. Leave it out with drop=.")
    if request.missing is None:
        check_codes(X.to_numpy(), names[kept].tolist())

    facts = {j: name for j, name in enumerate(numbered(sheet.names, [])) if j != label}
    role = {j: roles.role_of(sheet, j, rows) for j in facts}
    design = read_design(sheet, rows, y, role, request, X.index.tolist(), notes)
    about = described(sheet, rows, {j: name for j, name in facts.items() if name})
    return assembled(X, y, design, about, request, notes)


def split_off_sheet(grid: Grid, request: Request) -> tuple[Grid, pd.DataFrame]:
    """Where the labels are a row: the genes, and a sample sheet made of the rows that are not."""
    first = grid.spelled(0)
    words = sum((grid.strays(j) for j in grid.words if j), np.zeros(len(first)))
    about = 2 * words > len(grid.names) - 1
    about[[i for name in request.columns() for i in positions(name, first.tolist())]] = True
    about[:50] |= [roles.names_things(name) or names_batch(name) for name in first[:50]]
    cells = [grid.spelled(j)[about] for j in range(1, len(grid.names)) if grid.names[j]]
    sheet = pd.DataFrame(cells, list(filter(None, grid.names[1:])), first[about])
    rest = {j: column[~about] for j, column in grid.words.items()}
    return replace(grid, lines=grid.lines[~about], numbers=grid.numbers[~about], words=rest), sheet


def gene_names(matrix: Grid, columns: list[int], notes: list[str]) -> tuple[int, list[str]]:
    """The first of these columns that is neither empty nor row numbers, and the names in it."""
    filled = [j for j in columns[:10] if any(matrix.spelled(j))]
    if not filled:
        raise ValueError("The genes have no names. Add them as the table's first column.")
    naming = filled[0]
    if filled[1:] and matrix.strays(filled[1]).any() and not matrix.strays(naming).any():
        counted = roles.role_of(matrix, naming, np.arange(len(matrix.lines))) == roles.ROW_NUMBERS
        naming = filled[1] if counted else naming
    genes = matrix.spelled(naming).tolist()
    if nameless := [matrix.lines[i] for i, gene in enumerate(genes) if not gene]:
        where = f"{matrix.place} {listing(nameless)}"
        notes.append(f"Set aside {len(nameless)} row(s) with no name: {where}.")
    return naming, genes


def _identities(matrix: Grid, genes: list[str], others: list[int], notes: list[str]) -> list[str]:
    """A repeated name is joined by its probe's, as in "TP53 (201746_at)", whatever the order."""
    times = Counter(filter(None, genes))
    if len(times) < times.total():
        for j in others[:20]:
            naming = re.search(r"\b(?:id|probe\w*|accession)\b", words_of(matrix.names[j]))
            probes = matrix.spelled(j)
            names = [f"{g} ({p})" if times[g] > 1 else g for g, p in zip(genes, probes)]
            distinct = len({*names} - {""}) == times.total() and 2 * len({*probes}) > len(probes)
            if distinct and (naming or matrix.strays(j).any()):
                repeated = listing(gene for gene in times if times[gene] > 1)
                notes.append(f"Repeated names, told apart by {matrix.names[j]!r}: {repeated}.")
                return numbered(names, notes)
    return numbered(genes, notes)


def _not_genes(
    matrix: Grid, genes: list[str], others: list[int], samples: Array
) -> dict[str, Array]:
    """For each reason to set rows aside, True for those rows."""
    decoy = np.array([gene.startswith(("REV__", "CON__")) for gene in genes])
    for j in others:
        if fold(matrix.names[j]) in _FLAGS:
            decoy |= matrix.spelled(j) == "+"
    is_sample = np.isin(np.arange(len(matrix.names)), samples)
    empty = np.isnan(np.fmax.reduce(matrix.numbers, axis=1, where=is_sample, initial=np.nan))
    for j in matrix.words.keys() & set(samples.tolist()):
        empty &= ~matrix.strays(j)
    tally = np.array([_is_tally(gene) for gene in genes])
    return {"totals, not genes": tally, "decoys and contaminants": decoy, roles.EMPTY: empty}


def _is_tally(gene: str) -> bool:
    may_be_depth = not gene[-1:].isdigit()  # which spares most genes the slower test
    return bool(_TALLY.fullmatch(gene) or (may_be_depth and roles.DEPTH.fullmatch(words_of(gene))))


def turned(matrix: Grid, rows: Array, columns: Array, genes: list[str]) -> pd.DataFrame:
    """These cells with samples in rows. The grid is used up."""
    samples = [matrix.names[j] for j in columns]
    return pd.DataFrame(matrix.take(rows, columns).T, samples, genes, copy=False)
