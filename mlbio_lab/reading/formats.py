"""What GEO series matrices and GCT files add to a table, and the formats that are not tables."""

import re
from collections import Counter
from typing import NamedTuple

from .sheets import Row, Sheet

_NOT_TABLES = {
    r"(?im)^@relation\b": "an ARFF file. Open it in Weka and save it as CSV",
    r"\A(?:\d+\W+\d+\W+1\W*\n#|#numeric\n)": (
        "a CLS file, which gives classes by position alone. Write a sample sheet instead: a CSV "
        "file with a column of the samples' names and a column of their classes"
    ),
    r"\A\^(?:DATABASE|SERIES|SAMPLE|PLATFORM|DATASET)\b": (
        "a GEO SOFT file. Download the study's series matrix file instead"
    ),
    r"\A%%MatrixMarket": "a Matrix Market file, which has no names. Save the counts as CSV",
}


class Gct(NamedTuple):
    """The sizes on line 2 of a GCT file. Version 1.2 gives the first two."""

    genes: int
    samples: int
    annotations: int = 1  # columns between the genes' names and the samples
    descriptions: int = 0  # rows between the header and the genes


def check_format(sheet: Sheet) -> None:
    top = "\n".join(" ".join(row.cells[:5]) for row in sheet.head)
    for pattern, what in _NOT_TABLES.items():
        if re.search(pattern, top):
            raise ValueError(f"This is {what}.")


def gct_sizes(head: list[Row]) -> Gct | None:
    if len(head) > 2 and head[0].cells[0] in ("#1.2", "#1.3"):
        sizes = [int(size) for size in " ".join(head[1].cells).split() if size.isdecimal()]
        if len(sizes) in (2, 4):
            return Gct(*sizes)
    return None


def as_sample_sheet(sheet: Sheet) -> Sheet:
    """A sample sheet as it is, or the one that a GEO series matrix or a GCT file carries."""
    if fields := [row.cells for row in sheet.head if row.cells[0].startswith("!Sample_")]:
        columns = _geo_columns(fields)
    elif gct := gct_sizes(sheet.head):
        if not gct.descriptions:
            raise ValueError("This GCT file does not describe its samples. Give a sample sheet.")
        rows = [*sheet.head[2:], *(row for _, row in zip(range(gct.descriptions), sheet.rest))]
        columns = [
            [
                cells[0],
                *("" if c in ("-666", "-666.0") else c for c in cells[1 + gct.annotations :]),
            ]
            for _, cells, _ in rows[: 1 + gct.descriptions]
        ]
    else:
        return sheet
    turned = [Row(line, list(cells)) for line, cells in enumerate(zip(*columns), 1)]
    return Sheet(iter(turned), len(turned))


def _geo_columns(fields: list[list[str]]) -> list[list[str]]:
    """A column for each field, and for each tag of the characteristics, written "tag: value"."""
    n = max(map(len, fields)) - 1
    columns: dict[tuple[str, str, int], list[str]] = {}  # by name, channel and occurrence
    seen: Counter[tuple[str, str, int]] = Counter()
    for field, *cells in fields:
        for i, cell in enumerate(cells):  # cell by cell: samples list their tags in any order
            name, channel, value = field.removeprefix("!Sample_"), "", cell
            if name.startswith("characteristics") and ":" in cell:
                channel = name.partition("_")[2] or "ch1"
                name, value = map(str.strip, cell.split(":", 1))
            if value:
                seen[name, channel, i] += 1
                columns.setdefault((name, channel, seen[name, channel, i]), [""] * n)[i] = value

    def heading(name: str, channel: str, occurrence: int) -> str:
        rivals = {c for other, c, _ in columns if other.lower() == name.lower()} - {"", channel}
        if rivals:
            name = f"{name}:{channel}" if channel else f"Sample_{name}"
        return name if occurrence == 1 else f"{name} ({occurrence})"

    return [[heading(*key), *cells] for key, cells in columns.items()]
