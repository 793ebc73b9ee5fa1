"""Tell features from the columns that must not be: names, row numbers, dates, the label again."""

import re

import numpy as np
import pandas as pd

from ..core.arrays import Array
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
NAMES_AMOUNTS = re.compile(
    r"\b(?:age|dose|time|(?:hour|day|week|month|year|count)s?|passage"
    r"|grade|stage|score|level|weight|height)\b"
)
_NAMES_DATES = re.compile(r"(?:.* )?date|date(?: .*)?|dob")
ANNOTATION = re.compile(
    r"chr|chrom|chromosome|start|end|strand|(?:gene )?length|entrez.*|gene ?id|description"
)
_QUANTITY = re.compile(r"[$€£]? ?[-+−]?[\d.,]*\d(?: ?[%$€£]| [^\W\d]\S*)?")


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
    if _NAMES_THINGS.fullmatch(name) and (whole or strays.any()):
        return IDENTIFIER
    if _NAMES_DATES.fullmatch(name):
        return "dates"
    if strays.any():
        return _role_of_text(grid.text(j).iloc[rows], strays)
    if whole and len(x) >= 3 and len(np.unique(known)) == len(x):
        if j in grid.words and grid.spelled(j).str.fullmatch(r"0\d+").any():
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


def _role_of_text(column: pd.Series, strays: Array) -> str:
    cells, words = column.dropna(), column[strays]
    if words.str.fullmatch(DATE).sum() > len(cells) / 2:
        return "dates"
    # Numbers with some words among them, or with units, are for `Grid.measurements` to refuse.
    if 2 * len(words) <= len(cells) or 2 * words.nunique() <= cells.nunique():
        return NUMBERS
    levels = cells.map(fold).nunique()
    numeric = _QUANTITY if levels > 5 else EITHER  # "24 h" and "48 h" may be categories
    if words.str.fullmatch(numeric).mean() > 0.5:
        return NUMBERS
    if levels == 1:
        return "one word throughout"
    few = min(5, len(cells) - 1)  # in a small table, one repeat is all that can be asked
    if levels <= min(MOST_CATEGORIES, max(2, few, len(cells) / 2)):
        return CATEGORIES
    return IDENTIFIER if 2 * len(cells) > len(column) else "remarks"


def gives_away(column: pd.Series, y: pd.Series) -> bool:
    """Whether a column of categories or codes is the label under another name."""
    values, classes = pd.factorize(column)[0], pd.factorize(y)[0]
    values, classes = values[values >= 0], classes[values >= 0]
    pairs = len(np.unique(values * len(y) + classes))
    one_to_one = pairs == len(np.unique(values)) == len(np.unique(classes))
    return len(values) >= max(ENOUGH, len(y) / 2) and pairs > 1 and one_to_one


def has_few_values(numbers: Array, one_class: Array) -> Array:
    """The columns that are constant in these rows: a quick sieve for `gives_away`."""
    some = numbers[one_class[:50]]
    return np.fmin.reduce(some) == np.fmax.reduce(some)


def doubtful(grid: Grid, columns: list[int], rows: Array) -> list[int]:
    """Whole numbers that never repeat, or that Excel would show as dates from 2000 to 2040."""
    found = []
    for j in columns:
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
