"""A file as lines of text, whether it is text or a workbook, gzipped or not."""

import csv
import gzip
import io
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.checks import listing

MOST_CELLS = 100_000_000
MOST_BYTES = 1_500_000_000  # once unpacked
MOST_WORKBOOK_BYTES = 500_000_000  # likewise; a number takes about 40
ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the strictest first
TEXT = ""  # the name of a text file's only sheet


@dataclass
class Lines(Iterator[str]):
    """Lines that know about how many they are, for the progress bar."""

    lines: Iterator[str]
    count: int

    def __next__(self) -> str:
        return next(self.lines)

    def __length_hint__(self) -> int:
        return self.count


def sheets_of(path: Path) -> dict[str, Iterator[str]]:
    """The lines of each sheet. A workbook's are tab-separated, so that one parser serves all."""
    content = _unpack(path)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(content)
    from charset_normalizer import from_bytes

    # Tables are not prose, so no amount of punctuation should rule an encoding out.
    possible = from_bytes(content, cp_isolation=ENCODINGS, threshold=10)
    found = min(possible, key=lambda match: ENCODINGS.index(match.encoding), default=None)
    if found is None or (b"\0" in content[:1000] and found.encoding != "utf_16"):
        raise ValueError("This is not text or an Excel workbook. Save the table as CSV (UTF-8).")
    lines = io.TextIOWrapper(io.BytesIO(content), found.encoding)
    return {TEXT: Lines((line.lstrip("\ufeff") for line in lines), content.count(b"\n"))}


def check_size(cells: int = 0, size: int = 0) -> None:
    if cells > MOST_CELLS or size > MOST_BYTES:
        raise ValueError(
            f"The table is too large: the limit is {MOST_CELLS:,} cells, and "
            f"{MOST_BYTES / 1e9:g} GB once unpacked. Keep fewer genes or samples."
        )


def _unpack(path: Path) -> bytes:
    if not path.is_file():
        near = sorted(p.name for p in path.parent.glob("[!.]*.*") if p.suffix != ".ipynb")
        holds = f" That folder holds {listing(near, 10)}." if near else ""
        raise FileNotFoundError(
            f"There is no file {path.name!r} in {path.parent.resolve()}.{holds}"
        )
    check_size(size=path.stat().st_size)
    with path.open("rb") as file:
        opener: Any = gzip.open if file.read(2) == b"\x1f\x8b" else open
    try:
        with opener(path, "rb") as file:
            cells = 0
            while block := file.read(2**22):  # measured first, so that a refusal costs no memory
                cells += max(map(block.count, (b",", b"\t", b";", b"|"))) or block.count(b" ")
                check_size(cells, file.tell())
            size = file.tell()
            file.seek(0)
            return file.read(size)
    except EOFError, gzip.BadGzipFile, zlib.error:
        raise ValueError("The gzip file is cut short or damaged. Copy it again.") from None


def _workbook(content: bytes) -> dict[str, Iterator[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if content.startswith(b"PK"):
            parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
            if sum(part.file_size for part in parts) > MOST_WORKBOOK_BYTES:
                raise ValueError(
                    f"The workbook is too large: the limit is {MOST_WORKBOOK_BYTES / 1e6:g} MB "
                    "once unpacked. Save the sheet as CSV, for which the limit is higher."
                )
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        # Newer versions warn of a change to merged cells, which are not used here.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            sheets = {name: book.get_sheet_by_name(name) for name in book.sheet_names}
    except CalamineError, zipfile.BadZipFile:
        raise ValueError(
            "This is a zip archive, or a workbook that is damaged or has a password. "
            "Unzip it, or save the table again as xlsx or CSV."
        ) from None
    for sheet in sheets.values():
        check_size(sheet.height * sheet.width)
    return {
        name: Lines(map(as_line, sheet.iter_rows()), sheet.height)
        for name, sheet in sheets.items()
        if sheet.height
    }


def as_line(cells: list[Any]) -> str:
    line = io.StringIO()
    # Excel keeps every number as a float, and sample 7 must not become sample 7.0.
    csv.writer(line, "excel-tab", lineterminator="\n").writerow(
        repr(cell).removesuffix(".0") if isinstance(cell, float) else cell for cell in cells
    )
    return line.getvalue()
