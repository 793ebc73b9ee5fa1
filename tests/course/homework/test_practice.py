"""The practice copies, and what a graded release must not hold."""

import io
import re
import subprocess
import sys
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

import nbformat
import pytest
from homework_runs import SET, cells_of, data_files_of, each_homework, source

from mlbio_lab.course.homework.handout import practice_versions, released_versions
from mlbio_lab.course.homework.layout import TEMPLATE
from mlbio_lab.course.homework.practice import ONLY_IN_PRACTICE, TRY_FIRST

HANDED_OUT = Path(__file__).parents[3] / "notebooks" / "homework"
released = cache(released_versions)


@pytest.fixture(scope="module", autouse=True)
def data_files():
    with data_files_of(TEMPLATE):
        yield


def work_through(name, changes, only=""):
    """Run the practice copy. Returns its variables, and what each check shows."""
    names, shown = {}, {}
    for key, cell in cells_of(nbformat.read(HANDED_OUT / f"{name}.ipynb", as_version=4)).items():
        if cell.cell_type == "code" and key.startswith(("student-id", "set-up", only)):
            code = changes.get(key, cell.source).replace("practice.check", "_ = practice.check")
            with redirect_stdout(io.StringIO()) as printed:
                exec(code, names)
            if key.endswith("-check"):
                shown[int(key[1])] = names["_"] or printed.getvalue()
    return names, shown


def solutions(name):
    return {key: cell.source for key, cell in source(name).items() if key.endswith("-answer")}


@each_homework
def test_before_trying_there_are_hints_but_no_answers(name):
    names, shown = work_through(name, {})
    for question, report in shown.items():
        page = report._repr_html_()
        assert page.count("Not answered yet") == page.count("<details>") == len(report.findings)
        assert not any(f.right in page for f in report.findings if "." in f.right)
        assert names["practice"].solution(question).text == TRY_FIRST


@each_homework
def test_every_question_has_a_verdict_and_a_solution_that_works(name):
    names, shown = work_through(name, solutions(name))
    for question, report in shown.items():
        assert repr(report).count("✓ Correct.") == len(report.findings) >= 3
        text = names["practice"].solution(question).text
        assert all(f"**{f.right}**" in text for f in report.findings if f.right)
        (code,) = re.findall(r"```python\n(.*)\n```", text, re.S)
        for finding in report.findings:
            names.pop(finding.name.partition(",")[0], None)
        exec(code, names)
        assert names["practice"].check(question) == report
    written = names["practice"].solution(5).text
    assert source(name)["q5-answer"].source in written and "One mark each" in written


def test_a_slip_gets_the_graders_message_and_a_hint_but_not_the_answer():
    slips = "\nscaled_distance **= 2\np_infected = (joint / n).iloc[0] / (joint / n).sum()"
    report = work_through("hw1", {"q1-answer": solutions("hw1")["q1-answer"] + slips}, "q1")[1][1]
    assert "scaled_distance: ✗ Not yet. That is its square." in repr(report)
    assert "p_infected: ✗ Not yet. You left out the priors." in repr(report)
    page = report._repr_html_()
    assert page.count("<details>") == 2 and "0.283" not in page and "0.491" not in page


def test_a_function_meets_the_graders_cases():
    safe, naive = "np.exp(logs[0] - np.logaddexp(*logs))", "np.exp(logs[0]) / np.exp(logs).sum()"
    code = solutions("hw1")["q2-answer"].replace(safe, naive)
    report = work_through("hw1", {"q2-answer": code}, "q2")[1][2]
    assert [f.earned for f in report.findings] == [1, 2, 1, 0]


def test_a_wrong_letter_gets_a_verdict():
    report = work_through("hw2", {"q4-answer": "fault = 'the mix'"}, "q4")[1][4]
    assert "fault: ✗ Not yet. Give one letter" in repr(report)


def test_a_real_id_gets_no_help():
    names, shown = work_through("hw1", solutions("hw1") | {"student-id": "STUDENT_ID = 's1'"}, "q1")
    assert shown[1].count("The form is right") == 5 and "✓" not in shown[1]
    assert {names["practice"].solution(q).text for q in range(1, 6)} == {ONLY_IN_PRACTICE}
    with pytest.raises(ValueError, match="1 to 5"):
        names["practice"].solution(6)


def test_practice_copies_are_in_step_with_the_sources():
    stored = {p.name: p.read_text() for p in HANDED_OUT.glob("hw*")}
    assert stored == practice_versions(released()), (
        "Run python -m mlbio_lab.course.homework.handout"
    )


@each_homework
def test_students_files_hold_no_solution_and_a_release_no_help(name):
    everything = "\n".join(cell.source for cell in source(name).values())
    secrets = re.findall(r"BEGIN [A-Z ]+.*?\n(.*?)\n[^\n]*END [A-Z]+", everything, re.S)
    lines = "\n".join([*secrets, source(name)["q5-answer"].source]).splitlines()
    telling = [line.strip() for line in lines if len(line.strip()) > 30 and "import" not in line]
    graded = released()[f"{name}.ipynb"]
    for notebook in (graded, (HANDED_OUT / f"{name}.ipynb").read_text()):
        cells = nbformat.reads(notebook, as_version=4).cells
        text = "\n".join([*(cell.source for cell in cells), released()[f"{name}_data.py"]])
        assert len(telling) > 30 and [line for line in telling if line in text] == []
        assert "practice=" not in text and not any(cell.get("outputs") for cell in cells)
    assert "practice" not in graded.casefold()


def test_students_need_neither_nbgrader_nor_scikit_learn():
    imports = "; ".join(f"import {name}_data" for name in SET)
    code = f"import sys; {imports}; assert not {{'nbgrader', 'sklearn'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-B", "-c", code], cwd=HANDED_OUT, check=True)
