import numpy as np
import pandas as pd
import pytest

from mlbio_lab import KNN
from mlbio_lab.course import ask, check, draw, source
from mlbio_lab.course.exercise import Function, Value

RELEASED = {
    "00": "missed dot means top",
    "01": "distance weighted rescale score",
    "02": "screening laplace density posteriors",
    "03": "recall precision threshold cost",
    "04": "point average luck auc",
    "05": "fits error patient nested",
    "06": "probability odds likelihood fisher",
    "07": "bic objective shrink choose",
    "08": "margin support slack price",
    "09": "polynomial gamma discriminant valid",
    "10": "entropy split threshold prune",
    "11": "majority out_of_bag reweigh",
    "12": "count forward slope",
    "13": "edge samples unusual ratio",
    "14": "chance t choose leaks",
    "15": "score start laplacian spread",
    "16": "columns p_value threshold",
}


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
        (np.nan, "once more"),
        (0.7, "once more"),
        (1, "once more"),
        (0.7592, "once more"),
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


@pytest.mark.parametrize(("answer", "given"), [(1 / 10, 1 / 12), (0.75, 0.7), (0.1538, 0.1525)])
def test_another_formula_is_neither_right_nor_close(answer, given):
    verdict = Value(answer).judge(given)
    assert not verdict and "close" not in verdict.message


def test_help_is_folded_into_the_output_and_absent_from_its_text():
    verdict = check("01/distance", ...)
    assert verdict._repr_html_().count("<details") == 2 and "sqrt" in verdict._repr_html_()
    assert "sqrt" not in repr(verdict) and "Yes" not in repr(ask("01/memory"))


@pytest.mark.parametrize("name", ["01/distanse", "distance", "99/a", "a.b/c"])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(ValueError, match="exercise"):
        check(name, 13)
    with pytest.raises(ValueError, match="figure"):
        draw(name)


def test_source_shows_the_real_code():
    assert source(KNN.predict_proba).startswith("def predict_proba(self")
    assert source("knn.KNN.predict_proba") == source(KNN.predict_proba)
    assert source("graph.laplacian").startswith("def laplacian(")
    with pytest.raises(ValueError, match="no 'knn.veto'"):
        source("knn.veto")


@pytest.mark.parametrize(("lesson", "keys"), RELEASED.items())
def test_edited_lessons_of_an_earlier_release_find_their_exercises(lesson, keys):
    for key in keys.split():
        assert check(f"{lesson}/{key}", ...) is not None
