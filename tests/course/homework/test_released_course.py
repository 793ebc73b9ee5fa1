"""A course made with version 0.1.0, and the answers that 0.1.0 gave. Never regenerate either.

In it, hw1 is released and graded. ab123 has one answer out by 1 in the last decimal, and 3 marks
and a comment for the written one. skipper's notebook is blank, with tests tagged to be skipped.
"""

import json
import tarfile
from pathlib import Path

import pytest
from homework_runs import data_files_of, each_homework, exported, full_marks, nbgrader, run

from mlbio_lab.course.command import main
from mlbio_lab.course.homework.layout import TEMPLATE

pytestmark = pytest.mark.filterwarnings("ignore::sqlalchemy.exc.SAWarning")  # nbgrader's own

HERE = Path(__file__).parent
NUMBERS = json.loads((HERE / "numbers-0.1.0.json").read_text())


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(HERE / "course-0.1.0.tar.xz") as archive:
        archive.extractall(folder)
    return folder / "course"


@each_homework
def test_numbers_and_marks_have_not_changed(name, course):
    with data_files_of(course):
        for student, answers in NUMBERS[name].items():
            marks, names, printed = run(name, student, course=course)
            assert {key: names[key] for key in answers} == pytest.approx(answers, abs=2e-4)
            assert marks == full_marks(name) and "✗" not in printed


@each_homework
def test_an_old_notebook_gets_the_same_numbers_from_todays_data_file(name, course):
    """In a student's folder, an edited notebook stays while its data file is updated."""
    with data_files_of(TEMPLATE):
        _, names, printed = run(name, "practice", course=course)
    answers = NUMBERS[name]["practice"]
    assert {key: names[key] for key in answers} == pytest.approx(answers, abs=2e-4)
    assert "✗" not in printed and printed.count("✓") >= len(answers)


def test_it_opens_whole_and_gets_the_fixes_without_a_file_being_changed(course):
    def files():
        folders = [course / name for name in ("source", "release", "submitted")]
        paths = [course / "nbgrader_config.py", *(p for f in folders for p in f.rglob("*.*"))]
        return {path: path.read_bytes() for path in paths}

    handed_in = course / "submitted/skipper/hw1/hw1.ipynb"
    handed_in.rename(handed_in.with_stem("hw1 (1)"))
    before = files()
    main(["homework", str(course)])
    assert exported(course) == {"ab123": 22, "skipper": 21}

    nbgrader(course, "autograde", "hw1", "--force")
    assert exported(course) == {"ab123": 24, "skipper": 0}
    nbgrader(course, "generate_feedback", "hw1", "--student", "ab123")
    table = (course / "feedback/ab123/hw1/hw1.html").read_text().partition("</table>")[0]
    assert "5. In your own words" in table and "Quote your own figures." in table
    assert files() == before
