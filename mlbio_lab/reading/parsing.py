"""Fill a Grid, from a sheet or a DataFrame. A sheet is read in blocks, to spare memory."""

import re
from collections.abc import Collection, Iterator
from itertools import chain, count, islice
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.progress import progress
from . import source
from .body import Body
from .grid import Grid
from .layout import Layout, column_names
from .names import fold, tidy
from .numerals import MISSING, Numerals
from .sheets import Block, Row

CELLS_AT_ONCE = 200_000
_PADDED = re.compile(r"0\d+")

type Verbatim = Collection[str] | None  # the columns that keep their spelling; None for all


def grid_of_sheet(layout: Layout, verbatim: Verbatim, notes: list[str]) -> Grid:
    """The first column keeps its spelling too, as do any with leading zeros."""
    body, width = Body(layout), len(layout.names)
    head = [row for row in layout.below if body.holds(row)]
    sample = [row.cells[:2000] for row in head]
    numerals = Numerals.of(sample, layout.sheet.separator)
    kept = _positions(verbatim, layout.names)
    kept |= {j for cells in sample for j, cell in enumerate(cells) if _PADDED.fullmatch(cell)}

    numbers = np.empty((min(layout.sheet.length, source.MOST_CELLS // width + 1), width))
    blocks, n = [], 0
    for block in _blocks(layout, body, head, numerals, kept):
        source.check_size((n + len(block.lines)) * width)
        numbers[n : n + len(block.lines)] = block.numbers
        blocks.append((slice(n, n + len(block.lines)), block.lines, block.wordy, block.words))
        n += len(block.lines)
    lines = np.concatenate([[], *(block[1] for block in blocks)]).astype(int)
    body.finish(lines, notes)

    wordy = sorted({j for block in blocks for j in block[2]})
    words = np.full((len(wordy), n), None)
    for rows, _, columns, cells in blocks:
        words[np.searchsorted(wordy, columns), rows] = cells.T
    grid = Grid(layout.names, lines, numbers[:n], dict(zip(wordy, words)))
    grid.annotations = body.gct.annotations if body.gct else 0
    if layout.short_header and len(set(grid.spelled(0))) < n:
        raise ValueError(
            "The header is one cell shorter than the rows, and the first column is not a name for "
            "each row, as in R's files. Name every column, and quote cells that hold the separator."
        )
    if any(numerals.has_decimal_comma(cell) for cells in sample for cell in cells):
        notes.append("Commas were read as decimal marks.")
    return grid


def grid_of_frame(frame: pd.DataFrame, verbatim: Verbatim) -> Grid:
    """An index that is more than 0, 1, 2... becomes the first column."""
    if frame.empty or frame.columns.nlevels > 1:
        raise ValueError("There is no table: it needs one row of names, and values below it.")
    source.check_size(frame.size)
    names: list[Any] = list(frame.columns)
    if any(frame.index.names) or not frame.index.equals(pd.RangeIndex(len(frame))):
        names = [*("" if name is None else name for name in frame.index.names), *names]
        frame = frame.reset_index(allow_duplicates=True)
    names = column_names([source.as_text(name) for name in names])
    is_word = np.array([kind.kind not in "iuf" for kind in frame.dtypes])
    is_word[list(_positions(verbatim, names))] = True
    values = frame.iloc[:, is_word].astype(object).to_numpy()
    cells = np.where(pd.isna(values), "", np.frompyfunc(source.as_text, 1, 1)(values))
    numbers = np.empty(frame.shape)
    numbers[:, ~is_word] = frame.iloc[:, ~is_word].to_numpy(float, na_value=np.nan)
    words, numbers[:, is_word] = _read_words(cells, Numerals.of(cells[:500].tolist(), ""))
    columns = dict(zip(np.flatnonzero(is_word).tolist(), words.T))
    return Grid(names, np.arange(len(frame)), numbers, columns, place="row")


def _positions(verbatim: Verbatim, names: list[str]) -> set[int]:
    if verbatim is None:
        return set(range(len(names)))
    wanted = set(map(fold, verbatim))
    return {0, *(j for j, name in enumerate(names) if wanted and fold(name) in wanted)}


def _blocks(
    layout: Layout, body: Body, head: list[Row], numerals: Numerals, kept: set[int]
) -> Iterator[Block]:
    sheet, width, wordy = layout.sheet, len(layout.names), kept
    size = max(1, CELLS_AT_ONCE // width)
    # The quick way would take a repeat of the header for a row, if it were of numbers.
    named = [j for j in range(width)[-100:] if np.isnan(numerals.read(layout.names[j] or "0"))]
    for step in chain(progress(range(sheet.length // size + 1), "Reading"), count(sheet.length)):
        quick = numerals.decimal == "." and not body.descriptions and not wordy.issuperset(named)
        if rows := head[step * size : (step + 1) * size]:
            block = _parse(rows, numerals, kept)
        elif quick and (plain := sheet.plain_block(size, width, wordy)):
            words, plain.numbers[:, plain.wordy] = _read_words(plain.words, numerals)
            block = plain._replace(words=words)
        elif not (rows := list(islice(sheet.rest, size))):
            return
        elif rows := [row for row in rows if body.holds(row)]:
            block = _parse(rows, numerals, wordy)
        else:
            continue
        # A row of words, such as labels or units, says nothing of the rows that follow it.
        wordy = set(block.wordy) if len(block.wordy) < width / 2 else kept
        yield block


def _parse(rows: list[Row], numerals: Numerals, wordy: set[int]) -> Block:
    """The columns in `wordy` are kept as text, and so are any others that hold words."""
    cells = np.array([row.cells for row in rows], dtype=object)
    is_word = np.isin(np.arange(cells.shape[1]), list(wordy))
    numbers = np.empty(cells.shape)
    try:
        plain = numerals.read_plain(cells[:, ~is_word].ravel().tolist())
    except ValueError:
        cells, numbers = _read_words(cells, numerals)
        codes, distinct = pd.factorize(cells.ravel())
        lettered = np.array([cell not in MISSING and cell.isalpha() for cell in distinct])
        gap = np.array([cell in MISSING for cell in distinct])
        odd = lettered[codes] | (np.isnan(numbers).ravel() & ~gap[codes])
        is_word |= odd.reshape(cells.shape).any(axis=0)
        words = cells[:, is_word]
    else:
        numbers[:, ~is_word] = plain.reshape(len(rows), -1)
        words, numbers[:, is_word] = _read_words(cells[:, is_word], numerals)
    lines = np.array([row.line for row in rows])
    return Block(lines, numbers, np.flatnonzero(is_word).tolist(), words)


def _read_words(cells: Array, numerals: Numerals) -> tuple[Array, Array]:
    """These cells tidied, and the number that each holds. Each different cell is read once."""
    codes, distinct = pd.factorize(cells.ravel())
    words = np.array([tidy(cell) for cell in distinct], dtype=object)
    numbers = np.array([numerals.read(word) for word in words], dtype=float)
    return words[codes].reshape(cells.shape), numbers[codes].reshape(cells.shape)
