"""Show the library's real source in a lesson."""

import importlib.util
import inspect
import re
import textwrap
from functools import reduce
from typing import Any

TAUGHT = ("mlbio_lab.models", "mlbio_lab.features", "mlbio_lab.evaluation")
CHECKS = re.compile(r"^ *@(checked_by|staticmethod).*\n", re.M)  # neither is the lesson


class Listing(str):
    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return f"```python\n{self}\n```"


def source(*things: Any) -> Listing:
    """The code of these functions, methods, properties or classes.

    A name such as "knn.vote" gives a file of models, features or evaluation, and a part of it.
    """
    found = (_named(thing) if isinstance(thing, str) else thing for thing in things)
    plain = (getattr(thing, "fget", getattr(thing, "func", thing)) for thing in found)
    code = "\n".join(textwrap.dedent(inspect.getsource(one)) for one in plain)
    return Listing(CHECKS.sub("", code).rstrip())


def _named(name: str) -> Any:
    file, *parts = name.split(".")
    for package in TAUGHT:
        if file.isidentifier() and importlib.util.find_spec(f"{package}.{file}"):
            try:
                return reduce(getattr, parts, importlib.import_module(f"{package}.{file}"))
            except AttributeError:
                continue
    raise ValueError(f"The library has no {name!r}. Name a file and a function: 'knn.vote'.")
