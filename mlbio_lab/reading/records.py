"""Find the separator, and count each line's cells without taking the line apart."""

import csv
import re
from collections.abc import Iterable, Iterator
from statistics import mode
from typing import NamedTuple

COMMENT = ("#", '"#', "!", '"!')
MOST_LINES = 50  # in one quoted cell
_ONE_VALUE = re.compile(r"[^\t;,|]*|[-+\d\s.,eE]+")


class Record(NamedTuple):
    """A row of the file: one line, or several if a quoted cell holds line breaks."""

    line: int
    text: str
    width: int  # its number of cells
    separator: str

    def cells(self) -> list[str]:
        reader = csv.reader([self.text], delimiter=self.separator, skipinitialspace=True)
        return [cell.strip() for cell in next(reader)]


def records_of(lines: Iterable[str], separator: str) -> Iterator[Record]:
    """The rows that hold anything."""
    # A quotation mark counts only at the start of a cell. Group 1 is empty if it is never closed.
    opening = rf'"(?:(?<![^{separator}]")|(?<![^{separator} ] ")(?<= "))'
    quoted = re.compile(opening + r'[^"]*(?:""[^"]*)*("?)')
    blank = re.compile(rf'[\s"{separator}]*')
    numbered = enumerate(lines, 1)
    for number, text in numbered:
        while not text.startswith("#") and "" in quoted.findall(text):
            last, more = next(numbered, (number + MOST_LINES, ""))
            if last - number >= MOST_LINES:
                raise ValueError(
                    f"Line {number} opens a quotation mark that is never closed. "
                    "Remove it, or check that the file is not cut short."
                )
            text += more
        if not blank.fullmatch(text):
            text = " ".join(text.split()) if separator == " " else text.rstrip("\n")
            yield Record(number, text, quoted.sub("", text).count(separator) + 1, separator)


def first_lines(lines: Iterator[str]) -> list[str]:
    """Enough of a file to judge its layout by."""
    head, rows, size = [], 0, 0
    for line in lines:
        head.append(line)
        if line.strip() and not line.startswith(COMMENT):
            rows, size = rows + 1, size + len(line)
        if rows >= 500 or (rows >= 10 and size > 500_000):
            break
    return head


def find_separator(head: list[str]) -> str:
    """The one that cuts most lines alike, into cells that each hold one value."""
    rows = [line for line in head if line.strip() and not line.startswith(COMMENT)] or head
    rows = [re.sub(r'"[^"]*"', "text", line) for line in rows]
    lower = rows[len(rows) // 2 :]  # past any title
    usual = [s for s in "\t;,|" if mode(line.count(s) for line in lower)]

    def merit(separator: str) -> int:
        count = mode(line.count(separator) for line in lower)
        alike = (line.split(separator) for line in rows if line.count(separator) == count)
        return sum(bool(_ONE_VALUE.fullmatch(cell)) for cells in alike for cell in cells[:100])

    # Text holds commas and semicolons, but not tabs. A single column has no separator at all.
    if "\t" in usual or not (usual or mode(" " in line.strip() for line in lower)):
        return "\t"
    return max(usual, key=merit) if usual else " "
