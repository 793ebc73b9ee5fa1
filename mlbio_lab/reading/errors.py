"""Complaints about a file. The fault is not in the code, so a notebook shows no traceback."""

import textwrap


class _Brief(Exception):
    def _render_traceback_(self) -> list[str]:
        return textwrap.wrap(f"{type(self).__name__}: {self}", 100, break_on_hyphens=False)


class ReadingError(_Brief, ValueError):
    """The table cannot be read as it is, or could be read in two ways."""


class NoSuchFileError(_Brief, FileNotFoundError):
    """The name leads to no file."""
