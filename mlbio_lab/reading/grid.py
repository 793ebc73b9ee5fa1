"""The cells below the header: a number for each that holds one, and the text of the others."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..core.arrays import Array
from ..core.checks import listing
from .names import fold
from .numerals import EITHER, MISSING, Numerals, ambiguous

_NO_WORD = MISSING | {None}


@dataclass
class Grid:
    names: list[str]
    lines: Array  # where each row is in the file
    numbers: Array  # NaN wherever a cell is not a number
    words: dict[int, Array]  # the cells of each column that has text; None for a plain number
    place: str = "line"  # what `lines` counts
    annotations: int = 0  # columns after the first that are known not to be samples

    def spelled(self, j: int) -> Array:
        """A column as it was written."""
        words = self.words[j].copy() if j in self.words else np.full(len(self.lines), None)
        if None not in words.tolist():
            return words
        parsed = np.flatnonzero(np.equal(words, np.array(None)))
        words[parsed] = ["" if np.isnan(x) else f"{x:.15g}" for x in self.numbers[parsed, j]]
        return words

    def text(self, j: int, rows: Array) -> list[str]:
        """These rows of a column, with "" for each gap."""
        words = self.spelled(j)[rows].tolist()
        return words if MISSING.isdisjoint(words) else ["" if w in MISSING else w for w in words]

    def strays(self, j: int) -> Array:
        """True for each cell that is neither a number nor a gap."""
        stray = np.isnan(self.numbers[:, j]) & (j in self.words)
        if stray.any():
            words = self.words[j][stray].tolist()
            if not _NO_WORD.isdisjoint(words):
                stray[stray] = [word not in _NO_WORD for word in words]
        return stray

    def blank(self, codes: Iterable[Any], columns: Iterable[int]) -> None:
        """Turn these codes into gaps. The number -9 also stands for "-9.0"."""
        chosen = np.isin(np.arange(len(self.names)), list(columns))
        for code in codes:
            found = self.numbers == Numerals(".", False).read(str(code))
            found &= chosen
            for j in (j for j in self.words if chosen[j]):
                same = {word for word in set(self.words[j]) if word and fold(word) == fold(code)}
                found[:, j] |= [word in same for word in self.words[j]]
                self.words[j][found[:, j]] = ""
            self.numbers[found] = np.nan

    def take(self, rows: Array, columns: Array) -> Array:
        """These cells, which must all be finite numbers or gaps. `rows` must be in rising order.

        They are moved within the grid's own memory, so nothing can be read from it afterwards.
        """
        for j in sorted(self.words.keys() & set(columns.tolist())):
            if len(bad := rows[self.strays(j)[rows]]):
                cell, where = self.words[j][bad[0]], self.where(bad[0], j)
                if EITHER.fullmatch(cell):
                    raise ValueError(f"{where} holds {ambiguous(cell)}")
                raise ValueError(
                    f"{where} holds text where a number belongs: "
                    f"{listing(dict.fromkeys(self.words[j][bad]), 3)} in {len(bad)} cell(s). "
                    f"Correct them, give missing=[{cell!r}] if that marks a gap, or leave the "
                    "column out with drop=."
                )
        values = self.numbers.ravel()[: len(rows) * len(columns)].reshape(len(rows), len(columns))
        step = 1 + 200_000 // len(self.names)
        for i in range(0, len(rows), step):
            part = self.numbers[rows[i : i + step]].take(columns, axis=1)
            if np.isinf(part).any():
                k, j = np.argwhere(np.isinf(part))[0]
                raise ValueError(
                    f"{self.where(rows[i + k], columns[j])} holds infinity (a log of 0?). "
                    "Replace it, or empty the cell."
                )
            values[i : i + step] = part
        del self.numbers
        return values

    def where(self, i: int, j: int) -> str:
        return f"{self.place.title()} {self.lines[i]}, column {self.names[j] or int(j) + 1!r}"
