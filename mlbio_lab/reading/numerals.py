"""How a file writes its numbers and its gaps."""

import math
import re
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Array

MISSING = frozenset(
    ["", "?", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "#N/A", "#NA", "<NA>"]
    + ["NaN", "nan", "NAN", "null", "NULL"]
    + ["#DIV/0!", "#VALUE!", "#NUM!", "#REF!", "#NAME?", "#NV", "#WERT!", "#ZAHL!", "#BEZUG!"]
)
TRUTH = {"true": 1.0, "false": 0.0, "wahr": 1.0, "falsch": 0.0}
EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234: just over one, or over a thousand?
_AS_NAN = dict.fromkeys(MISSING, "nan")
_TYPESET = str.maketrans("−－．，０１２３４５６７８９", "--.,0123456789")
_PLAIN = re.compile(r"[-+]?(?:\d+(?:e[-+]?\d+)?|inf|infinity)", re.IGNORECASE)
_WRITTEN_WITH = {
    mark: re.compile(
        rf"[-+]?(?=[.,]?\d)(?:\d*|[1-9]\d{{0,2}}(?:[{other}\s'’]\d{{3}})+)"
        rf"(?:[{mark}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


@dataclass(frozen=True)
class Numerals:
    decimal: str  # "." or ","
    certain: bool  # the file shows that this is its only decimal mark, so the other is thousands

    @classmethod
    def of(cls, rows: list[list[str]], separator: str) -> Numerals:
        """Judge by the cells that can be read in one way only, such as 0,125 or 1.5."""
        cells, workbook = {cell for row in rows for cell in row}, not separator
        marks = [_marks(cell) for cell in cells if not cell.isalnum()]
        points, commas = marks.count("."), marks.count(",")
        if not (points or commas or workbook or separator == ","):
            for column in zip(*rows):
                unsure = next(filter(EITHER.fullmatch, column), None)
                if unsure and any(len(cell) == 3 and cell.isdigit() for cell in column):
                    raise ValueError(f"The file holds {ambiguous(unsure)}")
        if commas > points or (separator == ";" and not points):
            # A workbook's real numbers reach us with points, whatever its text cells hold.
            return cls(",", commas > 0 and not points and not workbook)
        return cls(".", points > 0 and not commas)

    def read(self, cell: str) -> float:
        """The cell's number, or NaN if it holds none, or one that could be read in two ways."""
        if cell[:1].isalpha() and not cell.lower().startswith("inf"):
            return TRUTH.get(cell.lower(), math.nan)
        cell = cell.translate(_TYPESET)
        if _PLAIN.fullmatch(cell):
            return float(cell)
        marks = _marks(cell)
        if not marks:
            return math.nan
        if EITHER.fullmatch(cell) and not (self.certain or self.decimal in cell):
            return math.nan
        mark = self.decimal if self.decimal in marks else marks
        return float(re.sub(rf"[^-+\deE{mark}]", "", cell).replace(",", "."))

    def read_plain(self, cells: list[str]) -> Array:
        """Many cells at once. Raises ValueError unless all are gaps or plainly written numbers."""
        cells = list(map(_AS_NAN.get, cells, cells, strict=True))
        text = "\0".join(cells)
        if "_" in text or (self.decimal == "," and "." in text):
            raise ValueError("not plain numbers")
        if self.decimal == "," and "," in text:
            cells = text.replace(",", ".").split("\0")
        return np.fromiter(map(float, cells), float, len(cells))

    def has_decimal_comma(self, cell: str) -> bool:
        return "," in cell and _marks(cell) in (",", ".," if self.decimal == "," else ",")


def ambiguous(cell: str) -> str:
    whole = re.sub("[.,]", "", cell)
    return (
        f"{cell!r}, which could be a decimal or the whole number {whole}. Save the table "
        "without thousands separators and with decimal points, or as xlsx."
    )


def _marks(cell: str) -> str:
    """The decimal marks under which this cell is a number."""
    return "".join(mark for mark, pattern in _WRITTEN_WITH.items() if pattern.fullmatch(cell))
