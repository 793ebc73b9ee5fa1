"""Samples to predict. Training has settled what each column is, so nothing is inferred again."""

import numpy as np
import pandas as pd

from ..core.checks import listing
from . import roles
from .by_columns import turned
from .by_rows import features, sample_names
from .grid import Grid, read_grid
from .layout import Layout
from .names import fold, numbered


def read_like(layout: Layout, X: pd.DataFrame) -> pd.DataFrame:
    wanted = [str(name) for name in X.columns]
    found = _locate(wanted, layout.names)
    known = {
        found[name]: X.iloc[:, k].dropna().unique().tolist()
        for k, (name, kind) in enumerate(zip(wanted, X.dtypes))
        if kind.kind not in "biuf" and name in found
    }
    grid = read_grid(layout, known, [])
    if len(found) < len(wanted):
        down = {j: _locate(wanted, grid.spelled(j).tolist()) for j in range(min(10, layout.width))}
        naming = max(down, key=lambda j: len(down[j]))
        if len(down[naming]) == len(wanted):
            return _from_columns(grid, naming, down[naming]).set_axis(X.columns, axis=1)
        found = max(found, down[naming], key=len)
        absent = listing(name for name in wanted if name not in found)
        raise ValueError(
            f"The file lacks feature(s) used in training: {absent}. Add them under those names, "
            "with empty cells for what was not measured."
        )
    columns = {j: name for name, j in found.items()}
    rows = np.arange(len(grid.lines))
    role = {j: roles.role_of(grid, j, rows) for j in range(layout.width) if j not in columns}
    if 0 in role and grid.strays(0).all() and role[0] != "dates":
        role[0] = roles.IDENTIFIER  # one or two names are too few to look like names
    categories = {j: _as_in_training(grid, j, values) for j, values in known.items()}
    new = features(grid, rows, columns, categories)
    if len(blank := grid.lines[new.isna().to_numpy().all(axis=1)]):
        raise ValueError(f"Line {listing(blank)} holds no value of any feature. Remove it.")
    return new.set_axis(sample_names(grid, rows, role)).set_axis(X.columns, axis=1)


def _locate(wanted: list[str], names: list[str]) -> dict[str, int]:
    """Where each wanted name is: as spelled, or in another case if that is not ambiguous."""
    exact = {name: j for j, name in enumerate(numbered(names, []))}
    spare: dict[str, list[int]] = {}
    for name in exact.keys() - set(wanted):
        spare.setdefault(fold(name), []).append(exact[name])
    found = {}
    for name in wanted:
        if name in exact:
            found[name] = exact[name]
        elif spare and len(spare.get(fold(name), ())) == 1:
            found[name] = spare.pop(fold(name))[0]
    return found


def _from_columns(grid: Grid, naming: int, found: dict[str, int]) -> pd.DataFrame:
    """Genes in rows. With no sample sheet, every named column of numbers is a sample."""
    rows = np.array(list(found.values()))
    numeric = ~np.isnan(grid.numbers)[rows].all(axis=0)
    columns = [j for j, name in enumerate(grid.names) if j > naming and name and numeric[j]]
    columns = [j for j in columns if not roles.ANNOTATION.fullmatch(fold(grid.names[j]))]
    if not columns:
        raise ValueError("The genes are there, but no column of numbers stands beside them.")
    return turned(grid, rows, np.array(columns), list(found))


def _as_in_training(grid: Grid, j: int, values: list[str]) -> pd.Series:
    spelling = {fold(value): value for value in values} | {value: value for value in values}
    words = grid.text(j)
    result = words.map(lambda w: spelling.get(w, spelling.get(fold(w))), na_action="ignore")
    if len(unseen := np.flatnonzero(result.isna() & words.notna())):
        raise ValueError(
            f"{grid.where(unseen[0], j)} holds {words[unseen[0]]!r}, but training knew only "
            f"{listing(sorted(values))}. Correct the cell, or empty it."
        )
    return result
