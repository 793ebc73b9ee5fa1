"""The cells below the header. pandas parses the numbers; only other cells become Python strings."""

import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import listing
from ..core.progress import progress
from .formats import rows_of
from .layout import Layout
from .names import tidy
from .numerals import EITHER, MISSING, ambiguous
from .source import check_size

CELLS_AT_ONCE = 8_000_000


@dataclass
class Grid:
    names: list[str]
    lines: Array  # where each row is in the file
    numbers: Array  # NaN wherever a cell is not a number
    words: dict[int, Array]  # the cells of each column that was not plainly numeric

    def spelled(self, j: int) -> pd.Series:
        """A column as it was written."""
        words = self.words[j].copy() if j in self.words else np.full(len(self.lines), None)
        parsed = np.flatnonzero(pd.isna(words))
        words[parsed] = ["" if np.isnan(x) else f"{x:.15g}" for x in self.numbers[parsed, j]]
        return pd.Series(words, name=self.names[j], dtype=object)

    def text(self, j: int) -> pd.Series:
        """A column as text, with NaN for its gaps."""
        words = self.spelled(j)
        return words.mask(words.isin(MISSING))

    def strays(self, j: int) -> Array:
        """True for each cell that is neither a number nor a gap."""
        if j not in self.words:
            return np.zeros(len(self.lines), dtype=bool)
        words = pd.Series(self.words[j], dtype=object)
        return np.isnan(self.numbers[:, j]) & (words.notna() & ~words.isin(MISSING)).to_numpy()

    def measurements(self, rows: Array, columns: Array) -> Array:
        """These cells, which must all be finite numbers or gaps."""
        for j in sorted(self.words.keys() & set(columns.tolist())):
            if len(bad := rows[self.strays(j)[rows]]):
                cell, where = self.words[j][bad[0]], self.where(bad[0], j)
                if EITHER.fullmatch(cell):
                    raise ValueError(f"{where} holds {ambiguous(cell)}")
                raise ValueError(
                    f"{where} holds text where a number belongs: "
                    f"{listing(pd.unique(self.words[j][bad]), 3)} in {len(bad)} cell(s). Correct "
                    "them, empty them if the value is missing, or leave the column out with drop=."
                )
        values = self.numbers[np.ix_(rows, columns)]
        if len(infinite := np.argwhere(np.isinf(values))):
            where = self.where(rows[infinite[0, 0]], columns[infinite[0, 1]])
            raise ValueError(
                f"{where} holds infinity (a log of 0?). Replace it, or empty the cell."
            )
        return values

    def where(self, i: int, j: int) -> str:
        return f"Line {self.lines[i]}, column {self.names[j] or int(j) + 1!r}"


def read_grid(layout: Layout, as_text: Collection[int], notes: list[str]) -> Grid:
    """Columns in `as_text` keep their spelling, as do the first and any with leading zeros."""
    padded = re.compile(r"0\d+").fullmatch
    verbatim = {0, *as_text} | {j for row in layout.head for j, c in enumerate(row) if padded(c)}
    rows, lines, blocks, pieces = rows_of(layout, notes), [], [], []
    size = max(1, CELLS_AT_ONCE // layout.width)
    for _ in chain(progress(range(layout.length // size + 1), "Reading"), count()):
        if not (batch := list(islice(rows, size))):
            break
        lines += [row.line for row in batch]
        check_size(len(lines) * layout.width)
        numbers, words = _parse((row.text for row in batch), layout, verbatim)
        blocks.append(numbers)
        pieces.append(words)
    if not blocks:
        raise ValueError(f"There are no rows below the header, on line {layout.header.line}.")
    columns = {
        j: np.concatenate([w.get(j, np.full(len(b), None)) for w, b in zip(pieces, blocks)])
        for j in set().union(*pieces)
    }
    grid = Grid(layout.names, np.array(lines), np.concatenate(blocks), columns)
    if layout.short_header and not grid.spelled(0).is_unique:
        raise ValueError(
            "The header is one cell shorter than the rows, and the first column is not a name for "
            "each row, as in R's files. Name every column, and quote cells that hold the separator."
        )
    if any(layout.numerals.has_decimal_comma(cell) for row in layout.head for cell in row):
        notes.append("Commas were read as decimal marks.")
    return grid


def _parse(
    lines: Iterator[str], layout: Layout, verbatim: set[int]
) -> tuple[Array, dict[int, Array]]:
    table = pd.read_csv(
        io.BytesIO("\n".join(lines).encode()),
        sep=layout.header.separator,
        decimal=layout.numerals.decimal,
        header=None,
        skipinitialspace=True,
        na_values=list(MISSING),
        keep_default_na=False,
        converters=dict.fromkeys(verbatim, " {}".format),  # the space keeps "NA" as written
        low_memory=False,
    )
    words, others = {}, [j for j, kind in enumerate(table.dtypes) if kind.kind not in "iuf"]
    numbers = np.empty(table.shape)
    plain = np.setdiff1d(table.columns, others)
    numbers[:, plain] = table[plain].to_numpy(dtype=float)
    for j in others:
        codes, distinct = pd.factorize(table[j])
        cells = [*map(tidy, distinct), ""]  # a gap's code is -1
        words[j] = np.array(cells, dtype=object)[codes]
        numbers[:, j] = np.array([layout.numerals.read(cell) for cell in cells])[codes]
    return numbers, words
