"""Real nbgrader, by its own commands, from a new course to exported marks."""

import copy
import csv
import os
import shutil
import sys
import sysconfig
from contextlib import suppress

import nbformat
import pytest
from jupyter_core.application import NoStart
from nbgrader.api import Gradebook
from nbgrader.apps import NbGraderApp

from mlbio_lab.course.command import main

# nbgrader's own use of its database raises these.
pytestmark = pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")

AUTOMATIC = 21  # of homework 1's 25 marks; the rest are for the written answer
ENDLESS = """import time
def posterior(X, is_positive, query):
    while len(query) == 1:  # only a hidden test has one feature
        time.sleep(0.1)
"""


def nbgrader(folder, *words):
    """The `nbgrader` command, in this process: importing it anew takes seconds each time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("JUPYTER_DATA_DIR", str(folder.parent / "jupyter"))
        patch.setattr(sys, "path", sys.path[:])
        patch.setattr(sys, "excepthook", sys.excepthook)
        app = NbGraderApp.instance()
        try:
            with suppress(NoStart):  # how Jupyter's commands say that a subcommand has run
                app.initialize(list(words))
                app.start()
        finally:
            app.reset()


def cell(notebook, name):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


def submissions(course):
    def solved(typed):
        notebook = nbformat.read(course / "release/hw1/hw1.ipynb", as_version=4)
        for name in [f"q{i}-answer" for i in range(1, 6)]:
            cell(notebook, name).source = cell(source, name).source
        cell(notebook, "student-id").source = f"STUDENT_ID = {typed!r}"
        return notebook

    def duplicate(notebook, original, after):
        spare = copy.deepcopy(original)
        spare.id += "-again"
        notebook.cells.insert(notebook.cells.index(cell(notebook, after)) + 1, spare)

    source = nbformat.read(course / "source/hw1/hw1.ipynb", as_version=4)
    blank = nbformat.read(course / "release/hw1/hw1.ipynb", as_version=4)

    partly = solved("A0099")  # by the ID that the instructor's aliases give
    cell(partly, "q1-answer").source += "\np_infected = 1 - p_infected"
    cell(partly, "q2-answer").source = cell(source, "q2-answer").source.replace("nansum", "sum")
    cell(partly, "q3-answer").source = "gt_elsewhere = 1 / 0"

    mangled = solved("mangled")
    for name in ["q1-marks", "q1-urine", "q4-answer"]:
        mangled.cells.remove(cell(mangled, name))
    for name in ["q2-answer", "q2-marks", "q5-answer"]:
        duplicate(mangled, cell(mangled, name), after=name)
    duplicate(mangled, cell(blank, "q3-answer"), after="q3-answer")
    cell(mangled, "q4-marks").source = "5"

    looping = solved("looping")
    cell(looping, "q2-answer").source = ENDLESS
    return {
        "right": solved(" RIGHT "),
        "blank": blank,
        "partly": partly,
        "copier": solved("right"),
        "mangled": mangled,
        "looping": looping,
    }


@pytest.fixture(scope="module")
def activated():
    """nbgrader runs `alembic` by name, so its environment's scripts must be on the PATH."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
        yield


@pytest.fixture(scope="module")
def course(tmp_path_factory, activated):
    course = tmp_path_factory.mktemp("homework") / "a course"
    main(["homework", str(course)])
    nbgrader(course, "generate_assignment", "hw1")
    for student, notebook in submissions(course).items():
        folder = course / "submitted" / student / "hw1"
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / "hw1.ipynb")
    (course / "submitted/partly/hw1/hw1_data.py").write_text("raise SystemExit")

    if sys.platform != "win32":  # where nbgrader has no exchange
        nbgrader(course, "release_assignment", "hw1")
        nbgrader(course, "fetch_assignment", "hw1")
        shutil.move(course / "submitted/right/hw1/hw1.ipynb", course / "hw1/hw1.ipynb")
        shutil.rmtree(course / "submitted/right")
        nbgrader(course, "submit", "hw1", "--student", "right")
        nbgrader(course, "collect", "hw1")

    with (course / "nbgrader_config.py").open("a") as settings:
        settings.write('c.ExecuteAsSubmitter.aliases = {"partly": "a0099"}\n')
    nbgrader(course, "autograde", "hw1", "--CourseDirectory.student_id_exclude=looping")
    nbgrader(course, "autograde", "hw1", "--student", "looping", "--Execute.timeout=20")
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:  # what Formgrader would do
        book.find_grade("q5-answer", "hw1", "hw1", "right").manual_score = 4
        book.db.commit()
    nbgrader(course, "generate_feedback", "hw1", "--student", "copier")
    nbgrader(course, "export")
    return course


# One test, so that parallel workers do not each build the course.
def test_from_source_to_exported_marks(course):
    with (course / "grades.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert {row["student_id"]: float(row["score"]) for row in rows} == {
        "right": 25,
        "blank": 0,
        "partly": AUTOMATIC - 2 - 1 - 5,
        "copier": 5,  # the function, which is the same for everyone
        "mangled": AUTOMATIC - 5,  # only the deleted answer is lost
        "looping": AUTOMATIC - 5,
    }
    assert {row["max_score"] for row in rows} == {"25.0"}

    feedback = (course / "feedback/copier/hw1/hw1.html").read_text()
    assert "Worked for right, but handed in by copier" in feedback
    marked = nbformat.read(course / "autograded/mangled/hw1/hw1.ipynb", as_version=4)
    assert "One mark each" in cell(marked, "q5").source
    for path in [*course.glob("release/hw1/*"), *course.glob("exchange/*/outbound/hw1/*")]:
        text = path.read_text()
        assert not any(word in text for word in ["SOLUTION", "HIDDEN", "MARK SCHEME", "award("])
