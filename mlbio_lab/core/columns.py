"""Turn a table into numbers, and hold every later table to the same columns."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from .arrays import Array, Table
from .checks import listing


@dataclass(frozen=True)
class Columns:
    """What training saw. In the numbers, a category is its position (-1 if new), a gap NaN."""

    names: pd.Index  # 0, 1, 2, ... for a plain array
    categories: dict[int, pd.Index]  # the values of each categorical column, by its position

    @classmethod
    def of(cls, X: Table) -> Columns:
        table = as_table(X)
        names = table.columns if isinstance(table, pd.DataFrame) else pd.RangeIndex(table.shape[1])
        return cls(names, _categories(table))

    def name(self, j: int) -> str:
        return f"x{j}" if isinstance(self.names, pd.RangeIndex) else str(self.names[j])

    def align(self, X: Table) -> Any:
        """X with its columns in training's order: by name if both have names."""
        table = as_table(X)
        named = isinstance(table, pd.DataFrame) and not any(
            isinstance(index, pd.RangeIndex) for index in (table.columns, self.names)
        )
        if named and not table.columns.equals(self.names):
            if len(absent := self.names.difference(table.columns, sort=False)):
                raise ValueError(f"X lacks column(s) used in training: {listing(absent)}.")
            if not (table.columns.is_unique and self.names.is_unique):
                raise ValueError("Columns share a name and cannot be matched: rename them.")
            table = table[self.names]
        if table.shape[1] != len(self.names):
            raise ValueError(
                f"X has {table.shape[1]} column(s) but training had {len(self.names)}. "
                "Give the same features, with samples in rows."
            )
        return table

    def encode(self, X: Table, allow_missing: bool) -> Array:
        table = self.align(X)
        if special := sorted({*self.categories, *_not_numeric(table)}):
            table, numbers = pd.DataFrame(table), np.empty(table.shape)
            rest = np.delete(np.arange(table.shape[1]), special)
            numbers[:, rest] = table.take(rest, axis=1).to_numpy(dtype=float)
            numbers[:, special] = self._encode_cells(table, special)
        elif isinstance(table, pd.DataFrame):
            numbers = table.to_numpy(dtype=float)
        else:
            numbers = np.asarray(table, dtype=float)
        with np.errstate(over="ignore", invalid="ignore"):
            flat = numbers.ravel(order="K")
            if np.isfinite(flat @ flat):  # one quick pass clears nearly every table
                return numbers
        self._refuse(np.isinf(numbers), "infinity (a log of 0?): replace it")
        self._refuse(np.abs(numbers) > 1e140, "numbers too large to square: rescale it")
        if not allow_missing:
            self._refuse(
                np.isnan(numbers),
                "missing values (NaN): drop those rows, or put Imputer() first in a Pipeline",
            )
        return numbers

    def one_for_each_category(self) -> tuple[Array, Array]:
        """The feature and category of each column, once every category has one; -1 for a number."""
        counts, first = np.ones(len(self.names), int), np.full(len(self.names), -1)
        for j, values in self.categories.items():
            counts[j], first[j] = len(values), 0
        feature = np.arange(len(counts)).repeat(counts)
        return feature, np.arange(len(feature)) - (counts.cumsum() - counts - first)[feature]

    def indicators(self, X: Array, feature: Array, category: Array) -> Array:
        """Columns of X, each as it is (category -1) or as 0/1 for one category. Gaps stay."""
        X = X.take(feature, axis=1)
        return np.where((category < 0) | np.isnan(X), X, category == X)

    def _encode_cells(self, table: pd.DataFrame, columns: list[int]) -> Array:
        codes, values, as_number = _cells(table, columns)
        numbers = np.append(as_number, np.nan)[codes]
        positions: dict[int, Array] = {}  # columns with the same categories share one Index
        for i, j in enumerate(columns):
            if (known := self.categories.get(j)) is not None:
                if id(known) not in positions:
                    positions[id(known)] = np.append(known.get_indexer(values), np.nan)
                numbers[:, i] = positions[id(known)][codes[:, i]]
            elif len(words := pd.unique(codes[np.isnan(numbers[:, i]) & (codes[:, i] >= 0), i])):
                raise ValueError(
                    f"Column {self.name(j)!r} holds numbers but also text: "
                    f"{listing(values[words])}. Correct those cells, or mark a column of "
                    "categories with .astype('category')."
                )
        return numbers

    def _refuse(self, bad: Array, problem: str) -> None:
        if bad.any():
            names = [self.name(int(j)) for j in np.flatnonzero(bad.any(axis=0))]
            raise ValueError(f"Column {listing(names, 3)} holds {problem}.")


def with_names(X: Table) -> Any:
    """Any table with named columns (polars, Arrow, records, a dict) as a pandas DataFrame."""
    if isinstance(X, pd.DataFrame):
        return X
    if isinstance(X, np.ndarray):
        return pd.DataFrame(X) if X.dtype.names else X
    if isinstance(X, Mapping) or (isinstance(X, list) and X and isinstance(X[0], Mapping)):
        return pd.DataFrame(X)
    names = getattr(X, "column_names", getattr(X, "columns", None))
    return X if names is None else pd.DataFrame({name: np.asarray(X[name]) for name in names})


def as_numbers(*tables: Table) -> list[Array]:
    """Tables that must hold only numbers, all in the columns of the last."""
    columns = Columns(Columns.of(tables[-1]).names, {})
    return [columns.encode(table, allow_missing=False) for table in tables]


def as_table(X: Table) -> Any:
    """A DataFrame as it is; anything else as a 2-D array or, if it holds text, a DataFrame."""
    if X is None:
        raise ValueError("X is missing: give both X and y.")
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix: give X.toarray().")
    if not isinstance(X := with_names(X), pd.DataFrame | np.ndarray):
        if hasattr(X, "against_rest"):
            raise TypeError("X is a whole Dataset: give data.X as X, and data.y as y.")
        if hasattr(X, "fit"):
            raise TypeError("X is a model: the model comes first, then X, then y.")
        rows = np.array(X, dtype=object)  # object, so that numbers beside text stay numbers
        if rows.ndim == 1 and any(np.ndim(row) for row in rows):
            raise ValueError("The rows of X differ in length: give each sample every feature.")
        X = rows
    if 0 in X.shape:
        raise ValueError(f"X is empty, with shape {X.shape}: it needs samples and features.")
    if X.ndim != 2:
        raise ValueError(
            f"X must be a 2-D table with samples in rows; got shape {X.shape}. Write "
            "X[['name']] or x.reshape(-1, 1) for one feature, X.iloc[[0]] or [x] for one sample."
        )
    if isinstance(X, pd.DataFrame) or X.dtype.kind in "biuf":
        return X
    table = pd.DataFrame(X).infer_objects()
    return table if _not_numeric(table) else table.to_numpy(dtype=float)


def take(X: Table, rows: Array) -> Any:
    """These rows of a table, by position."""
    return X.take(rows) if isinstance(X, pd.DataFrame) else X[rows]


def _not_numeric(table: Any) -> list[int]:
    if not isinstance(table, pd.DataFrame):
        return []
    return [j for j, dtype in enumerate(table.dtypes.tolist()) if dtype.kind not in "biuf"]


def _cells(table: pd.DataFrame, columns: list[int]) -> tuple[Array, pd.Index, Array]:
    """Each cell's place among the distinct values (-1 for a gap), those values, and as numbers.

    All the columns go at once: one at a time, thousands of genotypes would take seconds.
    """
    cells = table.take(columns, axis=1).to_numpy(dtype=object)
    codes, values = pd.factorize(cells.T.ravel())
    as_number = np.asarray(pd.to_numeric(values, errors="coerce"), dtype=float)
    return codes.reshape(cells.T.shape).T, pd.Index(values, dtype=object), as_number


def _categories(table: Any) -> dict[int, pd.Index]:
    """The values of each categorical column, by its position."""
    if not (columns := _not_numeric(table)):
        return {}
    codes, values, as_number = _cells(table, columns)
    is_number, kinds = ~np.isnan(as_number), table.dtypes.to_numpy()

    @cache
    def in_order(present: tuple[int, ...]) -> pd.Index:
        return pd.Index(sorted(values[list(present)], key=str), dtype=object)

    found = {}
    for j, column in zip(columns, codes.T):
        if kinds[j].kind in "mMc":
            name = table.columns[j]
            raise ValueError(f"Column {name!r} holds {kinds[j]}: turn it into real numbers.")
        present = np.unique(known := column[column >= 0])
        # Numbers with a stray word are a typing slip, which `encode` reports.
        numeric = any(2 * is_number[cells].sum() >= len(cells) for cells in (present, known))
        if isinstance(kinds[j], pd.CategoricalDtype) or not numeric:
            found[j] = in_order(tuple(present.tolist()))
    return found
