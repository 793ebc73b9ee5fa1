"""Names and words as people type them: in any case, and with stray spaces."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

import pandas as pd

from ..core.checks import listing

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
    rf"|\d\d?[-/. ]+{_MONTH}(?:[-/., ]+\d{{2,4}})?|{_MONTH}[-/. ]+\d+(?:,? \d{{4}})?)"
    r"(?:[ T,]+\d\d?:\d\d.*)?|\d\d?:\d\d(?::\d\d)?",
    re.IGNORECASE,
)
_ALIGNER = re.compile(
    r"(?:aligned)?(?:[-./ ](?:aligned|sort\w*|out|\w*dup|filtered|accepted hits))*\.bam$"
)


def tidy(word: Any) -> str:
    return " ".join(unicodedata.normalize("NFC", str(word)).replace("\u200b", "").split())


def fold(word: Any) -> str:
    """What is left of a word without its case, spacing, kind of dash and final full stop."""
    word = tidy(unicodedata.normalize("NFKC", str(word)).replace("_", " ")).casefold()
    return re.sub("[−–—]", "-", word).removesuffix(".") or word


def words_of(name: str) -> str:
    """A name word by word, so that "SampleID" holds "id", and "lipid" and the gene ID2 do not."""
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name))


def loosely(name: str) -> str:
    """What is left of a sample's name after R (X01.a for 01-a), Excel (7 for 007) or an aligner."""
    name = fold(name)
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
        close = difflib.get_close_matches(str(name), names, 1)
        guess = f" Did you mean {close[0]!r}?" if close else ""
        known = listing(filter(None, names), 12)
        raise ValueError(f"{setting}={name!r} is not among the columns: {known}.{guess}{advice}")
    return found[0]


def numbered(names: Sequence[str], notes: list[str]) -> list[str]:
    """Names for features: the second TP53 becomes "TP53 (2)"."""
    seen: Counter[str] = Counter()
    taken, result = set(names), []
    for name in names:
        seen[name] += 1
        while name and seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        result.append(f"{name} ({seen[name]})" if name and seen[name] > 1 else name)
    if repeated := [name for name, count in seen.items() if name and count > 1]:
        notes.append(f"Repeated names, all kept and numbered (2), (3)...: {listing(repeated)}.")
    dates = [name for name in seen if DATE.fullmatch(name)]
    if 0 < len(dates) < len(seen) / 2:
        notes.append(
            f"Names that look like dates, kept as they are: {listing(dates)}. "
            "Excel does this to genes such as MARCH1 and SEPT2."
        )
    return result


def one_spelling(words: pd.Series, notes: list[str]) -> pd.Series:
    """Give "Tumour" and "tumour" whichever spelling is commoner."""
    counts = words.value_counts().sort_index(ascending=False)
    if all(re.fullmatch(r"(?:([a-z])/?\1)+", word, re.IGNORECASE) for word in counts.index):
        return words  # genotypes: Aa is not aa
    usual: dict[str, str] = {}
    for word in counts.sort_values(ascending=False, kind="stable").index:
        usual.setdefault(fold(word), word)
    changes = {word: usual[fold(word)] for word in counts.index if word != usual[fold(word)]}
    if changes:
        shown = ", ".join(f"{old!r} as {new!r}" for old, new in list(changes.items())[:6])
        notes.append(f"In {words.name!r}, read {shown}{' and so on' * (len(changes) > 6)}.")
    return words.map(lambda word: changes.get(word, word))
