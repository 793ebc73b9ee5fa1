"""The homework's own logic, with the notebooks run in this process."""

import re
import sys
import tomllib
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from homework_runs import (
    SET,
    checks,
    data_files_of,
    each_homework,
    full_marks,
    run,
    source,
    typed_in,
)

from mlbio_lab.course.homework import Student
from mlbio_lab.course.homework.layout import TEMPLATE, lay_out_course
from mlbio_lab.course.homework.marks import SUBMITTER, Marks, award

STUDENTS = ["practice", *(f"s{number}" for number in range(1, 8))]
each_source = pytest.mark.parametrize("name", [*SET, "blank"])


@pytest.fixture(scope="module", autouse=True)
def data_files():
    with data_files_of(TEMPLATE):
        yield


@cache
def asked(name, student):
    """What the hidden tests pass to `marks.value`, so that many answers are judged for one fit."""
    calls = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Marks, "value", lambda _, key, *how, **more: calls.update({key: (how, more)}))
        marks, names, printed = run(name, student)
    return calls, names, printed, marks[2]


def judged(name, student, answers):
    marks, calls = Marks({"STUDENT_ID": student, **answers}), asked(name, student)[0]
    for key in answers:
        marks.value(key, *calls[key][0], **calls[key][1])
    return {finding.name: finding for finding in marks.findings}


def share(findings):
    return sum(f.earned for f in findings.values()) / sum(f.points for f in findings.values())


@each_homework
def test_solutions_hold_for_any_student(name):
    for student in STUDENTS:
        calls, names, printed, function = asked(name, student)
        findings = judged(name, student, {key: names[key] for key in calls})
        assert share(findings) == 1 and function == 5 and "✗" not in printed, student
        assert sum(f.points for f in findings.values()) + 5 == sum(full_marks(name).values())
    assert len({str(typed_in(name, asked(name, s)[1])) for s in STUDENTS}) == len(STUDENTS)


@each_homework
def test_invented_numbers_can_be_drawn_and_solved_for_many_more(name):
    for number in range(15):
        marks, _, printed = run(name, f"t{number}", only="q1 q2")
        assert marks == {1: 6, 2: 5} and "✗" not in printed, number


def test_the_blank_assignment_works():
    assert run("blank", "s1")[0] == full_marks("blank")


@each_homework
def test_one_in_the_last_decimal_is_allowed_and_no_more(name):
    for student in STUDENTS:
        names = asked(name, student)[1]
        exact = typed_in(name, names)
        for out_by in (-1, 0, 1):
            assert share(judged(name, student, typed_in(name, names, out_by))) == 1
        for out_by in (-3, 3):  # 2 may be 1 from a value that ends in 5, rounded the other way
            for key, finding in judged(name, student, typed_in(name, names, out_by)).items():
                assert (finding.earned == finding.points) == isinstance(exact[key], str | int)


@pytest.mark.parametrize(
    ("given", "earned", "said"),
    [
        (0.213, 2, "2/2 x."),
        (0.211, 2, "2/2 x."),
        (np.array([0.2134]), 2, "2/2 x."),
        (0.214, 0, "0/2 x. You gave 0.214; the answer is 0.212."),
        (0.210, 0, "You gave 0.21;"),
        (np.float64(2 / 3), 1, "1/2 x. You gave 0.6667; the answer is 0.212. A slip."),
        (0.9, 0, "A blunder."),
        (21.2, 0, "percentage"),
        (np.nan, 0, "division by zero"),
        (np.inf, 0, "division by zero"),
        ([0.212, 0.212], 0, "Give one number"),
        (None, 0, "Give one number"),
        (..., 0, "0/2 x. Not answered."),
    ],
)
def test_a_finding(given, earned, said):
    marks = Marks({"STUDENT_ID": "s1", "x": given})
    marks.value("x", 0.21160001, 2, 3, {"A slip.": 2 / 3}, {"A blunder.": 0.9})
    (finding,) = marks.findings
    assert finding.earned == earned and said in str(finding) and "0.212" not in finding.message


def test_an_answer_may_be_several_numbers():
    for given, earned in [([0.333, 0.666], 1), ([0.333, 0.6], 0)]:
        marks = Marks({"STUDENT_ID": "s1", "x": given})
        marks.value("x", [1 / 3, 2 / 3], 1, 3)
        assert marks.findings[0].earned == earned


def test_a_right_number_that_a_slip_also_gives_is_pointed_out():
    finding = judged("hw5", "practice", {"gini_drop": 0.218})["gini_drop"]  # equally pure branches
    assert finding.earned == 2 and "check your method" in finding.message


@each_homework
def test_plausible_wrong_methods_fail(name):
    mistakes = tomllib.loads(Path(__file__).with_name("mistakes.toml").read_text())[name]
    assert {*mistakes, "fault"} == set(asked(name, "practice")[0])
    for key, expressions in mistakes.items():
        for expression in expressions:
            passed = 0
            for student in STUDENTS[:5]:
                given = eval(expression, dict(asked(name, student)[1]))
                finding = judged(name, student, {key: given})[key]
                assert "close" not in finding.message
                passed += finding.earned == finding.points and not finding.message
            assert passed <= 1, (key, expression)  # two methods may agree by chance
    for student in STUDENTS:
        right = [x for x in "ABCDE" if share(judged(name, student, {"fault": x}))]
        assert right == [asked(name, student)[1]["fault"]]


def test_what_the_questions_claim_holds_for_every_student():
    for student in STUDENTS:
        one, two, three, four, five, six = (asked(name, student)[1] for name in SET)
        assert one["shape_alone"] > 0.8 and one["errors_bayes"] < one["errors_rule"]
        assert two["result"].precision > 0.5 > 0.1 > two["genome_precision"]
        assert three["flattery"] > 0.1 and three["reported"].accuracy > 0.95 > three["new_person"]
        assert len(four["model"][-1].support_) == 130 and four["repaired"] > 0.9
        assert five["familiar"] > 0.5 and five["result"].recall > five["honest_recall"]
        assert min(six["reported"].accuracy, six["on_shuffled"]) > 0.7 > six["repaired"]


@each_homework
def test_copied_code_earns_only_the_function(name, monkeypatch):
    monkeypatch.setenv(SUBMITTER, "copier")
    assert run(name, "author")[0] == {1: 0, 2: 5, 3: 0, 4: 0}


def test_copied_numbers_under_ones_own_id_earn_little():
    copied = [judged(name, "s1", typed_in(name, asked(name, "s2")[1])) for name in SET]
    assert np.mean([share(findings) for findings in copied]) < 0.2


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
        ("hw1", "ddof=1", "ddof=0", 0),
        ("hw2", "scores >= thresholds", "scores > thresholds", 0),
        ("hw3", "model.fit(X[~own], y[~own])", "model.fit(X, y)", 0),
        ("hw4", "sum(those.count(word) for word in these)", "len(set(these) & set(those))", 1),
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


def test_laying_out_again_keeps_the_instructors_files(tmp_path):
    lay_out_course(tmp_path)
    before = sorted(tmp_path.rglob("*"))
    (tmp_path / "source/hw1/hw1.ipynb").write_text("mine")
    (tmp_path / "source/hw2/hw2.ipynb").unlink()
    assert "Kept your source/hw1/hw1.ipynb" in lay_out_course(tmp_path)
    assert (tmp_path / "source/hw1/hw1.ipynb").read_text() == "mine"
    assert sorted(tmp_path.rglob("*")) == before
