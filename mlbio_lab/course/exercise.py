"""Check an answer at once, and name the misconception behind the common wrong ones."""

import copy
import importlib.util
from collections.abc import Callable, Sequence, Sized
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

import numpy as np

from ..core.checks import check_choice
from .verdict import UNANSWERED, Verdict

TWO_DECIMALS = 0.005


@dataclass(frozen=True)
class Exercise:
    _: KW_ONLY
    hint: str = ""  # text, with `code` in backticks
    solution: str = ""  # the code that a student would write
    remark: str = ""  # shown with a right answer
    wrong: Sequence[Any] = ()  # plausible wrong answers, which the tests prove to fail

    def judge(self, given: Any) -> Verdict:
        raise NotImplementedError


@dataclass(frozen=True)
class Value(Exercise):
    """A number, a list of numbers, or a word. `mistakes` maps a message to the value behind it.

    A number needs two decimals, and any further digits must be right too. Give an absolute
    `tolerance` where honest answers differ, as when they are read from a picture.
    """

    answer: Any
    mistakes: dict[str, Any] = field(default_factory=dict)
    tolerance: float | None = None

    def judge(self, given: Any) -> Verdict:
        if _blank(given):
            return Verdict(False, UNANSWERED)
        if self._matches(given, self.answer):
            return Verdict(True, self.remark)
        for message, value in self.mistakes.items():
            if self._matches(given, value):
                return Verdict(False, message)
        if _kind(given) != _kind(self.answer):
            return Verdict(False, f"The answer is {_kind(self.answer)}; you gave {_kind(given)}.")
        if _kind(given) == "a number":
            if 0 < self.answer <= 1 and agree(given / 100, self.answer, TWO_DECIMALS):
                return Verdict(False, "That is a percentage. Give it as a share, from 0 to 1.")
            if _is_rounded(given, self.answer):
                return Verdict(
                    False, "You are close: that is the answer rounded. Give more digits."
                )
        return Verdict(False, "Work it through once more, rounding only at the end.")

    def _matches(self, given: Any, value: Any) -> bool:
        if self.tolerance is not None:
            return agree(given, value, self.tolerance)
        if _kind(given) == _kind(value) == "a number":
            # 0.15 is 0.1538 rounded, but 0.1525 comes from another formula.
            last_digit = max(10.0 ** -_decimals(given), TWO_DECIMALS / 10)
            return agree(given, value, min(last_digit, TWO_DECIMALS))
        return agree(given, value, TWO_DECIMALS)


@dataclass(frozen=True)
class Function(Exercise):
    """A function that must agree with `answer` on each case, a tuple of arguments."""

    answer: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: dict[str, Callable[..., Any]] = field(default_factory=dict)
    tolerance: float = 1e-6

    def judge(self, given: Any) -> Verdict:
        if not callable(given):
            return Verdict(False, "Give check the function itself: its name, with no brackets.")
        results = self._run(given)
        if all(result is ... for result in results):
            return Verdict(False, UNANSWERED)
        expected = self._run(self.answer)
        wrong = [i for i, same in enumerate(self._compare(results, expected)) if not same]
        if not wrong:
            return Verdict(True, self.remark)
        for message, mistake in self.mistakes.items():
            if all(self._compare(results, self._run(mistake))):
                return Verdict(False, message)
        result, case = results[wrong[0]], ", ".join(map(_show, self.cases[wrong[0]]))
        if result is None:
            return Verdict(False, "Your function gives nothing back: it needs a return line.")
        if isinstance(result, Exception):
            return Verdict(False, f"Given {case}, it stops with {type(result).__name__}: {result}")
        right = _show(expected[wrong[0]])
        return Verdict(
            False, f"Given {case}, it returns {_show(result)} and should return {right}."
        )

    def _run(self, function: Callable[..., Any]) -> list[Any]:
        results = []
        for case in self.cases:
            try:
                with np.errstate(all="ignore"):
                    results.append(function(*copy.deepcopy(case)))
            except Exception as error:
                results.append(error)
        return results

    def _compare(self, these: list[Any], those: list[Any]) -> list[bool]:
        return [agree(a, b, self.tolerance) for a, b in zip(these, those)]


def check(name: str, answer: Any) -> Verdict:
    """Judge the answer to an exercise such as "01/distance"."""
    exercise = find(name, "EXERCISES")
    return replace(exercise.judge(answer), hint=exercise.hint, solution=exercise.solution)


def find(name: str, table: str) -> Any:
    """The entry for "01/distance" in one of the tables of `exercises/lesson_01.py`."""
    lesson, _, key = name.partition("/")
    module = f"{__package__}.exercises.lesson_{lesson}"
    if not lesson.isdigit() or not importlib.util.find_spec(module):
        raise ValueError(f"There is no exercise {name!r}: leave its name as it was.")
    entries = getattr(importlib.import_module(module), table, {})
    check_choice(f"An exercise of lesson {lesson}", key, entries)
    return entries[key]


def agree(given: Any, expected: Any, tolerance: float) -> bool:
    """Equal in value, whatever the container. Words are compared without case or outer spaces."""
    if isinstance(given, Exception) or isinstance(expected, Exception):
        return type(given) is type(expected)
    if isinstance(expected, set):
        return np.iterable(given) and sorted(map(_word, given)) == sorted(map(_word, expected))
    if isinstance(expected, tuple | list):
        given = given.tolist() if hasattr(given, "tolist") else given
        same_length = isinstance(given, tuple | list) and len(given) == len(expected)
        return same_length and all(agree(a, b, tolerance) for a, b in zip(given, expected))
    try:
        a, b = np.asarray(given), np.asarray(expected)
        if a.shape != b.shape or given is None:
            return False
        if b.dtype.kind in "UO":
            return list(map(_word, a.flat)) == list(map(_word, b.flat))
        return bool(np.allclose(a.astype(float), b, 1e-9, tolerance, equal_nan=True))
    except TypeError, ValueError:
        return False


def _decimals(number: float) -> int:
    return len(np.format_float_positional(float(number), 9, trim="-").partition(".")[2])


def _is_rounded(given: float, answer: float) -> bool:
    decimals = max(_decimals(given), int(abs(answer) < 1))  # nobody rounds a share to 0 or 1
    rounded = np.floor(abs(answer) * 10**decimals + 0.5) / 10**decimals  # halves go up
    return given != 0 and agree(given, np.sign(answer) * rounded, 0)


def _word(value: Any) -> str:
    return str(value).strip().casefold()


def _blank(given: Any) -> bool:
    return given is ... or (isinstance(given, list | tuple) and any(map(_blank, given)))


def _kind(value: Any) -> str:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, str):
        return "a word in quotes"
    if isinstance(value, bool):
        return "True or False"
    if isinstance(value, int | float):
        return "a number"
    return f"a list of {len(value)}" if isinstance(value, Sized) else f"a {type(value).__name__}"


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return np.array2string(value, precision=4, separator=", ", threshold=24)
    return f"{value:.6g}" if isinstance(value, float | np.number) else repr(value)
