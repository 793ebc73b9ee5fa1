"""A student's own random numbers, and the checks that they see while they work."""

import hashlib
import textwrap
import unicodedata
from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import Any

import numpy as np

from ...core.arrays import Array, Labels
from ..exercise import UNANSWERED, Function, Verdict, agree

PRACTICE = "practice"  # the ID for self-study, which belongs to no student


def tidy_id(typed: Any) -> str:
    """Without case or spaces. Empty if the placeholder is still there."""
    if not isinstance(typed, str | int):
        return ""
    return "".join(unicodedata.normalize("NFKC", str(typed)).casefold().split()).strip(".")


def matches(given: Any, expected: Any, places: int | None) -> bool:
    """Whether, rounded to `places`, they differ by at most 1 in the last; with none, not at all."""
    if np.ndim(expected) == 0 and getattr(given, "size", None) == 1:
        given = np.asarray(given).item()  # predict gives an array even for one sample
    if places is None or np.ndim(expected) > 0:
        return agree(given, expected, 1e-9 if places is None else 1.5 * 10.0**-places)
    number = as_number(given)
    if number is None:
        return False
    # A value such as 8.505 may be rounded either way.
    rounded = (round(float(expected) + nudge, places) for nudge in (-1e-9, 1e-9))
    return any(abs(round(number, places) - right) < 1.5 * 10.0**-places for right in rounded)


def as_number(given: Any) -> float | None:
    try:
        return float(np.asarray(given).item())
    except TypeError, ValueError, OverflowError:
        return None


class Student:
    def __init__(self, student_id: Any) -> None:
        self.id = tidy_id(student_id)
        if not self.id:
            raise ValueError(
                'Put your student ID, in quotes, in the cell above: STUDENT_ID = "ab123". '
                "Then run that cell and this one."
            )

    def __repr__(self) -> str:
        if self.id == PRACTICE:
            return "Practice numbers. They earn no marks: put in your own ID before you hand in."
        return f"Numbers for {self.id}. If that is not your ID, correct it now."

    def random(self, label: str) -> np.random.RandomState:
        """A stream for this student and label. NumPy freezes RandomState, unlike Generator."""
        digest = hashlib.sha256(f"{self.id}\n{label}".encode()).digest()
        return np.random.RandomState(np.frombuffer(digest, dtype="<u4").tolist())

    def rows(self, label: str, y: Labels, *parts: dict[Any, int]) -> list[Array]:
        """Row numbers of samples that do not overlap. Each part says how many of each class."""
        rng, y = self.random(label), np.asarray(y)
        left, drawn = rng.permutation(len(y)), []
        for part in parts:
            rows = np.concatenate([left[y[left] == c][:n] for c, n in part.items()])
            if len(rows) < sum(part.values()):
                raise ValueError(f"Too few samples are left to draw {part}.")
            drawn.append(rng.permutation(rows))
            left = left[~np.isin(left, rows)]
        return drawn

    def folds(self, label: str, y: Labels, n: int) -> list[tuple[Array, Array]]:
        """Stratified folds, as `cross_validate` takes them."""
        order = self.random(label).permutation(len(y))
        fold = np.empty(len(y), dtype=int)
        fold[order[np.argsort(np.asarray(y)[order], kind="stable")]] = np.arange(len(y)) % n
        return [(np.flatnonzero(fold != f), np.flatnonzero(fold == f)) for f in range(n)]

    def options(self, label: str, texts: Sequence[str]) -> Options:
        order = self.random(label).permutation(len(texts))
        return Options(zip(ascii_uppercase, (texts[i] for i in order)))

    def check(
        self,
        name: str,
        given: Any,
        *,
        places: int | None = None,
        within: tuple[float, float] = (-np.inf, np.inf),
        among: Sequence[str] = (),
        practice: Any = None,
    ) -> None:
        """Say whether an answer has the right form.

        Courses and folders made with 0.1.0 also pass `practice`, the practice ID's answer.
        """
        if given is ...:
            report: Any = Verdict(False, UNANSWERED)
        elif fault := _fault_of_form(given, places, within, among):
            report = Verdict(False, fault)
        elif self.id == PRACTICE and practice is not None:
            report = Verdict(matches(given, practice, places), "")
        else:
            report = "The form is right. The value is marked after you hand in."
        print(f"{name}: {report}")


class Options(dict[str, str]):
    """The options of a multiple-choice question, by letter."""

    def __repr__(self) -> str:
        lines = (f"{letter}. {text}" for letter, text in self.items())
        return "\n".join(textwrap.fill(line, 88, subsequent_indent="   ") for line in lines)

    def letter(self, phrase: str) -> str:
        """The letter of the one option that holds this phrase."""
        (letter,) = (letter for letter, text in self.items() if phrase in text)
        return letter


def try_example(function: Callable[..., Any], arguments: tuple[Any, ...], result: Any) -> Verdict:
    """Whether the function gives this result, to four decimals."""
    return Function(lambda *_: result, [arguments], tolerance=1e-4).judge(function)


def check_example(function: Callable[..., Any], arguments: tuple[Any, ...], result: Any) -> None:
    print(try_example(function, arguments, result))


def _fault_of_form(
    given: Any, places: int | None, within: tuple[float, float], among: Sequence[str]
) -> str:
    if among:
        fits = any(matches(given, option, None) for option in among)
        return "" if fits else f"Give one of {', '.join(among)}, in quotes."
    if (number := as_number(given)) is None:
        return "Give one number."
    if not np.isfinite(number):
        return f"That is {number}. Look for a division by zero, or a missing value."
    if not within[0] <= number <= within[1]:
        return f"It must lie between {within[0]:g} and {within[1]:g}."
    return "Give a whole number." if places is None and abs(number - round(number)) > 1e-9 else ""
