"""Run each lesson as a student who types in the printed solutions and moves every control."""

import ast
import re
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
from driving import drive

from mlbio_lab.course.exercise import Verdict
from mlbio_lab.explore.engine.explorer import Explorer

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9][0-9]_*.ipynb"))
CHECK = re.compile(r'^check\("(\d\d)/(\w+)", .*\)$', re.M)
SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)```", re.S)
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def exercises_of(path):
    return import_module(f"mlbio_lab.course.exercises.lesson_{path.name[:2]}").EXERCISES


def run(code, names):
    """Run a cell, and return what Jupyter would show."""
    body = ast.parse(code).body
    last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(ast.Module(body, []), "cell", "exec"), names)
    return eval(compile(ast.fix_missing_locations(ast.Expression(last)), "cell", "eval"), names)


@each_lesson
def test_solutions_pass_and_controls_work(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    cells, names, solved, explorers = cells_of(path), {"display": lambda *_: None}, [], 0
    for cell, following in zip(cells, [*cells[1:], None]):
        if cell.cell_type != "code":
            continue
        shown = run(cell.source, names)
        if isinstance(shown, Explorer):
            explorers += 1
            assert list(drive(shown))
        if call := CHECK.search(cell.source):
            assert repr(shown).startswith("Not answered yet")
            assert "<summary>Hint</summary>" in following.source
            attempt = dict(names)  # later cells must not lean on a solved exercise
            verdict = run(SOLUTION.search(following.source)[1] + "\n" + call[0], attempt)
            assert isinstance(verdict, Verdict) and verdict.passed, (call[0], verdict)
            assert call[1] == path.name[:2]
            solved.append(call[2])
    assert solved == list(exercises_of(path))
    assert len(solved) >= 3 and explorers >= 1
    assert "pyplot" not in "".join(cell.source for cell in cells if cell.cell_type == "code")


@each_lesson
def test_named_mistakes_get_their_message(path):
    for name, exercise in exercises_of(path).items():
        assert exercise.judge(exercise.answer).passed, name
        assert exercise.mistakes, name
        for message, mistake in exercise.mistakes.items():
            assert exercise.judge(mistake) == Verdict(False, message), name


@each_lesson
def test_lesson_has_its_parts(path):
    prose = "\n".join(cell.source for cell in cells_of(path) if cell.cell_type == "markdown")
    for part in ("You will learn", "## Exercises", "## Take-aways", "## Further reading"):
        assert part in prose
    assert 2 <= prose.count("### Concept question") <= 3
    words = len(re.sub(r"<details>.*?</details>", "", prose, flags=re.S).split())
    assert 1200 <= words <= 2500


@each_lesson
def test_links_lead_somewhere(path):
    prose = "\n".join(cell.source for cell in cells_of(path) if cell.cell_type == "markdown")
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose)
    assert [target for target in targets if not (path.parent / target).exists()] == []
    assert path == LESSONS[-1] or LESSONS[LESSONS.index(path) + 1].name in targets


@each_lesson
def test_stored_outputs_read_without_a_kernel(path):
    text = path.read_text()
    assert "vnd.jupyter.widget" not in text
    for cell in cells_of(path):
        # jupyterlab-deck continues a slide at a cell with no type, and hides the usual "-".
        assert cell.metadata.get("slideshow", {}).get("slide_type") != "-"
        assert cell.cell_type != "code" or cell.execution_count
        for output in cell.get("outputs", []):
            assert output.output_type != "error" and output.get("name") != "stderr"
            if "image/png" in output.get("data", {}):
                assert output.metadata["image/png"]["alt"]
