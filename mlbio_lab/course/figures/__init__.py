"""The lessons' diagrams and set pictures: a file for each lesson, a function for each figure."""

import importlib.util
import inspect
from typing import Any

from ...core.checks import check_choice


def draw(name: str, *given: Any, **options: Any) -> Any:
    """The figure with a name such as "01/neighbourhood". Any further arguments are its own."""
    lesson, _, key = name.partition("/")
    path = f"{__name__}.lesson_{lesson}"
    if not lesson.isdigit() or not importlib.util.find_spec(path):
        raise ValueError(f"There is no figure {name!r}: leave its name as it was.")
    functions = inspect.getmembers(importlib.import_module(path), inspect.isfunction)
    figures = {n: f for n, f in functions if f.__module__ == path and not n.startswith("_")}
    check_choice(f"A figure of lesson {lesson}", key, figures)
    return figures[key](*given, **options)
