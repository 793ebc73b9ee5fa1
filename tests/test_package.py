"""The package as it is installed and imported."""

import ast
import os
import subprocess
import sys
import zipfile
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
# A part may import only from those before it.
LAYERS = [
    "core",
    "solvers",
    "features",
    "models",
    "evaluation",
    "reading",
    "datasets",
    "plots",
    "study",
    "explore",
    "course",
]


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_importing_is_light_and_starts_no_thread():
    script = """
import sys, threading
import mlbio_lab
print([name for name in ("matplotlib", "ipywidgets", "sklearn", "tqdm") if name in sys.modules])
mlbio_lab.plots.scatter
print("ipywidgets" in sys.modules)
mlbio_lab.explore.knn().set(k=3)
print([name for name in ("matplotlib.pyplot", "sklearn") if name in sys.modules])
print(threading.active_count())
"""
    assert python("-c", script).split() == ["[]", "False", "[]", "1"]


def imports_in(code, package):
    """The full name of everything that the code imports, inside functions too."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_imports_inside_functions_are_seen():
    code = "lazy import ipywidgets\ndef f():\n    from .. import plots"
    assert list(imports_in(code, "mlbio_lab.core")) == ["ipywidgets", "mlbio_lab.plots"]


def test_imports_run_one_way():
    folders = {path.parent.name for path in (ROOT / "mlbio_lab").glob("*/__init__.py")}
    assert folders == set(LAYERS)
    for position, layer in enumerate(LAYERS):
        for path in (ROOT / "mlbio_lab" / layer).rglob("*.py"):
            if "template" in path.parts:  # users' programs, which import the package whole
                continue
            for name in imports_in(path.read_text(), ".".join(path.relative_to(ROOT).parts[:-1])):
                top, _, rest = name.partition(".")
                if top == "mlbio_lab" and layer != "course":
                    assert rest.partition(".")[0] in LAYERS[: position + 1], (path, name)
                assert top != "ipywidgets" or layer == "explore", path


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    python("-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)  # by way of the sdist
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    script = """
import mlbio_lab
from mlbio_lab.course.command import main
main(["mine", "--no-launch"])
main(["homework", "class"])
print(mlbio_lab.explore.knn().readout["auc"] > 0.9, mlbio_lab.__file__)
"""
    said = python(
        "-c", script, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    )
    assert f"True {tmp_path / 'site'}" in said
    for path in (ROOT / "notebooks").rglob("*.ipynb"):
        if ".ipynb_checkpoints" not in path.parts:
            copy = tmp_path / "mine" / path.relative_to(ROOT / "notebooks")
            assert copy.read_bytes() == path.read_bytes()
    assert (tmp_path / "site/mlbio_lab/datasets/data/NOTICE.md").exists()
