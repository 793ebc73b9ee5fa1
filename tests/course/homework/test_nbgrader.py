"""Real nbgrader, by its own commands and in Formgrader, from a new course to exported marks."""

import copy
import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from browser import CHROMIUM, OFFLINE
from homework_runs import exported, nbgrader
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from nbgrader.api import Gradebook
from playwright.sync_api import expect, sync_playwright

from mlbio_lab.course.command import main
from mlbio_lab.course.homework.preprocessors import withhold_unearned
from mlbio_lab.course.homework.repair import repair

pytestmark = pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")  # nbgrader's own

PRACTICE_COPY = Path(__file__).parents[3] / "notebooks/homework/hw1.ipynb"
AUTOMATIC = 21  # of homework 1's 25 marks; the rest are for the written answer
ENDLESS = """import time
def posterior(X, is_positive, query):
    while len(query) == 1:  # only a hidden test has one feature
        time.sleep(0.1)
"""
SETTINGS = """
c.ExecuteAsSubmitter.aliases = {"partly": "a0099"}
import os
if "IMPATIENT" in os.environ:
    c.Execute.timeout_func = lambda cell: 1 if "mark_2" in cell.source else 60
"""


def read(path):
    return nbformat.read(path, as_version=4)


def cell(notebook, name):
    return next(c for c in notebook.cells if c.metadata.get("nbgrader", {}).get("grade_id") == name)


def add(notebook, new, after):
    notebook.cells.insert(notebook.cells.index(cell(notebook, after)) + 1, new)


def submissions(course):
    def solved(typed, path=course / "release/hw1/hw1.ipynb"):
        notebook = read(path)
        for name in [f"q{i}-answer" for i in range(1, 6)]:
            cell(notebook, name).source = cell(source, name).source
        cell(notebook, "student-id").source = f"STUDENT_ID = {typed!r}"
        return notebook

    def duplicate(notebook, original, after):
        spare = copy.deepcopy(original)
        spare.id += "-again"
        add(notebook, spare, after)

    source, blank = (read(course / folder / "hw1/hw1.ipynb") for folder in ("source", "release"))

    partly = solved("A0099")  # by the ID that the instructor's aliases give
    cell(partly, "q1-answer").source += "\np_infected = 1 - p_infected"
    cell(partly, "q2-answer").source = ENDLESS
    cell(partly, "q3-answer").source = "gt_elsewhere = 1 / 0"

    mangled = solved("mangled")
    for name in ["q1-marks", "q1-urine", "q4-answer"]:
        mangled.cells.remove(cell(mangled, name))
    for name in ["q2-answer", "q2-marks", "q5-answer"]:
        duplicate(mangled, cell(mangled, name), after=name)
    duplicate(mangled, cell(blank, "q3-answer"), after="q3-answer")
    cell(mangled, "q3-marks").metadata.tags = ["skip-execution"]
    cell(mangled, "q4-marks").source = "5"

    cell(blank, "student-id").source = "STUDENT_ID = 'blank'"
    cell(blank, "q1-marks").metadata.tags = ["skip-execution"]
    cell(blank, "q1-marks").outputs = [new_output("execute_result", {"text/plain": "6.0"})]
    cell(blank, "q2-marks").metadata.nbgrader.update(grade=False, locked=False, points=50)
    cell(blank, "q3-answer").source = "get_ipython().ast_node_interactivity = 'none'"
    add(blank, new_markdown_cell("Shape <b>does</b> matter."), after="q5-answer")
    return {
        "right": solved(" RIGHT "),
        "blank": blank,
        "partly": partly,
        "copier": solved("right", PRACTICE_COPY),
        "mangled": mangled,
    }


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("homework") / "a course"
    main(["homework", str(course)])
    nbgrader(course, "generate_assignment", "hw1")
    for student, notebook in submissions(course).items():
        folder = course / "submitted" / student / "hw1"
        folder.mkdir(parents=True)
        nbformat.write(
            notebook, folder / ("hw1 (1).ipynb" if student == "mangled" else "hw1.ipynb")
        )
    (course / "submitted/partly/hw1/hw1_data.py").write_text("raise SystemExit")

    if sys.platform != "win32":  # where nbgrader has no exchange
        nbgrader(course, "release_assignment", "hw1")
        nbgrader(course, "fetch_assignment", "hw1")
        shutil.move(course / "submitted/right/hw1/hw1.ipynb", course / "hw1/hw1.ipynb")
        shutil.rmtree(course / "submitted/right")
        nbgrader(course, "submit", "hw1", "--student", "right")
        nbgrader(course, "collect", "hw1")

    with (course / "nbgrader_config.py").open("a") as settings:
        settings.write(SETTINGS)
    nbgrader(course, "autograde", "hw1", "--CourseDirectory.student_id_exclude=partly")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("IMPATIENT", "1")
        nbgrader(course, "autograde", "hw1", "--student", "partly")
    return course


@contextmanager
def launched(home, *words):
    """The `mlbio-lab` command's server: its address, and the query that lets us in."""
    launch = [sys.executable, "-c", "from mlbio_lab.course.command import main; main()"]
    homes = dict.fromkeys(["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"], home)
    options = ["--no-browser", "--allow-root", "--port=0", "--LabApp.extension_manager=readonly"]
    with (home / "log").open("wb") as log:
        process = subprocess.Popen(
            [*launch, *words, *options], cwd=home, env=os.environ | homes, stderr=log
        )
    try:
        while "is running at" not in (said := (home / "log").read_text()):
            assert process.poll() is None, said
            time.sleep(0.1)
        server = json.loads(next(home.glob("jpserver-*.json")).read_text())
        yield server["url"], f"?token={server['token']}"
    finally:
        process.terminate()
        process.wait(60)


def test_marks(course):
    assert exported(course) == {
        "right": AUTOMATIC,
        "blank": 0,
        "partly": AUTOMATIC - 2 - 5 - 5,
        "copier": 5,  # the function, which is the same for everyone
        "mangled": AUTOMATIC - 5,  # only the deleted answer is lost
    }
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}") as book:
        assert book.find_grade("q5-answer", "hw1", "hw1", "blank").needs_manual_grade
    assert "One mark each" in cell(read(course / "autograded/mangled/hw1/hw1.ipynb"), "q5").source
    for path in [*course.glob("release/hw1/*"), *course.glob("exchange/*/outbound/hw1/*")]:
        text = path.read_text()
        assert not any(word in text for word in ["SOLUTION", "HIDDEN", "MARK SCHEME", "award("])


def test_marking_in_formgrader_and_reading_the_feedback(course, tmp_path):
    with (
        launched(tmp_path, "homework", str(course), "--open") as (address, token),
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page()
        page.set_default_timeout(120_000)
        page.route("https://**", lambda request: request.abort())  # nbconvert's MathJax
        page.goto(address + token)
        page.get_by_role("link", name="Manual Grading").click()
        page.get_by_role("link", name="hw1").click()
        page.locator("tbody").get_by_role("link", name="hw1").click()
        page.get_by_role("link", name="Submission #1").click()
        page.locator("#q5-answer").wait_for()
        with page.expect_response(lambda r: r.request.method == "PUT") as saved:
            page.locator("#q5-answer").fill("3")
            page.keyboard.press("Tab")
        assert saved.value.json()["manual_score"] == 3

        nbgrader(course, "generate_feedback", "hw1", "--student", "[cp]*")
        page.goto((course / "feedback/partly/hw1/hw1.html").as_uri())
        rows = page.locator("#marks tbody tr")
        expect(rows).to_contain_text(["4 / 6", "0 / 5", "0 / 5", "5 / 5", "/ 4"])
        expect(rows.first).to_contain_text("1. By hand")
        expect(rows.first).to_contain_text(re.compile(r"0/2 p_infected\. You gave 0\.\d{1,4};"))
        expect(rows.nth(1)).to_contain_text("ran out of time")
        expect(rows.first).to_be_in_viewport()
        assert "Test cell" not in page.content() and "mark_1" not in page.content()
    feedback = (course / "feedback/copier/hw1/hw1.html").read_text()
    assert "Worked for right, but handed in by copier" in feedback


def test_a_notebook_that_cannot_be_told_from_another_is_named(course, capsys):
    folder = course / "submitted/two/hw1"
    folder.mkdir(parents=True)
    for name in ("hw1 (1).ipynb", "hw1 (2).ipynb"):
        shutil.copy(course / "release/hw1/hw1.ipynb", folder / name)
    with pytest.raises(SystemExit):
        nbgrader(course, "autograde", "hw1", "--student", "two")
    assert "'hw1 (1).ipynb', 'hw1 (2).ipynb', and no hw1.ipynb" in capsys.readouterr().err


@pytest.mark.parametrize("after", ["q5", "q5-answer", "handing-in"])
@pytest.mark.parametrize("new_cell", [new_code_cell, new_markdown_cell])
def test_a_written_answer_in_a_new_cell_is_put_before_the_marker(course, new_cell, after):
    notebook, released = read(PRACTICE_COPY), read(course / "release/hw1/hw1.ipynb")
    untouched = new_notebook(cells=repair(copy.deepcopy(notebook).cells, released.cells))
    assert cell(untouched, "q5-answer").source == "YOUR ANSWER HERE"
    add(notebook, new_cell("Shape <b>does</b> matter."), after)
    notebook.cells = repair(notebook.cells, released.cells)
    assert cell(notebook, "q5-answer").source.endswith(
        ":**\n\nShape &lt;b&gt;does&lt;/b&gt; matter."
    )


@pytest.mark.parametrize(
    ("code", "count", "result", "withheld"),
    [
        ("assert x", 1, None, False),
        ("assert x", None, None, True),
        ("award(test, globals())", 1, "1.5", False),
        ("award(test, globals())", 1, None, True),
        *(("award(test, globals())", 1, text, True) for text in ("-1", "3", "nan", "<float>")),
    ],
)
def test_a_test_must_have_run_and_given_its_mark(code, count, result, withheld):
    test = new_code_cell(code, execution_count=count)
    test.metadata.nbgrader = nbformat.from_dict({"grade": True, "points": 2})
    test.outputs = [new_output("execute_result", {"text/plain": result})] if result else []
    assert withhold_unearned(test) == withheld
