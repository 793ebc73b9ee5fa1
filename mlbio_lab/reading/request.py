"""What the caller of `read_table` asked for."""

from dataclasses import dataclass
from typing import Any, Literal

type Choice = str | Literal[False] | None  # a column; False if there is none; None to look for one


@dataclass(frozen=True)
class Request:
    label: str
    positive: Any
    group: Choice
    batch: Choice
    drop: list[Any]
    missing: list[Any] | None  # None if the caller has not said
    leave_out: list[Any]

    def columns(self) -> list[str]:
        """The columns that say what each sample is."""
        return [self.label, *(name for name in (self.group, self.batch) if name)]
