"""The signs that several samples come from one individual: a column's name or shape, or names."""

import math
import re
from enum import IntEnum
from itertools import product

import numpy as np
import pandas as pd

from ..core.arrays import Array, cross_table
from .names import words_of
from .roles import INDIVIDUAL, NAMES_AMOUNTS, SUFFIX


class Sign(IntEnum):
    """How strongly a column looks like individuals."""

    NONE = 0
    DOUBTFUL = 1
    NUMBERED = 2  # shaped like them, but could be a measurement taken once on each
    CODED = 3  # shaped like them, and no measurement: P01, P02... or 1, 2...
    NAMED = 4


_NAMED = re.compile(rf"(?:{INDIVIDUAL}){SUFFIX}|(?:pat|pt|u?subj) ?(?:id|no|nr)|patienten.*|mrn")
_SAMPLES = re.compile(rf"(?:sample|specimen|case|record){SUFFIX}|id|name")
_ABBREVIATED = re.compile(r"pt|pid|pat|subj|sid|ind")  # PT is also a clotting time
_CODE = re.compile(r"[^\W\d]+[-_ .#]?\d+\w?|.*\d{3}.*")  # P01, mouse 7
_KINDS = re.compile(
    r"\b(?:well|position|tnm|icd\d*|histolog\w+|(?:sub|geno|sero)?type|mutation|variant)\b"
)
_ANSWERS = {"0", "1", "yes", "no", "y", "n", "true", "false"}
_REPLICATE = re.compile(r"(.+?)[-_. ]*(?<![a-z])(?:tech\w*?)?rep(?:licate)?[-_. ]?\w{1,2}", re.I)
_STEMS = [
    re.compile(r"(TCGA[-.]\w\w[-.]\w{4}).*"),
    re.compile(r"([^\W\d_]*[-_ ]?\d+)[-_. ]?[^\W\d_].*"),  # P01_tumour, P01b
    re.compile(r"(.*\d.*)[-_. ](?!\d{3})[^\W_]+"),  # P01_2; but in 01-003 the end is the patient
    re.compile(r"[^\W\d_]+[-_. ]((?!rep|r\d)[^\W\d_]+\d+)", re.I),  # before_P01
]
_WORD = re.compile(r"([^\W\d_]+)[-_. ]\d")  # Smith_1, but also liver_1
_PARTS = [re.compile(r"[^\W_]+"), re.compile(r"[^\W\d_]+|\d+")]
_OCCASION = r"(?:plate|batch|run|rep|replicate|day|week|[dt]) ?\d"
_SEQUENCER = re.compile(r"(?<=\d)_S\d+(?:_L\d{3})?$")  # Illumina numbers every library


def sign_of(column: pd.Series, numbers: Array | None, y: Array) -> Sign:
    """`column` is text with gaps. `numbers` holds its values if they are all whole numbers."""
    name, sizes = words_of(str(column.name)), column.value_counts()
    if len(sizes) < 2 or sizes.max() < 2 or set(sizes.index.str.lower()) <= _ANSWERS:
        return Sign.NONE
    coded = numbers is None and sizes.index.str.fullmatch(_CODE).mean() > 0.8
    serial = numbers is None or not 1 < np.nanmin(numbers) < 100
    if _NAMED.fullmatch(name) or (_ABBREVIATED.fullmatch(name) and serial):
        kinds = len(sizes) < 4 and numbers is None and not coded and len(sizes.index[0]) > 2
        return Sign.DOUBTFUL if kinds else Sign.NAMED  # donor: living or deceased
    if _SAMPLES.fullmatch(name) and len(sizes) >= 4:
        return Sign.NAMED
    mostly_repeated = 2 * column.dropna().duplicated(keep=False).sum() >= len(column)
    if len(sizes) < 2 * len(set(y)) or not (mostly_repeated or coded):
        return Sign.NONE
    values = column.to_numpy() if numbers is None else numbers
    table = _by_value_and_class(values, y)
    amount = bool(NAMES_AMOUNTS.search(name))
    if numbers is not None:
        return _sign_of_numbers(numbers, table, amount)
    if amount or _KINDS.search(name):
        return Sign.NONE
    paired = (table == 1).all() and len(table) >= 6
    pure = np.count_nonzero(table, axis=1).max() == 1
    if coded and (paired or (len(table) > 25 and (mostly_repeated or pure))):
        return Sign.CODED
    if not _one_class_each(table, 0.05 if coded else 0.001):
        return Sign.NONE
    lopsided = 3 * sizes.max() > len(column)  # as "wild type" is, among mutations
    if len(table) >= (6 if coded else 10) and not lopsided:
        return Sign.CODED
    return Sign.DOUBTFUL if coded or len(table) >= 6 else Sign.NONE


def _sign_of_numbers(numbers: Array, table: Array, amount: bool) -> Sign:
    """A marker's classes follow its order. So do patients', if the controls were numbered first."""
    if len(table) < 6:
        return Sign.NONE
    if not _one_class_each(table, 0.001):
        afresh = np.nanmin(numbers) == 1 and np.nanmax(numbers) == len(table)  # in each class
        even = table.min() == table.max() > 1
        return Sign.DOUBTFUL if afresh and even and not amount else Sign.NONE
    sizes, pure = table.sum(axis=1), np.count_nonzero(table, axis=1) == 1
    classes = table[pure & (sizes > 1)].argmax(axis=1)
    changes = np.count_nonzero(np.diff(classes))
    by_chance = len(classes) * (1 - ((np.bincount(classes) / len(classes)) ** 2).sum())
    equal = (sizes == np.median(sizes)).mean() >= 0.9
    unbroken = np.nanmax(numbers) - np.nanmin(numbers) < 1.1 * len(table)
    together = np.count_nonzero(np.diff(numbers)) < len(table)
    sure = Sign.CODED if unbroken and np.nanmin(numbers) in (0, 1) else Sign.NUMBERED
    # A strong marker's classes may alternate a little, but only where they meet.
    low, high = np.array_split(table, 2)
    apart = abs(low.sum(axis=0) / low.sum() - high.sum(axis=0) / high.sum()).max()
    scattered = (sizes == 1).mean() > 0.4 and not (unbroken or together)  # as counts are
    marker = (apart > 0.8 and not pure.all()) or (apart > 0.5 and scattered)
    if changes > max(table.shape[1], by_chance / 2) and not marker:
        return sure if (equal or unbroken or together) and not amount else Sign.DOUBTFUL
    # Its extreme values are rare, whereas the first and last patients are like any others.
    tails = sizes[0] == sizes[-1] == 1 and sizes.max() > 4
    serial = not tails and len(table) > 10
    values = np.unique(numbers[~np.isnan(numbers)])
    in_blocks = np.mean(np.diff(values) == 1) > 0.75 and not scattered  # 101, 102... 201, 202...
    counted_off = together or (serial and (unbroken or in_blocks))
    if amount or not (equal or (pure.all() and counted_off)):
        return Sign.NONE
    return sure if equal and len(table) > 10 else Sign.DOUBTFUL


def _one_class_each(table: Array, level: float) -> bool:
    """Whether nine in ten repeated values keep to one class, and chance is unlikely to do that."""
    shares = table.sum(axis=0) / table.sum()
    repeated = table[table.sum(axis=1) > 1]
    pure = np.count_nonzero(repeated, axis=1) == 1
    chance = (shares ** repeated[pure].sum(axis=1, keepdims=True)).sum(axis=1).prod()
    ways = math.log(math.comb(len(pure), int(pure.sum())))
    return bool(pure.mean() >= 0.9 and (chance == 0 or ways + math.log(chance / level) < 0))


def stems_of(names: list[str], y: Array) -> list[str] | None:
    """The individual in each name, if the names are of that kind."""
    by_form = _by_form(names, y)
    if by_form and _keeps_to_one_class(by_form, y):
        return by_form
    return _by_part(names, y) or by_form


def _by_form(names: list[str], y: Array) -> list[str] | None:
    """P01 for P01_rep1 and P01_rep2."""
    bare = [_SEQUENCER.sub("", name) for name in names]
    words = [_WORD] if all(map(_WORD.fullmatch, names)) else []
    for pattern, these in product((_REPLICATE, *_STEMS, *words), (names, bare)):
        stems = [found[1] if (found := pattern.fullmatch(name)) else name for name in these]
        sizes = pd.Series(stems).value_counts()
        # Control_rep1 and day3_a name conditions, and plate2_A01 a batch.
        kinds = sizes.index.map(words_of).str.match(_OCCASION).all()
        enough = len(sizes) >= (5 if pattern is _WORD else 2) * len(set(y)) and not kinds
        least = 1 if pattern in (_REPLICATE, _STEMS[0]) else len(names) / 4
        if enough and pd.Index(stems).duplicated(keep=False).sum() > least:
            return stems
    return None


def _by_part(names: list[str], y: Array) -> list[str] | None:
    """A part, anywhere in the names, that goes with the class: P7 in D2_P7, or 12 in liver12.

    Control_12 and treated_12 are two animals, and their 12 has both classes.
    """
    for pattern in _PARTS:
        parts = [pattern.findall(name) for name in names]
        shortest = min(map(len, parts))
        columns = ([each[i] for each in parts] for i in range(-shortest, shortest))
        for column in sorted(columns, key=lambda column: len(set(column))):
            least = 10 if column[0].isalpha() else 6  # a few words are kinds of sample
            if least <= len(set(column)) <= 0.75 * len(names) and _keeps_to_one_class(column, y):
                return column
    return None


def _keeps_to_one_class(stems: list[str], y: Array) -> bool:
    return _one_class_each(_by_value_and_class(np.array(stems), y), 0.05)


def _by_value_and_class(values: Array, y: Array) -> Array:
    """The number of samples: a row for each value, in order, and a column for each class."""
    codes, distinct = pd.factorize(values, sort=True)
    return cross_table(codes[codes >= 0], y[codes >= 0], (len(distinct), y.max() + 1))
