"""The sheets of a file, whether it is text or a workbook, gzipped or not."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np
lazy from charset_normalizer import from_bytes
lazy from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from ..core.checks import listing
from .errors import NoSuchFileError
from .sheets import Row, Sheet, TextSheet

MOST_CELLS = 100_000_000
MOST_BYTES = 1_500_000_000  # once unpacked
MOST_WORKBOOK_BYTES = 500_000_000  # likewise; a number takes about 40
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the strictest first


@contextmanager
def sheets_of(path: Path) -> Iterator[dict[str, Sheet]]:
    """Each sheet by its name. A text file has one, which is read as it is needed."""
    if not path.is_file():
        near = sorted(p.name for p in path.parent.glob("[!.]*.*") if p.suffix != ".ipynb")
        holds = f" That folder holds {listing(near, 10)}." if near else ""
        raise NoSuchFileError(f"There is no file {path.name!r} in {path.parent.resolve()}.{holds}")
    check_size(size=path.stat().st_size)
    with path.open("rb") as file:
        opener: Any = gzip.open if file.read(2) == b"\x1f\x8b" else open
    with opener(path, "rb") as file:
        start, length, unusual = _measure(file)
        if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            yield _workbook(io.BytesIO(file.read()))
            return
        # Tables are not prose, so no amount of punctuation should rule an encoding out.
        possible = [m.encoding for m in from_bytes(unusual, cp_isolation=ENCODINGS, threshold=10)]
        encoding = min(possible, key=ENCODINGS.index, default=None)
        del unusual
        if encoding is None or (b"\0" in start and encoding != "utf_16"):
            raise ValueError("This is not text or an Excel workbook. Save it as CSV (UTF-8).")
        with io.TextIOWrapper(file, encoding) as lines:
            yield {"": TextSheet((line.lstrip("\ufeff") for line in lines), length)}


def check_size(cells: int = 0, size: int = 0) -> None:
    if cells > MOST_CELLS or size > MOST_BYTES:
        raise ValueError(
            f"The table is too large: the limit is {MOST_CELLS:,} cells, and "
            f"{MOST_BYTES / 1e9:g} GB once unpacked. Keep fewer genes or samples."
        )


def _measure(file: IO[bytes]) -> tuple[bytes, int, bytes]:
    """The first bytes, the number of lines, and the parts beyond ASCII. Stops at the limit."""
    start, cells, lines, unusual = b"", 0, 1, []
    try:
        while block := file.read(2**16):
            codes = np.frombuffer(block, np.uint8)
            *separators, spaces, feeds = (int(np.count_nonzero(codes == c)) for c in b",\t;| \n")
            cells += max(separators) or spaces
            lines += feeds + (block.count(b"\r") - block.count(b"\r\n") if b"\r" in block else 0)
            check_size(cells, file.tell())
            start = start or block[:1000]
            if not block.isascii():
                unusual.append(block)
    except EOFError, gzip.BadGzipFile, zlib.error:
        raise ValueError("The gzip file is cut short or damaged. Copy it again.") from None
    file.seek(0)
    return start, lines, b"".join(unusual)


def _workbook(content: io.BytesIO) -> dict[str, Sheet]:
    try:
        if content.getvalue().startswith(b"PK"):
            parts = zipfile.ZipFile(content).infolist()
            if sum(part.file_size for part in parts) > MOST_WORKBOOK_BYTES:
                raise ValueError(
                    f"The workbook is too large: the limit is {MOST_WORKBOOK_BYTES / 1e6:g} MB "
                    "once unpacked. Save the sheet as CSV, for which the limit is higher."
                )
        content.seek(0)
        book = CalamineWorkbook.from_filelike(content)
        sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in book.sheet_names]
    except CalamineError, zipfile.BadZipFile:
        raise ValueError(
            "This is a zip archive, or a workbook that is damaged or has a password. "
            "Unzip it, or save the table again as xlsx or CSV."
        ) from None
    for sheet in sheets:
        check_size(sheet.height * sheet.width)
    return {
        sheet.name: Sheet(_rows_of(sheet), sheet.height, min(500, 10 + 100_000 // sheet.width))
        for sheet in sheets
        if sheet.height
    }


def _rows_of(sheet: CalamineSheet) -> Iterator[Row]:
    """A merged cell holds its value in every place that it covers, unless it is a title."""
    margin = sheet.start[1] if sheet.start else 0
    merged = sorted(sheet.merged_cell_ranges or (), reverse=True)
    covering: list[tuple[int, range, str]] = []  # last row, columns, value
    for i, values in enumerate(sheet.iter_rows()):
        cells = [as_text(value) for value in values]
        while merged and merged[-1][0][0] <= i:
            (_, left), (bottom, right) = merged.pop()
            columns = range(left - margin, min(right - margin + 1, len(cells)))
            if columns and (columns[0] > 0 or (left == right and left == margin)):
                covering.append((bottom, columns, cells[columns[0]]))
        covering = [merge for merge in covering if merge[0] >= i]
        for _, columns, value in covering:
            cells[columns.start : columns.stop] = [value] * len(columns)
        yield Row(i + 1, cells)


def as_text(value: Any) -> str:
    """Excel keeps every number as a float, and sample 7 must not become sample 7.0."""
    return str(value).removesuffix(".0" if isinstance(value, float) else " 00:00:00")
