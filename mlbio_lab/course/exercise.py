"""Check an answer at once, and name the misconception behind the common wrong ones."""

import copy
import html
import importlib
from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..core.checks import check_choice

UNANSWERED = "Replace the ... with your answer, and run the cell again."


@dataclass(frozen=True, repr=False)
class Verdict:
    passed: bool
    message: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{self._look()[0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        heading, colour = self._look()
        style = f"border-left: 4px solid {colour}; padding-left: 0.6em; white-space: pre-wrap"
        text = f"<b>{heading}</b> {html.escape(self.message)}"
        return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{text}</div>'

    def _look(self) -> tuple[str, str]:
        if self.message == UNANSWERED:
            return "Not answered yet.", "#767676"
        return ("✓ Correct.", "#009E73") if self.passed else ("✗ Not yet.", "#D55E00")


@dataclass(frozen=True)
class Value:
    """A number, a list of numbers, or a word. `mistakes` maps a message to the value behind it."""

    answer: Any
    mistakes: dict[str, Any] = field(default_factory=dict)
    tolerance: float = 0.005  # absolute: by default, two decimals will do
    remark: str = ""  # shown with a right answer

    def judge(self, given: Any) -> Verdict:
        if _blank(given):
            return Verdict(False, UNANSWERED)
        if agree(given, self.answer, self.tolerance):
            return Verdict(True, self.remark)
        for message, value in self.mistakes.items():
            if agree(given, value, self.tolerance):
                return Verdict(False, message)
        if _kind(given) != _kind(self.answer):
            return Verdict(False, f"The answer is {_kind(self.answer)}; you gave {_kind(given)}.")
        if _kind(given) == "a number":
            if 0 < self.answer <= 1 and agree(given / 100, self.answer, self.tolerance):
                return Verdict(False, "That is a percentage. Give it as a share, from 0 to 1.")
            if agree(given, self.answer, 10 * self.tolerance):
                return Verdict(False, "You are close. If you rounded, keep more digits.")
        return Verdict(False, "Work it through once more, or open the hint.")


@dataclass(frozen=True)
class Function:
    """A function that must agree with `answer` on each case, a tuple of arguments."""

    answer: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: dict[str, Callable[..., Any]] = field(default_factory=dict)
    tolerance: float = 1e-6
    remark: str = ""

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
    return find_exercise(name).judge(answer)


def find_exercise(name: str) -> Value | Function:
    lesson, _, key = name.partition("/")
    try:
        exercises = importlib.import_module(f"{__package__}.exercises.lesson_{lesson}").EXERCISES
    except ModuleNotFoundError:
        raise ValueError(f"There is no exercise {name!r}: leave its name as it was.") from None
    check_choice(f"An exercise of lesson {lesson}", key, exercises)
    return exercises[key]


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
