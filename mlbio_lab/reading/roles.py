"""Tell features from the columns that must not be: names, row numbers, dates, the label again."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from ..core.arrays import Array, cross_table
from .grid import Grid
from .names import DATE, fold, words_of
from .numerals import EITHER

NUMBERS, CATEGORIES = "numbers", "categories"
IDENTIFIER, ROW_NUMBERS, EMPTY = "an identifier", "row numbers", "no values"
MOST_CATEGORIES = 25
ENOUGH = 10  # samples, for a pattern in a column not to be chance

INDIVIDUAL = "patient|subject|participant|volunteer|donor|person|individual|animal|mouse|rat"
SUFFIX = " ?(?:id|no|nr|num|number|name|code)?"
_NAMES_THINGS = re.compile(
    rf"(?:{INDIVIDUAL}|sample|case|specimen|record|row|tube){SUFFIX}"
    r"|(?:.* )?(?:id|identifier|barcode|accession)"
    r"|(?:pat|pt|u?subj|study|lab) ?(?:id|no|nr)|(?:.* )?nr|.*nummer|id .*|name|index|mrn"
)
_NAMES_SAMPLES = re.compile(rf"(?:sample|specimen){SUFFIX}|id")
NAMES_AMOUNTS = re.compile(
    r"\b(?:age|dose|time|(?:hour|day|week|month|year|count)s?|passage"
    r"|grade|stage|score|level|weight|height|mmse|moca|gleason|nihss|cd\d+|ki ?67)\b"
)
_NAMES_DATES = re.compile(r"(?:.* )?date|date(?: .*)?|dob")
_NAMES_SERIALS = re.compile(r"(?:.* )?(?:no|num|code|serial)|(?:serial|lab|study) number|number")
DEPTH = re.compile(
    r"n ?(?:count|feature|gene|umi|read)s?(?: rna| by counts)?|lib(?:rary)? ?size.*|size ?factors?"
    r"|(?:log1p )?(?:total|mapped) (?:count|read|umi)s|(?:seq|sequencing|read) depth"
)
_NAMES_REMARKS = re.compile(r"(?:note|comment|remark)s?")
ANNOTATION = re.compile(
    r"chr|chrom|chromosome|start|end|strand|(?:gene )?length|entrez.*|gene ?id|description"
    r"|(?:probe ?(?:set)? ?)?id"
)
_QUANTITY = re.compile(r"[$€£]? ?[-+−]?[\d.,]*\d(?: ?[%$€£]| [^\W\d]\S*)?")


def roles_of(grid: Grid, columns: Collection[int], rows: Array) -> dict[int, str]:
    """As `role_of`, but passing quickly over the many columns that are plainly measurements."""
    chosen = np.isin(np.arange(len(grid.lines)), rows)[:, None]
    low = np.fmin.reduce(grid.numbers, where=chosen, initial=np.nan)
    high = np.fmax.reduce(grid.numbers, where=chosen, initial=np.nan)
    with np.errstate(invalid="ignore"):
        run = (
            (low == np.floor(low)) & (len(rows) - 1 <= high - low) & (high - low < 1.2 * len(rows))
        )
    plain = (~np.isnan(low) & ~run).tolist()

    def needs_a_look(j: int) -> bool:
        if j in grid.words or not (plain[j] and grid.names[j]):
            return True
        name = words_of(grid.names[j])
        return any(p.fullmatch(name) for p in (_NAMES_THINGS, _NAMES_DATES, _NAMES_SERIALS, DEPTH))

    return {j: role_of(grid, j, rows) if needs_a_look(j) else NUMBERS for j in columns}


def names_things(name: str) -> bool:
    return bool(_NAMES_THINGS.fullmatch(words_of(name)))


def role_of(grid: Grid, j: int, rows: Array) -> str:
    """NUMBERS, CATEGORIES, or the reason why this column is no feature."""
    x = grid.numbers[rows, j]
    known, strays = x[~np.isnan(x)], grid.strays(j)[rows]
    if not (len(known) or strays.any()):
        return EMPTY
    whole = bool((known == known.round()).all())
    counts_up = whole and len(known) == len(x) and bool((np.diff(x) > 0).all())
    if not grid.names[j]:
        in_order = counts_up and x[0] <= ENOUGH and not grid.spelled(j)[0].startswith("00")
        return ROW_NUMBERS if in_order else IDENTIFIER if j == 0 else "no name"
    name = words_of(grid.names[j])
    # Sample 12.3 is the third of patient 12, but an index of 12.3 is a measurement.
    if _NAMES_THINGS.fullmatch(name) and (whole or strays.any() or _NAMES_SAMPLES.fullmatch(name)):
        return IDENTIFIER
    if _NAMES_DATES.fullmatch(name):
        return "dates"
    if DEPTH.fullmatch(name) and len(grid.names) > 50:
        return "sequencing depth"
    if _NAMES_SERIALS.fullmatch(name) and counts_up and len(x) >= ENOUGH:  # NO is also a gas
        return IDENTIFIER
    if strays.any():
        if _NAMES_REMARKS.fullmatch(name):
            return "remarks"
        return _role_of_text(np.array(grid.text(j, rows), dtype=object), strays)
    if whole and len(x) >= 3 and len(np.unique(known)) == len(x):
        if j in grid.words and any(re.fullmatch(r"0\d+", word) for word in grid.spelled(j)):
            return IDENTIFIER
        # Among hundreds of genes and few samples, some counts form a run by chance.
        among_genes = len(grid.names) > 100 and j >= 5 and len(x) < 2 * ENOUGH
        if among_genes or NAMES_AMOUNTS.search(name):
            return NUMBERS
        if len(x) < ENOUGH:
            return ROW_NUMBERS if counts_up and x[0] <= 1 and np.ptp(x) < len(x) else NUMBERS
        if np.ptp(x) < 1.2 * len(x):
            return ROW_NUMBERS
    return NUMBERS


def _role_of_text(column: Array, strays: Array) -> str:
    cells, words = Counter(filter(None, column.tolist())), Counter(column[strays].tolist())
    filled = cells.total()

    def matching(pattern: re.Pattern[str]) -> int:
        return sum(count for word, count in words.items() if pattern.fullmatch(word))

    if matching(DATE) > filled / 2:
        return "dates"
    # Numbers with some words among them, or with units, are for `Grid.take` to refuse.
    if 2 * words.total() <= filled or 2 * len(words) <= len(cells):
        return NUMBERS
    levels = len(set(map(fold, cells)))
    numeric = _QUANTITY if levels > 5 else EITHER  # "24 h" and "48 h" may be categories
    if matching(numeric) > words.total() / 2:
        return NUMBERS
    if levels == 1:
        return "one word throughout"
    if 2 * filled <= len(column) and (levels == filled or filled < min(ENOUGH, len(column) / 10)):
        return "remarks"
    few = min(5, filled - 1)  # in a small table, one repeat is all that can be asked
    if levels <= min(MOST_CATEGORIES, max(2, few, filled / 2)):
        return CATEGORIES
    return IDENTIFIER if 2 * filled > len(column) else "remarks"


def gives_away(values: Array, classes: Array) -> bool:
    """Whether a column is the label under another name. Both are codes, with -1 for a gap."""
    n, values, classes = len(values), values[values >= 0], classes[values >= 0]
    if len(values) < max(ENOUGH, n / 2):
        return False
    met = cross_table(values.astype(int), classes, (int(values.max()) + 1, classes.max() + 1)) > 0
    return bool(1 < met.sum() == met.any(axis=0).sum() == met.any(axis=1).sum())


def has_few_values(numbers: Array, rows: Array, classes: Array) -> Array:
    """The columns that are constant in one class and not in all: a sieve for `gives_away`."""
    some, others = numbers[rows[classes == 0][:20]], numbers[rows[classes != 0][:20]]
    low = np.fmin.reduce(some)
    return (low == np.fmax.reduce(some)) & ~(others == low).any(axis=0)


def doubtful(grid: Grid, columns: list[int], rows: Array) -> list[int]:
    """Whole numbers that never repeat, or that Excel would show as dates from 2000 to 2040."""
    found = []
    first = grid.numbers[rows[0]]
    fraction = (first > np.floor(first)).tolist()
    for j in (j for j in columns[:2000] if not fraction[j]):
        x = grid.numbers[rows, j]
        x = x[~np.isnan(x)]
        # A few numbers seldom repeat anyway, so then only the first column is suspect.
        if len(x) >= (3 if j == 0 else ENOUGH) and (x == x.round()).all():
            days = 36526 <= x.min() < x.max() < 51502
            if days or len(set(x)) == len(x):
                found.append(j)
        if len(found) > 3:  # so many such columns are counts
            return found[:1] if found[0] == 0 else []
    return found
