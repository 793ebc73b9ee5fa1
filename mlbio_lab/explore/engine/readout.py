"""The numbers under the picture. They are HTML, since text in a figure is slow to draw."""

import html
import math
from numbers import Integral, Real
from typing import Any

import pandas as pd

CAPITALS = {"auc", "tpr", "fpr", "tp", "fn", "fp", "tn", "mcc", "npv", "f1", "aic", "bic"}


def label(name: str) -> str:
    words = name.replace("held_out", "held-out").replace("out_of_bag", "out-of-bag").split("_")
    return " ".join(word.upper() if word in CAPITALS else word for word in words)


def figure(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, Real):
        return str(value)
    if isinstance(value, Integral):
        return f"{value:,}"
    number = float(value) + 0.0  # no minus sign on a zero
    if math.isnan(number):
        return "undefined"
    if 0 < abs(number) < 0.001 or abs(number) >= 1e7:
        return f"{number:.1e}"
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.3f}"


def numbers_in(shown: dict[str, Any]) -> dict[str, Any]:
    """Every number, a table's cells among them, so that a still picture's caption has them all."""
    cells = {
        f"{row}: {column}": value
        for table in shown.values()
        if isinstance(table, pd.DataFrame)
        for row, values in zip(table.index, table.to_numpy())
        for column, value in zip(table.columns, values)
    }
    return {
        name: int(value) if isinstance(value, Integral) else float(value)
        for name, value in (shown | cells).items()
        if isinstance(value, Real)
    }


def as_text(values: dict[str, Any]) -> str:
    """A line of numbers, and one more for each row of a table."""
    lines: dict[str, list[str]] = {}
    for name, value in values.items():
        row, colon, column = label(name).rpartition(": ")
        lines.setdefault(row + colon, []).append(f"{column} {figure(value)}")
    return "\n".join(row + ", ".join(cells) for row, cells in lines.items())


def as_caption(shown: dict[str, Any]) -> str:
    """All that the screen says, as plain lines."""
    sentences = [value for value in shown.values() if isinstance(value, str) and value]
    numbers = numbers_in({n: v for n, v in shown.items() if isinstance(v, Real)})
    rows = [
        f"{row}: " + ", ".join(f"{column} {cell}" for column, cell in zip(table, cells) if cell)
        for table in (_written(v) for v in shown.values() if isinstance(v, pd.DataFrame))
        for row, *cells in table.itertuples()
    ]
    return "\n".join(filter(None, [as_text(numbers), *rows, *sentences]))


def _written(table: pd.DataFrame) -> pd.DataFrame:
    return table.astype(object).map(lambda cell: "" if pd.isna(cell) else figure(cell))


def as_html(shown: dict[str, Any]) -> str:
    """Numbers go in a row; a string is a sentence below them, and a DataFrame a table."""
    parts = [
        f"<span>{html.escape(label(name))} <b>{figure(value)}</b></span>"
        for name, value in shown.items()
        if isinstance(value, Real)
    ]
    for value in shown.values():
        if isinstance(value, str):
            parts.append(f"<p>{html.escape(value)}</p>")
        elif isinstance(value, pd.DataFrame):
            parts.append(_written(value).to_html(border=0))
    return " ".join(parts)


def as_alert(message: str) -> str:
    return f'<p role="alert">{html.escape(message)}</p>'
