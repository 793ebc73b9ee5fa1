"""Samples to predict. Training has settled what each column is, so nothing is inferred again."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..core.checks import listing
from . import roles
from .by_columns import turned
from .by_rows import as_categories, features, sample_names
from .codes import check_codes
from .grid import Grid
from .names import fold, words_of

type Places = dict[str, list[int]]  # for each feature that is there, every place that it could be


def read_like(
    grid: Grid, X: pd.DataFrame, missing: list[Any] | None, notes: list[str]
) -> pd.DataFrame:
    """The columns of X. Those that the grid lacks are all gaps."""
    wanted = [str(name) for name in X.columns]
    found, naming = _locate(wanted, grid.names), None
    if len(found) < len(wanted):
        annotation = [
            j
            for j in range(len(grid.names))[:20]
            if j in grid.words or roles.names_things(grid.names[j])
        ]
        probes = [grid.spelled(j).tolist() for j in annotation]
        for j, names in zip(annotation, probes):
            down = _locate(wanted, names, probes)
            if len(down) > len(found):
                found, naming = down, j
    if not found:
        raise ValueError(
            f"The file has none of the features used in training: {listing(wanted)}. "
            "Give them the same names, across the top or down the side."
        )
    absent = dict.fromkeys(name for name in wanted if name not in found)
    if unsure := [name for name in found if len(found[name]) > 1 or f"{name} (2)" in absent]:
        raise ValueError(
            f"{listing(unsure, 4)}: each names several features, here or in training, and nothing "
            "says which is which. Add a column of probe names to both files, or rename them."
        )
    place = dict(sorted((places[0], name) for name, places in found.items()))
    if naming is None:
        new = _from_rows(grid, place, X, missing)
    else:
        new = _from_columns(grid, naming, place, missing)
    if missing is None:  # a code is judged against the range of the training values
        numeric = new.select_dtypes("number").columns[:101]
        known = X.set_axis(wanted, axis=1)[numeric]
        check_codes(
            np.vstack([known.min(), known.max(), new[numeric]]).astype(float), numeric.tolist()
        )
    if absent:
        notes.append(
            f"Lacks {len(absent):,} feature(s), which are left as gaps: {listing(absent)}."
        )
    gaps = {
        name: kind for name, kind in zip(wanted, X.dtypes) if name not in found and kind.kind == "O"
    }
    new = new.reindex(columns=wanted).astype(gaps).set_axis(X.columns, axis=1)
    if absent:  # so that `predict` does not take these gaps for "looked for, and not found"
        new.attrs["lacking"] = [name for name in X.columns if str(name) in absent]
    return new


def _locate(wanted: list[str], names: list[str], probes: Sequence[list[str]] = ()) -> Places:
    """As spelled; as "name (probe)"; or in another case, if that is no other feature's name."""
    exact: Places = defaultdict(list)
    spare: Places = defaultdict(list)
    known = set(wanted)
    for k, name in enumerate(names):
        with_probe = (f"{name} ({column[k]})" for column in probes if name not in known)
        identity = next((full for full in with_probe if full in known), name)
        (exact[identity] if identity in known else spare[fold(name)]).append(k)
    absent = [name for name in wanted if name not in exact]
    times = Counter(map(fold, absent))
    return exact | {n: spare[fold(n)] for n in absent if fold(n) in spare and times[fold(n)] == 1}


def _from_rows(
    grid: Grid, columns: dict[int, str], X: pd.DataFrame, missing: list[Any] | None
) -> pd.DataFrame:
    grid.blank(missing or (), columns)
    rows = np.arange(len(grid.lines))
    role = roles.roles_of(grid, [j for j in range(len(grid.names)) if j not in columns], rows)
    if 0 in role and grid.strays(0).all() and role[0] != "dates":
        role[0] = roles.IDENTIFIER  # one or two names are too few to look like names
    index, words = sample_names(grid, rows, role), categorical(X)
    categories = {
        j: as_categories(_as_in_training(grid, j, X[words[name]].dropna().unique().tolist()))
        for j, name in columns.items()
        if name in words
    }
    new = features(grid, rows, columns, categories)
    if len(blank := grid.lines[new.isna().to_numpy().all(axis=1)]):
        where = f"{grid.place.title()} {listing(blank)}"
        raise ValueError(f"{where} holds no value of any feature. Remove it.")
    return new.set_axis(index)


def categorical(X: pd.DataFrame) -> dict[str, Any]:
    """The columns of words: each one's name as text, and as it is."""
    return {str(name): name for name, kind in zip(X.columns, X.dtypes) if kind.kind not in "biuf"}


def _from_columns(
    grid: Grid, naming: int, genes: dict[int, str], missing: list[Any] | None
) -> pd.DataFrame:
    """Genes in rows. With no sample sheet, every named column of numbers is a sample."""
    rows, after = np.array(list(genes)), range(max(naming, grid.annotations) + 1, len(grid.names))
    grid.blank(missing or (), after)
    numeric = ~np.isnan(grid.numbers)[rows].all(axis=0)
    columns = [j for j in after if grid.names[j] and numeric[j]]
    columns = [j for j in columns if not roles.ANNOTATION.fullmatch(words_of(grid.names[j]))]
    if not columns:
        raise ValueError("The genes are there, but no column of numbers stands beside them.")
    return turned(grid, rows, np.array(columns), list(genes.values()))


def _as_in_training(grid: Grid, j: int, values: list[str]) -> list[str]:
    spelling = {fold(value): value for value in values} | {value: value for value in values}
    words = grid.text(j, np.arange(len(grid.lines)))
    result = [spelling.get(word) or spelling.get(fold(word), "") for word in words]
    for i, word in enumerate(words):
        if word and not result[i]:
            raise ValueError(
                f"{grid.where(i, j)} holds {word!r}, but training knew only "
                f"{listing(sorted(values))}. Correct the cell, or empty it."
            )
    return result
