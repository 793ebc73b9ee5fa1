"""Your own tables, as Excel, R and sequencing cores write them. docs/data.md has the rules."""

import logging
import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from ..core.checks import listing
from ..core.dataset import Dataset
from .by_columns import read_by_columns, split_off_sheet
from .by_rows import read_by_rows
from .errors import ReadingError
from .formats import as_sample_sheet
from .grid import Grid
from .join import sample_names_in
from .labels import label_column, with_positive
from .layout import find_layout
from .names import positions
from .new_samples import categorical, read_like
from .parsing import Verbatim, grid_of_frame, grid_of_sheet
from .request import Choice, Request
from .source import sheets_of

type Table = str | os.PathLike[str] | pd.DataFrame


def read_table(
    path: Table,
    label: str,
    *,
    positive: Any = None,
    samples: Table | None = None,
    group: Choice = None,
    batch: Choice = None,
    drop: str | Iterable[str] = (),
    missing: Any = None,
    leave_out: Any = (),
) -> Dataset:
    """Read a DataFrame, or a CSV, TSV or xlsx file, gzipped or not, of up to 100 million cells.

    `label` names the column of classes and `positive` the class to detect. With `samples`, a
    sample sheet that holds the label, `path` has genes in rows. `group` names the column of
    individuals, whose samples must share a fold, and `batch` that of batches: both are looked for
    unless they are given, or False. `drop` lists columns that are no features, `missing` codes
    for a gap, and `leave_out` classes. Display the result: it says what was set aside, and why.
    """
    if not isinstance(label, str | int) or not str(label).strip():
        raise ReadingError(
            f"label must be the name of the column of classes; got {label!r}. "
            "For samples that have no label, use read_samples(path, like=data)."
        )
    request = Request(
        str(label),
        positive,
        _choice("group", group),
        _choice("batch", batch),
        _listed(drop),
        None if missing is None else _listed(missing),
        _listed(leave_out),
    )
    notes: list[str] = []
    if samples is None:
        source = _name(path)
        with _blaming(source):
            data = _read_alone(path, request, notes)
    else:
        with _blaming(_name(samples, "samples")):
            sheet = _grid(samples, [request.label], None, notes, sample_sheet=True)
            at = label_column(sheet, request.label)
        notes[:] = [f"Sample sheet: {note}" for note in notes]
        with _blaming(_name(path)):
            matrix = _grid(path, sample_names_in(sheet), [], notes)
        with _blaming(f"{_name(path)} with {_name(samples, 'samples')}"):
            data = read_by_columns(matrix, sheet, at, request, notes)
        source = f"{_name(path)}, with labels from {_name(samples, 'samples')}"
    if request.missing is not None:
        data.X.attrs["missing"] = request.missing  # for read_samples
    with _blaming(_name(path)):
        data = replace(data, description=f"Read from {source}.", notes=tuple(notes))
        return with_positive(data, positive)


def read_samples(path: Table, like: Dataset, *, missing: Any = None) -> pd.DataFrame:
    """Read new samples to predict: the features of `like`, found by name, in rows or columns.

    Features that the table lacks are left as gaps. `missing` is by default that given for `like`.
    """
    if not isinstance(like, Dataset):
        raise TypeError("like must be the Dataset that the model was trained on.")
    codes = like.X.attrs.get("missing") if missing is None else _listed(missing)
    notes: list[str] = []
    with _blaming(_name(path)):
        grid = _grid(path, list(map(str, like.X.columns)), categorical(like.X), [])
        new = read_like(grid, like.X, codes, notes)
    for note in notes:
        logging.getLogger(__name__).warning("%s: %s", _name(path), note)
    return new


def _read_alone(path: Table, request: Request, notes: list[str]) -> Dataset:
    """The labels are a column or, failing that, a row."""
    grid = _grid(path, [request.label], [*request.columns(), *request.drop], notes)
    label, first = request.label, grid.spelled(0).tolist()
    if positions(label, grid.names) or len(positions(label, first)) != 1:
        return read_by_rows(grid, request, notes)
    grid, about = split_off_sheet(grid, request)
    notes.append(f"Samples are in columns, described by the rows {listing(about.columns)}.")
    sheet = grid_of_frame(about, None)
    return read_by_columns(grid, sheet, label_column(sheet, label), request, notes)


def _grid(
    table: Table,
    expected: Collection[str],
    verbatim: Verbatim,
    notes: list[str],
    sample_sheet: bool = False,
) -> Grid:
    """The cells under the header that holds the expected names."""
    if isinstance(table, pd.DataFrame):
        return grid_of_frame(table, verbatim)
    with sheets_of(Path(table).expanduser()) as sheets:
        if sample_sheet:
            sheets = {name: as_sample_sheet(sheet) for name, sheet in sheets.items()}
        return grid_of_sheet(find_layout(sheets, expected, notes), verbatim, notes)


def _name(table: Any, setting: str = "path") -> str:
    if isinstance(table, pd.DataFrame):
        return "the DataFrame" if setting == "path" else "the sample sheet"
    if not isinstance(table, str | os.PathLike):
        raise TypeError(
            f"{setting} must be a file's name in quotation marks, or a pandas DataFrame; "
            f"got a {type(table).__name__}."
        )
    return Path(table).name


def _choice(setting: str, value: Any) -> Choice:
    if value is None or value is False:
        return value
    if value is True or not isinstance(value, str | int) or not str(value).strip():
        raise ReadingError(f"{setting}= takes the name of one column, or False if there is none.")
    return str(value)


def _listed(value: Any) -> list[Any]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value)
    return [] if value is None else [value]


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """Put the table's name before any complaint about it."""
    try:
        yield
    except ValueError as error:
        raise ReadingError(f"{name}: {error}") from None
