"""Your own tables, as Excel, R and sequencing cores write them. docs/data.md has the rules."""

import csv
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..core.dataset import Dataset
from .by_columns import read_by_columns
from .by_rows import read_by_rows
from .formats import as_sample_sheet
from .grid import read_grid
from .join import sample_names_in
from .labels import with_positive
from .layout import find_layout
from .names import find
from .new_samples import read_like
from .request import Choice, Request
from .source import sheets_of


def read_table(
    path: str | Path,
    label: str,
    *,
    positive: Any = None,
    samples: str | Path | None = None,
    group: Choice = None,
    batch: Choice = None,
    drop: str | Iterable[str] = (),
    leave_out: Any = (),
) -> Dataset:
    """Read a CSV, TSV or xlsx file, gzipped or not, of up to 100 million cells.

    `label` names the column of classes, `positive` the class to detect, `group` a column (the
    patient, say) whose samples must share a fold, and `drop` columns that are no features. With
    `samples`, a sample sheet that holds `label` and `group`, `path` has genes in rows.
    Display the result: it says what was set aside, and why.
    """
    if not isinstance(label, str | int) or not str(label).strip():
        raise ValueError(
            f"label must be the name of the column of classes; got {label!r}. "
            "For samples that have no label, use read_samples(path, like=data)."
        )
    drop = [drop] if isinstance(drop, str) else list(() if drop is None else drop)
    leave_out = list(leave_out) if isinstance(leave_out, list | tuple | set) else [leave_out]
    request = Request(str(label), positive, group, batch, drop, leave_out)
    notes: list[str] = []
    if samples is None:
        with _reading(path) as file:
            layout = find_layout(sheets_of(file), [str(label)], notes)
            data = read_by_rows(layout, request, notes)
        description = f"Read from {file.name}."
    else:
        with _reading(samples) as sheet_file:
            sheets = {name: as_sample_sheet(lines) for name, lines in sheets_of(sheet_file).items()}
            layout = find_layout(sheets, [str(label)], notes)
            at = find("label", label, layout.names)
            sheet = read_grid(layout, range(layout.width), notes)
            notes[:] = [f"Sample sheet: {note}" for note in notes]
        names = sample_names_in(sheet)
        with _reading(path) as file:
            matrix = read_grid(find_layout(sheets_of(file), names, notes), [0, 1], notes)
        with _reading(path, f" with {sheet_file.name}"):
            data = read_by_columns(matrix, sheet, at, request, notes)
        description = f"Read from {file.name}, with labels from {sheet_file.name}."
    return with_positive(replace(data, description=description, notes=tuple(notes)), positive)


def read_samples(path: str | Path, like: Dataset) -> pd.DataFrame:
    """Read new samples to predict: the features of `like`, found by name, in rows or columns."""
    if not isinstance(like, Dataset):
        raise TypeError("like must be the Dataset that the model was trained on.")
    with _reading(path) as file:
        return read_like(find_layout(sheets_of(file), list(map(str, like.X.columns)), []), like.X)


@contextmanager
def _reading(path: Any, more: str = "") -> Iterator[Path]:
    """Put the file's name before any complaint about it."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"Give a file's name in quotation marks, not a {type(path).__name__}.")
    file = Path(path).expanduser()
    try:
        yield file
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{file.name}{more}: {error}") from None
