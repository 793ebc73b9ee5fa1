"""Names and words as people type them: in any case, and with stray spaces."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from ..core.checks import listing

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
    rf"|\d\d?[-/. ]+{_MONTH}(?:[-/., ]+\d{{2,4}})?|{_MONTH}[-/. ]+\d+(?:,? \d{{4}})?)"
    r"(?:[ T,]+\d\d?:\d\d.*)?|\d\d?:\d\d(?::\d\d)?",
    re.IGNORECASE,
)
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")
_GENOTYPE = re.compile(r"(?:([a-z])/?\1)+", re.IGNORECASE)
_ALIGNER = re.compile(
    r"(?:aligned)?(?:[-./ ](?:aligned|sort\w*|out|\w*dup|filtered|accepted hits))*\.bam$"
)


def tidy(word: Any) -> str:
    return " ".join(unicodedata.normalize("NFC", str(word)).replace("\u200b", "").split())


def fold(word: Any) -> str:
    """What is left of a word without its case, spacing, kind of dash and final full stop."""
    if (word := str(word)).isascii() and word.isalnum():
        return word.lower()
    word = tidy(unicodedata.normalize("NFKC", str(word)).replace("_", " ")).casefold()
    return re.sub("[−–—]", "-", word).removesuffix(".") or word


def words_of(name: str) -> str:
    """A name word by word, so that "SampleID" holds "id", and "lipid" and the gene ID2 do not."""
    return fold(_BETWEEN_WORDS.sub(" ", name))


def loosely(name: str) -> str:
    """What is left of a sample's name after R (X01.a for 01-a), Excel (7 for 007) or an aligner."""
    name = fold(name)
    if name.isalnum() and name[0] not in "0x":
        return name
    if name.endswith(".bam"):
        name = _ALIGNER.sub("", name).rpartition("/")[2]
    return re.sub(r"^x?0*(?=\d)", "", re.sub(r"\W+", " ", name).strip()) or name


def positions(name: Any, names: Sequence[str]) -> list[int]:
    """Where this name is: as it was typed, or failing that in any spelling."""
    exact, folded = tidy(name), fold(name)
    return [j for j, other in enumerate(names) if other == exact] or [
        j for j, other in enumerate(names) if fold(other) == folded
    ]


def find(setting: str, name: Any, names: Sequence[str], advice: str = "") -> int:
    """The one column that a setting such as label= names."""
    found = positions(name, names)
    if len(found) > 1:
        raise ValueError(f"{setting}={name!r} names {len(found)} columns: rename all but one.")
    if not found:
        if channels := [other for other in names if fold(other).startswith(f"{fold(name)}:ch")]:
            raise ValueError(
                f"{setting}={name!r} is ambiguous: choose from {listing(sorted(channels))}."
            )
        close = difflib.get_close_matches(str(name), names, 1)
        guess = f" Did you mean {close[0]!r}?" if close else ""
        known = listing(filter(None, names), 12)
        raise ValueError(f"{setting}={name!r} is not among the columns: {known}.{guess}{advice}")
    return found[0]


def numbered(names: Sequence[str], notes: list[str]) -> list[str]:
    """Names for features: the second TP53 becomes "TP53 (2)"."""
    seen, result = Counter(names), list(names)
    if repeated := [name for name, count in seen.items() if name and count > 1]:
        notes.append(
            f"Repeated names, all kept and numbered (2), (3)...: {listing(repeated)}. They cannot "
            "be told apart in another file, so give each a name of its own if you will predict."
        )
        used: Counter[str] = Counter()
        for k, name in enumerate(names):
            used[name] += 1
            if name and used[name] > 1:
                while f"{name} ({used[name]})" in seen:
                    used[name] += 1
                result[k] = f"{name} ({used[name]})"
    dates = [name for name in seen if DATE.fullmatch(name)]
    if 0 < len(dates) < len(seen) / 2:
        notes.append(
            f"Names that look like dates, kept as they are: {listing(dates)}. "
            "Excel does this to genes such as MARCH1 and SEPT2."
        )
    return result


def one_spelling(words: list[str], column: str, notes: list[str]) -> list[str]:
    """Give "Tumour" and "tumour" whichever spelling is commoner."""
    counts = Counter(filter(None, words))
    if all(map(_GENOTYPE.fullmatch, counts)):
        return words  # Aa is not aa
    usual = {fold(word): word for word in sorted(counts, key=lambda word: (counts[word], word))}
    changes = {word: usual[fold(word)] for word in counts if word != usual[fold(word)]}
    if not changes:
        return words
    shown = ", ".join(f"{old!r} as {new!r}" for old, new in list(changes.items())[:6])
    notes.append(f"In {column!r}, read {shown}{' and so on' * (len(changes) > 6)}.")
    return [changes.get(word, word) for word in words]


def is_respelling(a: str, b: str) -> bool:
    """Whether two names differ by a hyphen, a plural, or one slip inside a long word."""
    if _GENOTYPE.fullmatch(a):
        return False
    a, b = sorted((fold(a), fold(b)), key=len)
    short, long = (re.sub(r"(?<=[a-z])[- ](?=[a-z]{3})", "", word) for word in (a, b))
    if long in (short, f"{short}s"):
        return len(short) > 3
    same = _shared(a, b)
    end = _shared(a[same:][::-1], b[same:][::-1])
    x, y = a[same : len(a) - end], b[same : len(b) - end]
    before, after = re.split(r"[^a-z]", b[:same])[-1], re.split(r"[^a-z]", b[same:])[0]
    slip = (len(y) == 1 and end > 0) or (len(y) == 2 and x == y[::-1])
    return slip and (x + y).isalpha() and len(before) >= 2 and len(before + after) >= 5


def _shared(a: str, b: str) -> int:
    """The number of letters with which both begin."""
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(a, b))))
