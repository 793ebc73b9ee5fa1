"""Find the sheet and the header: the row that holds the names we were told to expect."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import length_hint
from statistics import mode

from ..core.checks import listing
from .names import fold, loosely, tidy
from .numerals import Numerals
from .records import COMMENT, Record, find_separator, first_lines, records_of
from .source import TEXT

_REMARK = re.compile(r'"?(!|#[# ])')  # "#OTU ID" is a heading


@dataclass
class Layout:
    above: list[Record]  # titles and comments
    header: Record
    names: list[str]  # "" for a column that has none
    width: int  # cells in a row below the header
    head: list[list[str]]  # the first of those rows
    body: Iterator[Record]  # all of them; can be read once
    numerals: Numerals
    short_header: bool
    length: int  # about how many lines there are; 0 if unknown


def find_layout(
    sheets: dict[str, Iterator[str]], expected: Collection[str], notes: list[str]
) -> Layout:
    wanted = {loosely(name) for name in expected}
    found = {name: _Top(lines, wanted, name != TEXT) for name, lines in sheets.items()}
    tops = {name: top for name, top in found.items() if len(top.rows) > 1}
    if not tops:
        raise ValueError("There is no table: it needs a header and at least one row below it.")
    if len(tops) > 1:
        fitting = [name for name, top in tops.items() if top.fits]
        if len(fitting) != 1:
            raise ValueError(
                f"Of the sheets {listing(tops)}, {len(fitting) or 'none'} have a header with "
                f"{listing(expected, 3)}. Check the name, or save one sheet as a file of its own."
            )
        others = listing(name for name in tops if name != fitting[0])
        notes.append(f"Read the sheet {fitting[0]!r}, and not {others}.")
        return tops[fitting[0]].layout()
    return next(iter(tops.values())).layout()


class _Top:
    """The first rows of a sheet, and the likeliest header among them."""

    def __init__(self, lines: Iterator[str], wanted: set[str], workbook: bool) -> None:
        self.length = length_hint(lines)
        head = first_lines(lines) or [""]
        self.workbook = workbook
        self.records = records_of(chain(head, lines), "\t" if workbook else find_separator(head))
        self.rows = list(islice(self.records, len(head)))
        self.cells = [row.cells() for row in self.rows]
        filled = [sum(map(bool, cells)) for cells in self.cells]
        usual = mode(filled[len(filled) // 2 :] or [0])
        hits, budget = [0] * len(self.rows), 100_000  # cells to search, after the comments
        for i, cells in enumerate(self.cells[:-1]):
            if budget > 0 and 2 * filled[i] >= usual:
                budget -= 0 if self.rows[i].text.startswith(COMMENT) else len(cells)
                matches = len(wanted.intersection(map(loosely, cells)))
                if matches >= min(2, len(wanted)) and not self._is_data(i, wanted, filled):
                    hits[i] = matches

        def merit(i: int) -> tuple[int, bool, bool]:
            return hits[i], not _REMARK.match(self.rows[i].text), filled[i] >= max(2, usual - 1)

        self.at = max(range(len(self.rows)), key=merit, default=0)
        self.fits = any(hits)

    def _is_data(self, i: int, wanted: set[str], filled: list[int]) -> bool:
        """A row of data holds the label too, if a class was given in place of its column."""
        row = self.cells[i]
        if not any(filled[k] >= filled[i] - 1 > 0 for k in range(i) if self._plain(k, i)):
            return False
        named = [j for j, cell in enumerate(row) if loosely(cell) in wanted]
        again = (c[j : j + 1] == [row[j]] for c in self.cells if c != row for j in named[:1])
        return any(again) or any(re.fullmatch(r"[-+]?[\d.,]+", cell) for cell in row)

    def _plain(self, k: int, i: int) -> bool:
        """Whether row k could head row i."""
        fits = self.rows[i].width - self.rows[k].width in (0, 1)
        return fits and not _REMARK.match(self.rows[k].text)

    def layout(self) -> Layout:
        header, below = self.rows[self.at], self.rows[self.at + 1 :]
        if not below:
            raise ValueError(f"There are no rows below the header, on line {header.line}.")
        width = mode([r.width for r in below if not r.text.startswith(COMMENT)] or [header.width])
        head = [cells for cells in self.cells[self.at + 1 :] if len(cells) == width]
        names = [tidy(cell) for cell in self.cells[self.at]]
        names[0] = re.sub(r"^#\s*(?=\w)", "", names[0])
        names = ["" if re.fullmatch(r"unnamed: \d+", fold(name)) else name for name in names]
        while len(names) > 1 and not names[-1]:
            names.pop()
        beyond = [any(cells[len(names) :]) for cells in head]
        short = width == header.width + 1 > 2 and any(beyond)  # R does not head its row names
        if short:
            names.insert(0, "")
        elif width < len(names) or (width > header.width and any(beyond)):
            raise ValueError(
                f"The header on line {header.line} has {header.width} cells, but most rows have "
                f"{width}. Give every column one name, and quote cells that hold the separator."
            )
        elif names[0] and width == len(names) + 1 and all(beyond):
            raise ValueError(
                f"The last column has no name on line {header.line}. Name it or, if the header "
                "has slipped to the left (as R's does in Excel), move it one cell to the right."
            )
        names += [""] * (width - len(names))
        numerals = Numerals.of(head, header.separator, self.workbook)
        body = chain(below, self.records)
        above = self.rows[: self.at]
        return Layout(above, header, names, width, head, body, numerals, short, self.length)
