"""Hold each lesson to the course's rules, and run it as a student who types in the solutions."""

import ast
import re
import textwrap
from functools import cache
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

import mlbio_lab
from mlbio_lab.course.exercise import find
from mlbio_lab.course.method import Method
from mlbio_lab.course.questions import Quiz
from mlbio_lab.course.site.cells import needed, run
from mlbio_lab.course.verdict import Verdict

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))
GLOSSARY = NOTEBOOKS / "glossary.ipynb"
ENDS_OF_PARTS = ("05", "12", "18")
CHECK = re.compile(r'^check\("(\d\d/\w+)", .*\)$', re.M)
UNTAUGHT = (ast.Lambda, ast.Yield, ast.Starred, ast.NamedExpr, ast.DictComp, ast.SetComp)


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem.split("_")[0])


@cache
def cells_of(path, kind=None):
    cells = nbformat.read(path, as_version=4).cells
    return [cell for cell in cells if kind in (None, cell.cell_type)]


def text_of(path, kind):
    return "\n".join(cell.source for cell in cells_of(path, kind))


def tables_of(path):
    return import_module(f"mlbio_lab.course.exercises.lesson_{path.name[:2]}")


def cells_to_try(path):
    """Exercises and the cells that they lean on. nbval runs the rest."""
    cells, code, exercises = cells_of(path, "code"), {}, []
    for i, cell in enumerate(cells):
        code[i] = cell.source
        if call := CHECK.search(cell.source):
            code[i] += "\n" + textwrap.dedent(find(call[1], "EXERCISES").solution)
            exercises.append(i)
    return [cells[i] for i in needed(code, exercises)]


@each(LESSONS)
def test_solutions_pass(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    names, solved = {"display": lambda *_: None}, []
    for cell in cells_to_try(path):
        shown = run(cell.source, names)
        if call := CHECK.search(cell.source):
            assert repr(shown).startswith("Not answered yet")
            solved.append(exercise := find(call[1], "EXERCISES"))
            assert call[1][:2] == path.name[:2] and exercise.hint
            attempt = dict(names)  # later cells must not lean on a solved exercise
            verdict = run(f"{textwrap.dedent(exercise.solution)}\n{call[0]}", attempt)
            assert isinstance(verdict, Verdict) and verdict.passed, (call[0], verdict)
    assert len(solved) >= 3
    assert path == LESSONS[0] or any(isinstance(exercise, Method) for exercise in solved)


@each(LESSONS)
def test_wrong_answers_fail_and_named_mistakes_get_their_message(path):
    for name, exercise in tables_of(path).EXERCISES.items():
        if isinstance(exercise, Method):
            assert len(exercise.mistakes) >= 2, name
        else:
            assert exercise.judge(exercise.answer), name
            assert exercise.mistakes and exercise.wrong, name
        for message, mistake in exercise.mistakes.items():
            verdict = exercise.judge(mistake)
            assert not verdict and message in verdict.message, (name, message, verdict)
        for place, wrong in enumerate(exercise.wrong):
            verdict = exercise.judge(wrong)
            assert not verdict, f"{name} accepts wrong[{place}]"
            assert "stops with" not in verdict.message, f"{name}: wrong[{place}] does not run"


@each(LESSONS)
def test_each_question_is_asked_and_has_one_right_option(path):
    questions = tables_of(path).QUESTIONS
    asked = re.findall(rf'ask\("{path.name[:2]}/(\w+)"\)', text_of(path, "code"))
    assert sorted(asked) == sorted(questions)
    assert 2 <= len(questions.keys() - {"recap"}) <= 3
    assert (len(questions.get("recap", [])) >= 6) == (path.name[:2] in ENDS_OF_PARTS)
    for entry in questions.values():
        for question in entry if isinstance(entry, Quiz) else [entry]:
            assert sum(reply.startswith("Yes") for reply in question.options.values()) == 1


@each(LESSONS)
def test_lesson_has_its_parts(path):
    prose = text_of(path, "markdown")
    for part in ("You will learn", "## Exercises", "## Take-aways", "## Further reading"):
        assert part in prose
    assert "<details>" not in prose, "a double-click would spill it: use hint=, solution= or ask"
    assert 1200 <= len(re.sub(r"\$\$.*?\$\$", "", prose, flags=re.S).split()) <= 2500
    if path != LESSONS[0]:
        assert "## In scikit-learn" in prose and "from sklearn" in text_of(path, "code")


@each(LESSONS)
def test_ideas_are_drawn_and_listings_are_short(path):
    pictures = []
    for cell in cells_of(path, "code"):
        for data in (output.get("data", {}) for output in cell.outputs):
            if "image/png" in data:
                pictures.append(data["text/plain"])
            if cell.source.startswith("source("):
                assert len(data["text/plain"].splitlines()) <= 28, cell.source
    assert len(pictures) >= 5 and any(text.startswith("Diagram") for text in pictures)


@each(LESSONS)
def test_cells_are_short_and_in_plain_python(path):
    for cell in cells_of(path, "code"):
        tree = ast.parse(cell.source)
        imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
        lines = len([line for line in cell.source.splitlines() if line])
        assert lines - sum(n.end_lineno - n.lineno + 1 for n in imports) <= 10, cell.source
        for node in ast.walk(tree):
            assert not isinstance(node, UNTAUGHT), cell.source
            assert not isinstance(node, ast.keyword) or node.arg, cell.source
            if isinstance(node, ast.ListComp | ast.GeneratorExp):
                loops = sum(isinstance(part, ast.comprehension) for part in ast.walk(node))
                assert loops == 1, cell.source


@each(LESSONS)
def test_only_public_names_are_used(path):
    for node in ast.walk(ast.parse(text_of(path, "code"))):
        match node:
            case ast.Import(names):
                assert {alias.name for alias in names} <= {"numpy", "pandas"}
            case ast.ImportFrom(module, names) if not module.startswith("sklearn"):
                assert module in ("mlbio_lab", "mlbio_lab.course")
                public = {*import_module(module).__all__, "explore", "plots"}  # these load lazily
                assert {alias.name for alias in names} <= public
            case ast.Attribute(ast.Name("datasets" | "explore" | "metrics" | "plots" as part)):
                assert node.attr in getattr(mlbio_lab, part).__all__


@each([*LESSONS, GLOSSARY])
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", text_of(path, "markdown"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
    if path in (LESSONS[0], GLOSSARY):
        assert {lesson.name for lesson in LESSONS[1:]} <= set(targets)
    if path != GLOSSARY:
        assert GLOSSARY.name in targets
        assert path == LESSONS[-1] or LESSONS[LESSONS.index(path) + 1].name in targets


@each(LESSONS)
def test_stored_outputs_read_without_a_kernel(path):
    assert "vnd.jupyter.widget" not in path.read_text()
    for cell in cells_of(path, "code"):
        assert cell.execution_count
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            if "image/png" in output.get("data", {}):
                assert output.metadata["image/png"]["alt"]
