"""Rows of cells, and how to get them from lines of text."""

import csv
import re
from collections import deque
from collections.abc import Collection, Iterator
from itertools import groupby, islice
from statistics import mode
from typing import NamedTuple

import numpy as np

from ..core.arrays import Array

COMMENT = ("#", '"#', "!", '"!')
MOST_LINES = 50  # in one quoted cell
_ONE_VALUE = re.compile(r"[^\t;,|]*|[-+\d\s.,eE]+")


class Row(NamedTuple):
    line: int
    cells: list[str]
    after_gap: bool = False  # the line above is empty

    def is_comment(self) -> bool:
        return self.cells[0].startswith(COMMENT)

    def start(self) -> str:
        return ", ".join(filter(None, self.cells[:20]))[:40]


class Block(NamedTuple):
    """Many rows, parsed."""

    lines: Array
    numbers: Array  # of every column
    wordy: list[int]  # the columns whose cells are kept as text too
    words: Array


class Sheet:
    """`head` is enough rows to judge the layout by, and `rest` yields the others once."""

    separator = ""

    def __init__(self, rows: Iterator[Row], length: int, first: int = 500) -> None:
        self.length = length  # there are no more rows than this
        self.rest = (row for row in rows if any(map(str.strip, row.cells)))
        self.head = [r._replace(cells=[*map(str.strip, r.cells)]) for r in islice(self.rest, first)]

    def plain_block(self, size: int, width: int, wordy: Collection[int]) -> Block | None:
        """The next rows, if there is a quick way to them."""
        return None


class TextSheet(Sheet):
    def __init__(self, lines: Iterator[str], length: int) -> None:
        self._lines, self._waiting = lines, deque(_first_lines(lines))
        self._read = self._done = 0  # lines given to the parser, and lines of finished rows
        self.separator = _find_separator(list(self._waiting) or [""])
        super().__init__(self._rows(), length, len(self._waiting))

    def _rows(self) -> Iterator[Row]:
        gap = False
        try:
            for cells in csv.reader(self._feed(), delimiter=self.separator, skipinitialspace=True):
                line, self._done = self._done + 1, self._read
                yield Row(line, cells, gap)
                gap = not any(map(str.strip, cells))
        except csv.Error:
            raise ValueError(
                f"Line {self._done + 1} opens a quotation mark that is never closed, or has an "
                "enormous cell. Correct it, or check that the file is not cut short."
            ) from None

    def _feed(self) -> Iterator[str]:
        while line := self._waiting.popleft() if self._waiting else next(self._lines, ""):
            if self._read - self._done >= MOST_LINES:
                break
            self._read += 1
            if line.startswith("#") and line.count('"') % 2:
                line = line.replace('"', "")
            yield " ".join(line.split()) if self.separator == " " else line
        if self._read > self._done:
            raise csv.Error

    def plain_block(self, size: int, width: int, wordy: Collection[int]) -> Block | None:
        """NumPy is the quickest with full rows of plain numbers. Any others are left for `rest`."""
        if self._waiting or len(wordy) > min(100, width - 1):
            return None
        self._waiting.extend(lines := list(islice(self._lines, size)))
        if not lines or lines[-1].count('"') % 2 or any(map(str.isspace, lines)):
            return None
        is_word = np.isin(np.arange(width), list(wordy)).tolist()
        runs = [("", object if word else float, (len([*run]),)) for word, run in groupby(is_word)]
        try:
            table = np.loadtxt(lines, runs, None, self.separator, quotechar='"', ndmin=1)
        except ValueError:
            return None
        parts = [table[name] for name in table.dtype.names or ()]
        words = np.hstack([part for part in parts if part.dtype == object])
        if len(table) < len(lines) or '"' in "".join(words.flat):
            return None
        numbers = np.hstack([np.zeros(p.shape) if p.dtype == object else p for p in parts])
        self._waiting.clear()
        self._done = self._read = self._read + len(lines)
        return Block(np.arange(-len(lines), 0) + self._done + 1, numbers, sorted(wordy), words)


def _first_lines(lines: Iterator[str]) -> list[str]:
    head, rows, size = [], 0, 0
    for line in lines:
        head.append(line)
        if line.strip() and not line.startswith(COMMENT):
            rows, size = rows + 1, size + len(line)
        if rows >= 500 or (rows >= 10 and size > 500_000):
            break
    return head


def _find_separator(head: list[str]) -> str:
    """The one that cuts most lines alike, into cells that each hold one value."""
    rows = [line for line in head if line.strip() and not line.startswith(COMMENT)] or head
    rows = [re.sub(r'"[^"]*"', "text", line) for line in rows]
    lower = rows[len(rows) // 2 :]  # past any title
    usual = [s for s in "\t;,|" if mode(line.count(s) for line in lower)]

    def merit(separator: str) -> int:
        count = mode(line.count(separator) for line in lower)
        alike = (line.split(separator, 100) for line in rows if line.count(separator) == count)
        return sum(bool(_ONE_VALUE.fullmatch(cell)) for cells in alike for cell in cells[:100])

    # Text holds commas and semicolons, but not tabs. A single column has no separator at all.
    if "\t" in usual or not (usual or mode(" " in line.strip() for line in lower)):
        return "\t"
    return max(usual, key=merit) if usual else " "
