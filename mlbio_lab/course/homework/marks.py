"""What hidden tests are written with. They are the one judge, for the grader and for practice."""

import builtins
import copy
import io
import os
import reprlib
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from ..exercise import UNANSWERED
from .student import Student, as_number, matches, tidy_id, try_example

SUBMITTER = "MLBIO_LAB_SUBMITTER"  # set while nbgrader runs a submission
NOT_ANSWERED = "Not answered."
CANNOT_TELL = "With these data a common slip gives this number too, so check your method."


@dataclass(frozen=True)
class Finding:
    """What one answer earned, and why."""

    name: str
    earned: float
    points: float
    message: str = ""  # never gives a personal answer away, so practice can show it
    given: str = ""
    right: str = ""

    def __str__(self) -> str:
        differs = self.given and self.earned < self.points
        reveal = f"You gave {self.given}; the answer is {self.right}. " if differs else ""
        return f"{self.earned:g}/{self.points:g} {self.name}. {reveal}{self.message}".strip()


class Marks:
    """The marks for one question. `student` is who handed in, whatever the notebook says."""

    def __init__(self, notebook: dict[str, Any]) -> None:
        self.notebook = notebook
        self.typed = tidy_id(notebook.get("STUDENT_ID"))
        if SUBMITTER not in os.environ and os.environ.get("NBGRADER_EXECUTION") == "autograde":
            raise RuntimeError(
                "nbgrader has not said who handed this in. Grade with the nbgrader_config.py "
                "that `mlbio-lab homework FOLDER` writes."
            )
        self.student = Student(os.environ.get(SUBMITTER, self.typed))
        self.findings: list[Finding] = []

    def value(
        self,
        name: str,
        expected: Any,
        points: float,
        places: int | None = None,
        slips: dict[str, Any] | None = None,
        wrong: dict[str, Any] | None = None,
    ) -> None:
        """Mark a personal answer.

        `slips` maps a message to a value that earns half, and `wrong` to one that earns nothing.
        """
        given = self.notebook.get(name, ...)
        # The notebook drew its data from the ID typed in it, so copied code gives the other
        # student's answers. This rule also withholds those that agree by chance.
        if self.typed not in ("", self.student.id):
            share, message = 0.0, f"Worked for {self.typed}, but handed in by {self.student.id}."
            shown = ""
        elif given is ...:
            share, message, shown = 0.0, NOT_ANSWERED, ""
        else:
            share, message = _judge(given, expected, places, slips or {}, wrong or {})
            shown = _show(given, places)
        right = str(expected) if places is None or np.ndim(expected) else f"{expected:.{places}f}"
        self.findings.append(Finding(name, share * points, points, message, shown, right))

    def function(
        self,
        name: str,
        reference: Callable[..., Any],
        cases: Sequence[tuple[Any, ...]],
        points: float,
        about: str,
    ) -> None:
        """Mark a function on one kind of input. It must agree with `reference` on every case."""
        fault = _first_fault(self.notebook.get(name), reference, cases)
        self.findings.append(Finding(f"{name}, {about}", 0 if fault else points, points, fault))


def examine(test: Callable[[Marks], None], notebook: dict[str, Any]) -> list[Finding]:
    """Run `test(marks)` on the notebook's variables.

    The test sees `np`, `pd` and what it imports itself, but none of the notebook's names: a
    student who has called a variable `sum` or `metrics` cannot change an expected value.
    """
    marks = Marks(notebook)
    isolated = FunctionType(test.__code__, {"np": np, "pd": pd, "__builtins__": builtins})
    # nbgrader gives 0 for any text on stderr, even a harmless warning or a progress bar.
    with redirect_stderr(io.StringIO()), redirect_stdout(io.StringIO()):
        isolated(marks)
    return marks.findings


def award(test: Callable[[Marks], None], notebook: dict[str, Any]) -> float:
    """Print a test's findings, and return the marks: a test cell ends in this number."""
    findings = examine(test, notebook)
    print(*findings, sep="\n")
    return float(sum(f.earned for f in findings))  # nbgrader cannot read "np.float64(0.0)"


def _judge(
    given: Any, expected: Any, places: int | None, slips: dict[str, Any], wrong: dict[str, Any]
) -> tuple[float, str]:
    """The share of the marks that an answer earns, and what to say of it."""
    if matches(given, expected, places):
        hidden = any(matches(value, expected, places) for value in (slips | wrong).values())
        return 1, CANNOT_TELL if hidden else ""
    for share, known in [(0.5, slips), (0, wrong)]:
        for message, value in known.items():
            if matches(given, value, places):
                return share, message
    if isinstance(expected, str):
        is_word = isinstance(given, str) and len(given.strip()) == len(expected)
        return 0, "" if is_word or len(expected) > 1 else "Give one letter, in quotes."
    if np.ndim(expected) > 0:
        return 0, ""
    if (number := as_number(given)) is None:
        return 0, "Give one number."
    if not np.isfinite(number):
        return 0, "Look for a division by zero, or a missing value."
    if places and 0 < expected <= 1 < number and matches(number / 100, expected, places):
        return 0, "That is a percentage. Give it as a share, from 0 to 1."
    return 0, ""


def _first_fault(
    function: Any, reference: Callable[..., Any], cases: Sequence[tuple[Any, ...]]
) -> str:
    if not callable(function):
        return "There is no such function."
    for case in cases:
        if not (verdict := try_example(function, case, reference(*copy.deepcopy(case)))):
            return NOT_ANSWERED if verdict.message == UNANSWERED else verdict.message or "Wrong."
    return ""


def _show(given: Any, places: int | None) -> str:
    """A number has one decimal more than was asked for, and not sixteen."""
    if isinstance(given, str):
        return reprlib.repr(str(given))
    if (number := as_number(given)) is None:
        return " ".join(reprlib.repr(given).split())
    return f"{number:g}" if places is None else f"{round(number, places + 1):.10g}"
