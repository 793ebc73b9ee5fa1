"""What a course's nbgrader_config.py imports to switch on our way of marking.

That file is the instructor's, and is never rewritten. So all else is reached from here, and a
course gets it by upgrading the package.
"""

from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.converters import Autograde
from nbgrader.coursedir import CourseDirectory
from nbgrader.preprocessors import Execute, NbGraderPreprocessor
from nbgrader.utils import is_grade, is_solution, setenv
from traitlets import Dict

from . import converters
from .feedback import uses_award
from .marks import SUBMITTER
from .repair import name_of, repair
from .student import as_number

NO_MARK = "This test did not run, or its result was hidden, so it earns nothing."


class RepairCells(NbGraderPreprocessor):
    """Leave each released cell in a submission once, with the metadata that it was given.

    nbgrader alone stops at a duplicated cell, and does not put back a deleted set-up cell.
    """

    def preprocess(self, nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
        course, about = CourseDirectory(config=self.config), resources["nbgrader"]
        folder = Path(course.format_path(course.release_directory, ".", about["assignment"]))
        released = nbformat.read(folder / f"{about['notebook']}.ipynb", as_version=4)
        nb.cells = repair(nb.cells, released.cells)
        nb.nbformat_minor = max(nb.nbformat_minor, 5)  # the version that has cell IDs
        for position, cell in enumerate(nb.cells):
            cell.id = f"cell-{position}"
        return nb, resources


class ExecuteAsSubmitter(Execute):
    """Tell the hidden tests whose submission nbgrader is running, and see that they ran."""

    aliases = Dict(help="nbgrader's ID for a student -> the ID that they worked with.").tag(
        config=True
    )

    def preprocess(self, nb: NotebookNode, resources: Any = None, km: Any = None) -> Any:
        student = resources["nbgrader"]["student"]
        with setenv(**{SUBMITTER: self.aliases.get(student, student)}):
            nb, resources = super().preprocess(nb, resources)
        for cell in nb.cells:
            if withhold_unearned(cell):
                self.log.warning("%s, %s: %s", student, name_of(cell), NO_MARK)
        return nb, resources


def withhold_unearned(cell: NotebookNode) -> bool:
    """Fail a test that did not run, or gave no mark. nbgrader takes silence for full marks."""
    if cell.cell_type != "code" or not is_grade(cell) or is_solution(cell):
        return False
    if any(output.output_type == "error" for output in cell.outputs):
        return False
    if cell.execution_count is not None and (not uses_award(cell) or _has_mark(cell)):
        return False
    # First, since nbgrader goes by the first result or error that it meets.
    cell.outputs.insert(
        0, new_output("error", ename="No mark", evalue=NO_MARK, traceback=[NO_MARK])
    )
    return True


def _has_mark(cell: NotebookNode) -> bool:
    results = [o.data.get("text/plain") for o in cell.outputs if o.output_type == "execute_result"]
    mark = as_number(results[0]) if len(results) == 1 else None
    return mark is not None and 0 <= mark <= cell.metadata.nbgrader.points


_usual: Any = Autograde.class_traits()
SANITIZE = [RepairCells, *_usual["sanitize_preprocessors"].default()]
AUTOGRADE = [
    ExecuteAsSubmitter if step is Execute else step
    for step in _usual["autograde_preprocessors"].default()
]
converters.install()
