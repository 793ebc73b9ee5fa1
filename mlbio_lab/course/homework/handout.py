"""Write the practice copies: `python -m mlbio_lab.course.homework.handout [FOLDER]`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from traitlets.config.loader import PyFileConfigLoader

from ..workspace import lessons_folder
from .layout import lay_out_course
from .practice import WRITTEN
from .repair import name_of

HOW = """## Before you start

This copy is for practice. **If your instructor has set this homework, use the files that they \
gave you.** Keep `{name}_data.py` in the same folder as this notebook.

- Run the cells in order to see your numbers. Replace each `...` with a number, or with code \
that computes it. Add cells if you like, but keep the names of the answers.
- Give shares and probabilities between 0 and 1, not as percentages. An answer may be out by 1 \
in the last decimal asked for, so keep five significant figures until the end. More decimals are \
fine.
- The check after each question judges your answers as the grader would. Click *Hint* under any \
that you are stuck on. Once you have tried, the cell after the check shows a worked solution.
- For the written answer, double-click YOUR ANSWER HERE, and write in that same cell. Then \
compare it with the model answer."""
STUDENT_ID = (
    'STUDENT_ID = "practice"  # with any other ID, only the form of your answers is checked'
)
ENDING = """## Keeping your work

Choose *Kernel > Restart Kernel and Run All Cells*, read the checks once more, and save. On \
Binder, download the notebook before you leave: nothing is kept there."""


def released_versions() -> dict[str, str]:
    """The text of each file that `nbgrader generate_assignment` releases, by its name."""
    with TemporaryDirectory() as name:
        course = Path(name)
        lay_out_course(course)
        config = PyFileConfigLoader("nbgrader_config.py", name).load_config()
        config.CourseDirectory.assignment_id = "hw*"
        config.GenerateAssignment.no_database, config.SaveCells.enabled = True, False
        GenerateAssignment(CourseDirectory(config=config), config=config).start()
        return {path.name: path.read_text() for path in sorted(course.glob("release/*/*"))}


def practice_versions(released: dict[str, str]) -> dict[str, str]:
    return {
        name: _for_practice(Path(name).stem, text) if name.endswith(".ipynb") else text
        for name, text in released.items()
    }


def _for_practice(homework: str, released: str) -> str:
    """The cells keep their names, so that this copy too can be handed in and marked."""
    notebook = nbformat.reads(released, as_version=4)
    cells = {name_of(cell): cell for cell in notebook.cells}
    cells["how"].source = HOW.format(name=homework)
    cells["student-id"].source = STUDENT_ID
    cells["set-up"].source = (
        cells["set-up"]
        .source.replace("import Student,", "import Practice, Student,")
        .replace("\nme = ", f'\npractice = Practice("{homework}", globals())\nme = ')
    )
    cells["handing-in"].source = ENDING
    for question in range(1, WRITTEN):
        check = cells[f"q{question}-check"]
        examples = "" if "me.check(" in check.source else f"{check.source}\n"
        check.source = f"{examples}practice.check({question})"
        place = notebook.cells.index(cells[f"q{question}-marks"])
        notebook.cells[place] = _request(question, "tried", "a worked solution")
    place = notebook.cells.index(cells["handing-in"])
    notebook.cells.insert(place, _request(WRITTEN, "written yours", "a model answer"))
    return nbformat.writes(notebook) + "\n"


def _request(question: int, done: str, what: str) -> NotebookNode:
    name = f"q{question}-solution"
    source = f"# When you have {done}, remove the # below and run this cell, to see {what}.\n"
    flags = dict.fromkeys(["grade", "locked", "solution", "task"], False)
    return nbformat.v4.new_code_cell(
        f"{source}# practice.solution({question})",
        id=name,
        metadata={"nbgrader": {"grade_id": name, "schema_version": 3, **flags}},
    )


if __name__ == "__main__":
    folder = Path(sys.argv[1]) if sys.argv[1:] else lessons_folder() / "homework"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in practice_versions(released_versions()).items():
        (folder / name).write_text(text, newline="\n")
        print(folder / name)
