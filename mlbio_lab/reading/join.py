"""Match the columns of a matrix to the rows of a sample sheet, by name and never by position."""

from collections import Counter

import numpy as np

from ..core.checks import listing
from .grid import Grid
from .long_format import long_format
from .names import fold, loosely
from .roles import IDENTIFIER, ROW_NUMBERS, role_of


def sample_names_in(sheet: Grid) -> list[str]:
    """What the header of the matrix might hold: the cells of the columns that hardly repeat."""
    columns = [[word for word in words if word] for words in sheet.words.values()]
    return [word for words in columns if 2 * len(set(words)) > len(words) for word in words]


def join(sheet: Grid, matrix: Grid, label: int, notes: list[str]) -> dict[int, int]:
    """For each sample's column of the matrix, its row of the sheet."""
    key, pairs = _naming_column(sheet, matrix, label, notes)
    words, header = sheet.spelled(key), matrix.names
    for place, names in (("sample sheet", words), ("header", header)):
        counts = Counter(names)
        used = [words[i] if names is words else header[j] for j, i in pairs.items()]
        if twice := sorted({name for name in used if counts[name] > 1}):
            raise ValueError(f"The {place} has {listing(twice)} twice. Give each sample one name.")
    if changed := [(header[j], words[i]) for j, i in pairs.items() if header[j] != words[i]]:
        notes.append(
            f"Matched {len(changed)} name(s) spelled otherwise in the sample sheet, such as "
            f"{changed[0][0]!r} to {changed[0][1]!r}."
        )
    if absent := [word for word in np.delete(words, list(pairs.values())) if word]:
        notes.append(f"In the sample sheet but not in the table: {listing(absent)}.")
    return pairs


def _naming_column(
    sheet: Grid, matrix: Grid, label: int, notes: list[str]
) -> tuple[int, dict[int, int]]:
    """The column that names the samples, and its pairs. If names are numbers, others match too."""
    columns = {j: sheet.spelled(j) for j in range(len(sheet.names)) if j != label}
    pairings = {j: _pair(words.tolist(), matrix.names) for j, words in columns.items()}
    most = max(map(len, pairings.values()), default=0)
    if most < 2:
        raise ValueError(_why_no_match(sample_names_in(sheet), matrix))
    # One extra or missing sample must not be enough to hand the join to the wrong column.
    close = [j for j in columns if 2 * len(pairings[j]) > most]
    close = [j for j in close if len(pairings[j]) == most or len({*columns[j]}) == len(columns[j])]
    rows = np.arange(len(sheet.lines))
    role = {j: role_of(sheet, j, rows) for j in close}
    counting = [j for j in close if role[j] == ROW_NUMBERS and not sheet.names[j]]
    if IDENTIFIER in role.values():  # R and pandas add row numbers, which yield to real names
        close = [j for j in close if j not in counting]
    key = max(close, key=lambda j: len(pairings[j]))
    if rivals := [j for j in close if not pairings[j].items() <= pairings[key].items()]:
        raise ValueError(
            f"Columns {listing(sheet.names[j] or j + 1 for j in [key, *rivals])} of the sample "
            "sheet match the header about equally well, in different orders. Remove the wrong one."
        )
    if counting:
        other = "" if key in counting else f"column {sheet.names[key] or key + 1!r}, not its "
        notes.append(f"Joined by the sample sheet's {other}row numbers: check that this is right.")
    return key, pairings[key]


def _why_no_match(names: list[str], matrix: Grid) -> str:
    for j in list(matrix.words)[:20]:
        times = Counter(matrix.spelled(j).tolist())
        if sum(times[name] > 1 for name in set(names)) >= 2:
            return long_format(matrix.names[j], "...", "...")
    start = (
        f"No column of the sample sheet holds the names in the header. The sheet has "
        f"{listing(names, 4)}, and the header {listing(filter(None, matrix.names), 4)}."
    )
    for name in names[:10]:
        if longer := [h for h in matrix.names if f" {loosely(name)} " in f" {loosely(h)} "]:
            fits = f"both {longer[0]!r} and {longer[1]!r}" if longer[1:] else repr(longer[0])
            return f"{start} {name!r} fits {fits}: write the header's full names in the sheet."
    return f"{start} With samples=, the table must have genes in rows and a column for each sample."


def _pair(names: list[str], header: list[str]) -> dict[int, int]:
    """Equal names first; then looser likenesses, where they leave only one candidate each way."""
    rows = {name: i for i, name in enumerate(names) if name}
    pairs = {j: rows[name] for j, name in enumerate(header) if name in rows}
    for key in (fold, loosely):
        used = set(pairs.values())
        left = [(key(name), i) for i, name in enumerate(names) if name and i not in used]
        top = [(key(name), j) for j, name in enumerate(header) if name and j not in pairs]
        counts, tops, rows = Counter(k for k, _ in left), Counter(k for k, _ in top), dict(left)
        pairs |= {j: rows[k] for k, j in top if counts[k] == tops[k] == 1}
    return dict(sorted(pairs.items()))
