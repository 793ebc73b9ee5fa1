import numpy as np
import pandas as pd
import pytest

from mlbio_lab import KNN
from mlbio_lab.course import check, source
from mlbio_lab.course.exercise import Function, Value


@pytest.mark.parametrize(
    ("answer", "given"),
    [
        (0.7619, 0.76),
        (13, np.float32(13)),
        ("benign", " Benign"),
        ([1, 2], np.array([1.0, 2.0])),
        ([1, 2], pd.Series([1, 2])),
        ({"a", "b"}, ["B", "a"]),
        (True, np.True_),
    ],
)
def test_any_spelling_of_the_right_value_passes(answer, given):
    assert Value(answer).judge(given).passed


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (..., "Not answered"),
        (76.19, "percentage"),
        (0.8, "close"),
        ([0.76], "a number"),
        ("much", "a number"),
        (None, "a number"),
        (np.nan, "hint"),
    ],
)
def test_a_wrong_value_gets_advice(given, message):
    verdict = Value(0.7619).judge(given)
    assert not verdict and message in repr(verdict)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (lambda x: None, "return line"),
        (lambda x: x[9], "IndexError"),
        (lambda x: x.sum(), "should return 1.5"),
        (1.5, "no brackets"),
    ],
)
def test_a_wrong_function_gets_advice(given, message):
    assert message in Function(np.mean, [(np.array([1.0, 2]),)]).judge(given).message


def test_a_function_cannot_spoil_the_cases():
    exercise = Function(np.mean, [(np.array([1.0, 2]),)])
    assert not exercise.judge(lambda x: x.fill(0) or 0)
    assert exercise.judge(lambda x: 1.5)


def test_a_students_text_stays_text():
    assert "<script>" not in Function(len, [("a",)]).judge(lambda x: "<script>")._repr_html_()


def test_an_unknown_exercise_is_named():
    for name in ("01/distanse", "distance"):
        with pytest.raises(ValueError, match="exercise"):
            check(name, 13)


def test_source_shows_the_real_code():
    assert source(KNN.vote).startswith("def vote(self")
