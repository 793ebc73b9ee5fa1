"""The page that a student gets back. It opens with their marks, question by question."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbconvert import HTMLExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook
from nbgrader.utils import is_grade, is_solution, is_task

from .repair import name_of

TEMPLATE = Path(__file__).with_name("feedback.html.j2")
HEADING = re.compile(r"^## +(.*?)(?: *\([\d.]+ marks?\))? *$", re.MULTILINE)
PLAINLY = {
    "KeyboardInterrupt": [],  # how a cell that has run out of time is stopped
    "CellTimeoutError": ["The test ran out of time. Look for a loop that never ends."],
}


@dataclass
class Row:
    title: str
    anchor: str
    score: float
    points: float
    lines: list[str]


class FeedbackPage(HTMLExporter):
    def __init__(self, **options: Any) -> None:
        super().__init__(raw_template=TEMPLATE.read_text(), **options)

    def _preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        nb, resources = super()._preprocess(nb, resources)  # which fetches the marks
        resources["questions"] = summarise(nb.cells, _unmarked(resources["nbgrader"]))
        for cell in nb.cells:
            if is_grade(cell) and uses_award(cell):  # its findings say more than its code
                cell.source = cell.source.partition("\n")[0]
                cell.outputs = [o for o in cell.outputs if o.output_type != "execute_result"]
                for error in (o for o in cell.outputs if o.output_type == "error"):
                    error.traceback = _said(error)
        return nb, resources


def summarise(cells: list[NotebookNode], unmarked: set[str]) -> list[Row]:
    """A row for each marked cell, under the heading above it, with the marker's comments."""
    rows, title, comments = [], "", []
    for cell in cells:
        if not (name := name_of(cell)):
            continue
        about = cell.metadata.nbgrader
        if cell.cell_type == "markdown" and not is_solution(cell):
            title = (HEADING.findall(cell.source) or [title])[-1]
        # nbgrader says "No response." of any untouched stub, even if the answer is in a new cell.
        if about.get("comment") and (is_grade(cell) or about.comment != "No response."):
            comments.append(about.comment)
        if is_grade(cell) or is_task(cell):
            lines = [line for output in cell.get("outputs", []) for line in _said(output)]
            waiting = ["Not marked yet."] if name in unmarked else []
            rows.append(
                Row(title or name, name, about.score, about.points, lines + comments + waiting)
            )
            comments = []
    return rows


def uses_award(cell: NotebookNode) -> bool:
    """Whether this is one of our tests, which end in their mark, and not a plain `assert`."""
    return bool(re.search(r"^award\(", cell.source, re.MULTILINE))


def _said(output: NotebookNode) -> list[str]:
    if output.output_type == "error":
        return PLAINLY.get(output.ename, [f"{output.ename}: {output.evalue}"])
    return output.text.splitlines() if output.output_type == "stream" else []


def _unmarked(about: dict[str, str]) -> set[str]:
    with Gradebook(about["db_url"]) as book:
        work = book.find_submission_notebook(
            about["notebook"], about["assignment"], about["student"]
        )
        return {g.name for g in work.grades if g.auto_score is None and g.manual_score is None}
