"""The homework's own logic, with the notebooks run in this process."""

import ast
import io
import re
import subprocess
import sys
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest

from mlbio_lab.course.homework import Student
from mlbio_lab.course.homework.handout import students_versions
from mlbio_lab.course.homework.layout import TEMPLATE, lay_out_course
from mlbio_lab.course.homework.marks import SUBMITTER, award

HANDED_OUT = Path(__file__).parents[3] / "notebooks" / "homework"
SET = [f"hw{i}" for i in range(1, 7)]
each_homework = pytest.mark.parametrize("name", SET)
each_source = pytest.mark.parametrize("name", [*SET, "blank"])


@pytest.fixture(autouse=True)
def data_files(monkeypatch):
    for folder in (TEMPLATE / "source").iterdir():
        monkeypatch.syspath_prepend(folder)


@cache
def source(name):
    cells = nbformat.read(TEMPLATE / "source" / name / f"{name}.ipynb", as_version=4).cells
    return {cell.metadata.nbgrader.grade_id: cell for cell in cells}


def full_marks(name):
    return {q: source(name)[f"q{q}-marks"].metadata.nbgrader.points for q in range(1, 5)}


def run(name, student, changes=None, only=""):
    """Run the solved notebook with some cells replaced. Returns marks, variables and output."""
    changes = {"student-id": f"STUDENT_ID = {student!r}"} | (changes or {})
    names, marks, printed = {}, {}, io.StringIO()
    for key, cell in source(name).items():
        if cell.cell_type == "code" and key.startswith(("student-id", "set-up", only)):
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


def typed_in(name, names):
    """The personal answers as a student would type them: rounded as the question says."""
    cells = {}
    for question in (1, 3, 4):
        lines = []
        for key, how in checks(name, question).items():
            value = names[key] if "among" in how else round(float(names[key]), how.get("places"))
            lines.append(f"{key} = {value!r}")
        cells[f"q{question}-answer"] = "\n".join(lines)
    return cells


@each_homework
def test_solutions_hold_for_fifty_students(name):
    answers = set()
    for number in range(50):
        marks, names, printed = run(name, f"s{number:04d}")
        assert marks == full_marks(name), (number, printed)
        assert "✗" not in printed, number
        answers.add(str(typed_in(name, names)))
    assert len(answers) == 50


@each_source
def test_practice_values_and_rounded_answers_are_right(name):
    _, names, printed = run(name, "practice")
    assert "✗" not in printed and printed.count("The form is right") == 1  # all but the letter
    assert run(name, "practice", typed_in(name, names))[0] == full_marks(name)


@each_homework
def test_copied_code_earns_only_the_function(name, monkeypatch):
    monkeypatch.setenv(SUBMITTER, "copier")
    assert run(name, "author")[0] == {1: 0, 2: 5, 3: 0, 4: 0}


def test_copied_numbers_under_ones_own_id_earn_little():
    earned = possible = 0
    for name in SET:
        marks = run(name, "copier", typed_in(name, run(name, "author")[1]))[0]
        earned += marks[1] + marks[3] + marks[4]
        possible += sum(full_marks(name)[q] for q in (1, 3, 4))
    assert earned / possible < 0.2


@each_source
def test_untouched_answers_earn_nothing(name):
    solution = re.compile(r"# BEGIN SOLUTION.*?# END SOLUTION", re.S)
    stubs = {k: solution.sub("", c.source) for k, c in source(name).items() if "answer" in k}
    marks, _, printed = run(name, "s1", stubs)
    assert set(marks.values()) == {0}
    assert "Not answered yet" in printed and "✓" not in printed


@pytest.mark.parametrize(
    ("name", "right", "wrong", "earned"),
    [
        ("hw1", "np.nansum", "np.sum", 4),
        ("hw1", "np.log(len(rows) / len(X)) + ", "", 2),
        ("hw1", "np.exp(logs[0] - np.logaddexp(*logs))", "np.exp(logs[0]) / np.exp(logs).sum()", 4),
        ("hw2", "np.append(np.inf, np.unique(scores)[::-1])", "np.unique(scores)[::-1]", 4),
        ("hw2", "np.inf, np.unique(scores)[::-1]", "np.unique(scores), np.inf", 4),
        ("hw3", "right = 0", "right, patient = 0, np.arange(len(y))", 1),
        ("hw4", "len(sequence) - k + 1", "len(sequence) - k", 0),
        ("hw4", "min(len(s), len(t)) < k", "False", 4),
        ("hw5", "> voters / 2", ">= voters / 2", 4),
        ("hw5", "[voters > 0]", "", 4),
        ("hw5", "unseen = drawn == 0", "unseen = drawn >= 0", 0),
        ("hw6", "y[known].mean()", "y[y != 0].mean()", 0),
        ("hw6", "y[known].mean())", "y[known].mean()).astype(y.dtype)", 4),
    ],
)
def test_a_slip_in_a_function_costs_its_own_marks(name, right, wrong, earned):
    code = source(name)["q2-answer"].source
    assert right in code
    for student in "abc":
        marks = run(name, student, {"q2-answer": code.replace(right, wrong)}, only="q2")[0]
        assert marks == {2: earned}


def test_a_named_slip_earns_half():
    code = source("hw2")["q3-answer"].source.replace('-fluid["Ab_42"]', 'fluid["Ab_42"]')
    marks, _, printed = run("hw2", "s1", {"q3-answer": code}, only="q3")
    assert marks == {3: 4.5} and "Low amyloid" in printed


def test_expected_values_ignore_the_students_variables():
    vandalism = "\nchildren = urine = hw1_data = np = pd = me = sum = len = None"
    changes = {"q1-answer": source("hw1")["q1-answer"].source + vandalism, "q1-check": ""}
    assert run("hw1", "s1", changes, only="q1")[0] == {1: 6}


def test_a_students_warnings_do_not_reach_nbgrader(capsys):
    def test(marks):
        marks.function("f", lambda: 1, [()], 2, "noisy")

    earned = award(test, {"STUDENT_ID": "s1", "f": lambda: print("!", file=sys.stderr) or 1})
    assert repr(earned) == "2.0" and capsys.readouterr().err == ""


def test_grading_without_the_courses_settings_is_refused(monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    with pytest.raises(RuntimeError, match="nbgrader_config.py"):
        run("blank", "s1")


@each_source
def test_questions_say_what_is_marked(name):
    cells = source(name)
    for question, points in (
        full_marks(name) | {5: cells["q5-answer"].metadata.nbgrader.points}
    ).items():
        text = "\n".join(c.source for k, c in cells.items() if k.startswith(f"q{question}"))
        assert re.search(rf"^## {question}\. .*\({points} marks?\)$", text, re.M)
        for key, how in checks(name, question).items() if question in (1, 3, 4) else []:
            (line,) = re.findall(rf"^- (?:`\w+`, )?`{key}`.*$", text, re.M)
            stated = re.findall(r"(\d) decimal", line) or re.findall(r"to (\d) decimals", text)
            assert "places" not in how or stated == [str(how["places"])], key
    assert "BEGIN MARK SCHEME" in cells["q5"].source


def test_numbers_are_the_same_everywhere():
    assert Student("ab123").random("label").randint(1000, size=3).tolist() == [394, 681, 88]
    for typed in [" AB123 ", "ab 123", "Ab123\u00a0"]:
        assert Student(typed).id == "ab123"
    assert Student(123).id == "123"


@pytest.mark.parametrize("placeholder", [..., "...", "", "  ", None])
def test_a_missing_id_is_reported_at_once(placeholder):
    with pytest.raises(ValueError, match="Put your student ID"):
        Student(placeholder)


def test_samples_do_not_overlap_and_folds_are_stratified():
    y, student = np.repeat(["a", "b"], [12, 24]), Student("s1")
    first, second = student.rows("label", y, {"a": 4, "b": 6}, {"a": 8})
    assert len({*first, *second}) == 18 and (y[first] == "a").sum() == 4
    with pytest.raises(ValueError, match="Too few"):
        student.rows("label", y, {"a": 4}, {"a": 9})
    assert [(y[test] == "a").sum() for _, test in student.folds("label", y, 4)] == [3] * 4


@pytest.mark.parametrize(
    ("student", "given", "said"),
    [
        ("s1", ..., "Not answered yet"),
        ("s1", 25, "between 0 and 1"),
        ("s1", [0.1, 0.2], "one number"),
        ("s1", np.nan, "That is nan"),
        ("s1", 0.9, "The form is right"),
        ("practice", 0.9, "Not yet"),
        ("practice", np.array([0.2504]), "Correct"),
    ],
)
def test_visible_check(student, given, said, capsys):
    Student(student).check("share", given, places=3, within=(0, 1), practice=0.25)
    assert said in capsys.readouterr().out


def test_students_versions_are_in_step_with_the_sources():
    stored = {p.name: p.read_text() for p in HANDED_OUT.glob("hw*")}
    assert stored == students_versions(), "Run: python -m mlbio_lab.course.homework.handout"


@each_homework
def test_students_get_no_solution(name):
    cells = nbformat.read(HANDED_OUT / f"{name}.ipynb", as_version=4).cells
    text = "\n".join(cell.source for cell in cells)
    text += (HANDED_OUT / f"{name}_data.py").read_text()
    everything = "\n".join(cell.source for cell in source(name).values())
    secrets = re.findall(r"BEGIN [A-Z ]+.*?\n(.*?)\n[^\n]*END [A-Z]+", everything, re.S)
    lines = "\n".join([*secrets, source(name)["q5-answer"].source]).splitlines()
    telling = [line.strip() for line in lines if len(line.strip()) > 30 and "import" not in line]
    assert len(telling) > 30 and [line for line in telling if line in text] == []
    assert not any(cell.get("outputs") for cell in cells)


def test_students_need_neither_nbgrader_nor_scikit_learn():
    imports = "; ".join(f"import {name}_data" for name in SET)
    code = f"import sys; {imports}; assert not {{'nbgrader', 'sklearn'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-B", "-c", code], cwd=HANDED_OUT, check=True)


def test_laying_out_again_keeps_the_instructors_files(tmp_path):
    lay_out_course(tmp_path)
    before = sorted(tmp_path.rglob("*"))
    (tmp_path / "source/hw1/hw1.ipynb").write_text("mine")
    (tmp_path / "source/hw2/hw2.ipynb").unlink()
    assert "Kept your source/hw1/hw1.ipynb" in lay_out_course(tmp_path)
    assert (tmp_path / "source/hw1/hw1.ipynb").read_text() == "mine"
    assert sorted(tmp_path.rglob("*")) == before
