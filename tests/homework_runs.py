"""Run homework notebooks and nbgrader in this process, which saves starting Python anew."""

import ast
import csv
import io
import os
import sys
import sysconfig
from contextlib import contextmanager, redirect_stdout, suppress
from functools import cache

import nbformat
import pytest
from jupyter_core.application import NoStart
from nbgrader.apps import NbGraderApp

from mlbio_lab.course.homework.layout import TEMPLATE

SET = [f"hw{i}" for i in range(1, 7)]
each_homework = pytest.mark.parametrize("name", SET)


@contextmanager
def data_files_of(course):
    """Let `import hw1_data` find this course's file, and no other's."""
    folders = list((course / "source").iterdir())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "dont_write_bytecode", True)
        for folder in folders:
            patch.syspath_prepend(folder)
        yield
    for folder in folders:
        sys.modules.pop(f"{folder.name}_data", None)


def cells_of(notebook):
    return {cell.metadata.nbgrader.grade_id: cell for cell in notebook.cells}


@cache
def source(name, course=TEMPLATE):
    return cells_of(nbformat.read(course / "source" / name / f"{name}.ipynb", as_version=4))


def full_marks(name):
    return {q: source(name)[f"q{q}-marks"].metadata.nbgrader.points for q in range(1, 5)}


def run(name, student, changes=None, only="", course=TEMPLATE):
    """Run the solved notebook with some cells replaced. Returns marks, variables and output."""
    changes = {"student-id": f"STUDENT_ID = {student!r}"} | (changes or {})
    wanted = ("student-id", "set-up", *only.split(" "))
    names, marks, printed = {}, {}, io.StringIO()
    for key, cell in source(name, course).items():
        if cell.cell_type == "code" and key.startswith(wanted):
            code = changes.get(key, cell.source)
            with redirect_stdout(printed):
                exec(code.replace("\naward(", "\nearned = award("), names)
            if key.endswith("-marks"):
                marks[int(key[1])] = names.pop("earned")
    return marks, names, printed.getvalue()


def checks(name, question):
    """Each answer's name, with the settings of its visible check."""
    calls = [line.value for line in ast.parse(source(name)[f"q{question}-check"].source).body]
    return {c.args[0].value: {k.arg: ast.literal_eval(k.value) for k in c.keywords} for c in calls}


def typed_in(name, names, out_by=0):
    """The personal answers as a student would type them: rounded as the question says."""
    answers = {}
    for question in (1, 3, 4):
        for key, how in checks(name, question).items():
            if places := how.get("places"):
                answers[key] = round(round(float(names[key]), places) + out_by / 10**places, places)
            else:
                answers[key] = names[key] if "among" in how else int(names[key])
    return answers


def nbgrader(folder, *words):
    """The `nbgrader` command, in this process: importing it anew takes seconds each time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("JUPYTER_DATA_DIR", str(folder.parent / "jupyter"))
        # nbgrader runs `alembic` by name.
        patch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
        patch.setattr(sys, "path", sys.path[:])
        patch.setattr(sys, "excepthook", sys.excepthook)
        app = NbGraderApp.instance()
        try:
            with suppress(NoStart):  # how Jupyter's commands say that a subcommand has run
                app.initialize(list(words))
                app.start()
        finally:
            app.reset()


def exported(course):
    nbgrader(course, "export")
    with (course / "grades.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["max_score"] for row in rows} == {"25.0"}
    return {row["student_id"]: float(row["score"]) for row in rows}
