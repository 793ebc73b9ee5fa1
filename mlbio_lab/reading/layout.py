"""Find the sheet and the header: the row that holds the names we were told to expect."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from statistics import mode

from ..core.checks import listing
from .formats import check_format
from .names import loosely, tidy
from .numerals import MISSING
from .sheets import Row, Sheet

_REMARK = re.compile(r"!|#[# ]")  # "#OTU ID" is a heading
_NUMBER = re.compile(r"[-+]?[\d.,]+")


@dataclass
class Layout:
    sheet: Sheet
    above: list[Row]  # titles and comments
    header: Row
    below: list[Row]  # the rest of the sheet's head
    names: list[str]  # one for each cell of a row; "" for a column that has none
    short_header: bool


def find_layout(sheets: dict[str, Sheet], expected: Collection[str], notes: list[str]) -> Layout:
    wanted = {loosely(name) for name in expected}
    for sheet in sheets.values():
        check_format(sheet)
    found = {name: _header(s.head, wanted) for name, s in sheets.items() if len(s.head) > 1}
    if not found:
        raise ValueError("There is no table: it needs a header and at least one row below it.")
    fitting = [name for name, (_, fits) in found.items() if fits or len(found) == 1]
    if len(fitting) != 1:
        headers = "; ".join(
            f"{name!r} has {listing(filter(None, sheets[name].head[at].cells), 4)}"
            for name, (at, _) in list(found.items())[:4]
        )
        raise ValueError(
            f"Of the sheets {listing(found)}, {len(fitting) or 'none'} have a header with "
            f"{listing(expected, 3)}: {headers}. Make the names agree, or save one sheet as a "
            "file of its own."
        )
    if others := [name for name in found if name not in fitting]:
        notes.append(f"Read the sheet {fitting[0]!r}, and not {listing(others)}.")
    sheet, (at, fits) = sheets[fitting[0]], found[fitting[0]]
    _check_header(sheet.head[at], sheet.head[at + 1 :], wanted, fits)
    return _layout(sheet, at)


def _header(rows: list[Row], wanted: set[str]) -> tuple[int, bool]:
    """The likeliest header among these rows, and whether it holds what is wanted."""
    filled = [len(row.cells) - row.cells.count("") for row in rows]
    usual = mode(filled[len(filled) // 2 :])
    hits, budget = [0] * len(rows), 20_000  # cells to search, after the comments
    for i, row in enumerate(rows[:-1]):
        if budget > 0 and 2 * filled[i] >= usual:
            budget -= 0 if row.is_comment() else len(row.cells)
            matches = len(wanted.intersection(map(loosely, row.cells)))
            if matches >= min(2, len(wanted)) and not _is_data(rows, i, wanted, filled):
                hits[i] = matches

    def merit(i: int) -> tuple[int, bool, bool]:
        return hits[i], not _REMARK.match(rows[i].cells[0]), filled[i] >= max(2, usual - 1)

    return max(range(len(rows)), key=merit), any(hits)


def _is_data(rows: list[Row], i: int, wanted: set[str], filled: list[int]) -> bool:
    """A row of data holds the label too, if the labels are a row, or a class was named instead."""
    cells = rows[i].cells
    if not any(
        filled[k] >= filled[i] - 1 > 0
        and len(cells) - len(rows[k].cells) in (0, 1)
        and not _REMARK.match(rows[k].cells[0])
        for k in range(i)
    ):
        return False
    j = next((j for j, cell in enumerate(cells) if loosely(cell) in wanted), 0)
    again = any(row.cells[j : j + 1] == [cells[j]] for row in rows if row.cells != cells)
    classes = j == 0 and len({*cells} - {""}) < filled[i]
    return again or classes or any(map(_NUMBER.fullmatch, cells))


def _check_header(header: Row, below: list[Row], wanted: set[str], fits: bool) -> None:
    if not below:
        raise ValueError(f"There are no rows below the header, on line {header.line}.")
    cells, alike = header.cells, [row for row in below if len(row.cells) == len(header.cells)]
    plain = next((row for row in alike if not row.is_comment()), None)
    if plain is None:
        return
    described = header.is_comment() and alike[0].is_comment()  # as cBioPortal's files are
    if fits and described and not any(map(_NUMBER.fullmatch, plain.cells)):
        j = next(j for j, cell in enumerate(cells) if loosely(cell) in wanted)
        raise ValueError(
            f"{cells[j]!r} is in a comment that describes the columns. Use the name in the header: "
            f"{plain.cells[j]!r}, from line {plain.line}."
        )
    if not fits and len(wanted) == 1 and any(map(_NUMBER.fullmatch, cells)) and cells[0]:
        words = [j for j, c in enumerate(cells) if c not in MISSING and not _NUMBER.fullmatch(c)]
        if all(any(_shape(row.cells[j]) == _shape(cells[j]) for row in alike) for j in words):
            raise ValueError(
                f"There is no header row: line {header.line} already holds values "
                f"({header.start()}). Add a first line that names the columns."
            )


def _shape(word: str) -> str:
    return re.sub(r"\d+", "0", word)


def _layout(sheet: Sheet, at: int) -> Layout:
    header, below = sheet.head[at], sheet.head[at + 1 :]
    given = len(header.cells)
    width = mode([len(row.cells) for row in below if not row.is_comment()] or [given])
    rows = [row.cells for row in below if len(row.cells) == width]
    names = column_names(header.cells)
    names[0] = re.sub(r"^#\s*(?=\w)", "", names[0])
    while len(names) > 1 and not names[-1]:
        names.pop()
    beyond = [any(cells[len(names) :]) for cells in rows]
    decimals = width == 2 and all("".join(cells).lstrip("-").isdigit() for cells in rows)  # 1,5
    short = width == given + 1 and any(beyond) and not decimals  # R does not head its row names
    if short:
        names.insert(0, "")
    elif width < len(names) or (width > given and any(beyond)):
        raise ValueError(
            f"The header on line {header.line} has {given} cell(s), but most rows have {width}. "
            "Give every column one name, and quote cells that hold the separator."
        )
    elif names[0] and width == len(names) + 1 and all(beyond):
        raise ValueError(
            f"The last column has no name on line {header.line}. Name it or, if the header "
            "has slipped to the left (as R's does in Excel), move it one cell to the right."
        )
    names += [""] * (width - len(names))
    return Layout(sheet, sheet.head[:at], header, below, names, short)


def column_names(cells: list[str]) -> list[str]:
    """pandas calls a column with no name "Unnamed: 0"."""
    return ["" if cell.lower().startswith("unnamed: ") else tidy(cell) for cell in cells]
