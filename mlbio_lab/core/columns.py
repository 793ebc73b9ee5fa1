"""Turn a table into numbers, and hold every later table to the same columns."""

from dataclasses import dataclass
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
        found = {j: _categories(table.iloc[:, j]) for j in _not_numeric(table)}
        return cls(names, {j: values for j, values in found.items() if values is not None})

    def name(self, j: int) -> str:
        return f"x{j}" if isinstance(self.names, pd.RangeIndex) else str(self.names[j])

    def align(self, X: Table) -> Any:
        """X with its columns in training's order: by name if both have names."""
        table = as_table(X)
        names = getattr(table, "columns", pd.RangeIndex(0))
        named = not any(isinstance(index, pd.RangeIndex) for index in (names, self.names))
        if named and not names.equals(self.names):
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
            for j in special:
                numbers[:, j] = self._encode_column(j, table.iloc[:, j])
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

    def _encode_column(self, j: int, column: pd.Series) -> Array:
        if j in self.categories:
            codes, values = pd.factorize(column.to_numpy())
            return np.append(
                self.categories[j].get_indexer(pd.Index(values, dtype=object)), np.nan
            )[codes]
        numbers = pd.to_numeric(column.astype(object), errors="coerce")
        if len(words := column[numbers.isna() & column.notna()]):
            raise ValueError(
                f"Column {self.name(j)!r} holds numbers but also text: {listing(words.unique())}. "
                "Correct those cells, or mark a column of categories with .astype('category')."
            )
        return numbers.to_numpy(dtype=float, na_value=np.nan)

    def _refuse(self, bad: Array, problem: str) -> None:
        if bad.any():
            names = [self.name(int(j)) for j in np.flatnonzero(bad.any(axis=0))]
            raise ValueError(f"Column {listing(names, 3)} holds {problem}.")


def as_table(X: Table) -> Any:
    """A DataFrame as it is; anything else as a 2-D array or, if it holds text, a DataFrame."""
    if X is None:
        raise ValueError("X is missing: give both X and y.")
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix: give X.toarray().")
    if not isinstance(X, pd.DataFrame | np.ndarray):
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
    codes, kinds = pd.factorize(table.dtypes.to_numpy())
    return np.flatnonzero(np.array([kind.kind not in "biuf" for kind in kinds])[codes]).tolist()


def _categories(column: pd.Series) -> pd.Index | None:
    """The values of a categorical column, or None for a numeric one."""
    if column.dtype.kind in "mMc":
        raise ValueError(f"Column {column.name!r} holds {column.dtype}: turn it into real numbers.")
    codes, values = pd.factorize(column.to_numpy())
    if not isinstance(column.dtype, pd.CategoricalDtype):
        is_number = ~pd.isna(pd.to_numeric(values.astype(object), errors="coerce"))
        # Numbers with a stray word are a typing slip, which `encode` reports.
        if 2 * is_number.sum() >= len(values) or is_number[codes[codes >= 0]].mean() >= 0.5:
            return None
    return pd.Index(sorted(values, key=str), dtype=object)
