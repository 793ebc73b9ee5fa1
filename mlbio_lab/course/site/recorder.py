"""Run a lesson as far as its last explorer, and record each one for player.js."""

import ast
import hashlib
import io
import os
import re
import shutil
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from ... import explore
from ...plots.picture import WIDTH

type Reel = dict[str, Any]  # all that player.js knows of one explorer

MOST, QUICK = 41, 2  # positions of a slider


def record_lesson(path: Path, site: Path, quick: bool) -> dict[int, Reel]:
    """The reels of a notebook, by the number of their cell. Their frames go to `site`."""
    cells = nbformat.read(path, 4).cells
    prose = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    mentioned = set() if quick else numbers_in(prose)
    last = max((i for i, cell in enumerate(cells) if _may_show_explorer(cell)), default=-1)
    reels, names = {}, {"__name__": "__main__", "display": print}
    os.environ["TQDM_DISABLE"] = "1"
    with TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(io.StringIO()):
        # A copy, since a lesson may write files.
        shutil.copytree(
            path.parent, ".", ignore=lambda _, names: _notebooks(names), dirs_exist_ok=True
        )
        for i, cell in enumerate(cells[: last + 1]):
            try:
                shown = _run(cell.source, names) if cell.cell_type == "code" else None
                if isinstance(shown, explore.Explorer) and is_for_the_web(cell):
                    moves = cell.metadata.get("mlbio", {}).get("record", [])
                    reels[i] = reel(shown, site, moves, QUICK if quick else MOST, mentioned)
            except Exception as error:
                raise ValueError(f"{path.name} failed at cell {i + 1}: {error!r}") from None
    return {i: reel for i, reel in reels.items() if reel["controls"]}  # the rest stay stills


def record_front(site: Path, quick: bool) -> Reel:
    explorer = explore.knn(k=1, show=["k"])
    return reel(explorer, site, [], QUICK if quick else 100, set()) | {"plays": True}


def reel(explorer: explore.Explorer, site: Path, moves: Any, most: int, keep: set[float]) -> Reel:
    recording = explorer.record(moves, most, keep)
    frames = [
        {
            "at": place,
            "texts": recording.texts[place],
            "file": store(frame.png, site / "frames"),
            "html": frame.html,
            "disabled": frame.disabled,
        }
        for place, frame in recording.frames.items()
    ]
    about = {"alt": explorer.alt, "width": WIDTH, "height": round(explorer.figure.bbox.height)}
    return {"about": about, "controls": recording.controls, "frames": frames}


def store(png: bytes, folder: Path) -> str:
    """Named by its contents, so that a picture used twice is stored once."""
    name = f"{hashlib.sha256(png).hexdigest()[:16]}.png"
    (folder / name).write_bytes(png)
    return f"{folder.name}/{name}"


def numbers_in(prose: str) -> set[float]:
    """The values that the text may ask a reader to try."""
    found = re.findall(r"([-−]?)(\d+(?:,\d{3})*(?:\.\d+)?)(%?)", re.sub(r"\]\(.*?\)", "", prose))
    numbers = set()
    for minus, digits, percent in found:
        number = float(digits.replace(",", ""))
        numbers |= {number, -number if minus else number, number / 100 if percent else number}
    return numbers


def is_for_the_web(cell: Any) -> bool:
    return "kernel-only" not in cell.metadata.get("tags", [])


def _may_show_explorer(cell: Any) -> bool:
    """It shows a picture, and ends with a bare name or with a call of explore.something."""
    if not any("image/png" in output.get("data", {}) for output in cell.get("outputs", [])):
        return False
    ending = ast.unparse(ast.parse(cell.source).body[-1])
    return ending.isidentifier() or ending.startswith("explore.")


def _run(code: str, names: dict[str, Any]) -> Any:
    """As Jupyter runs a cell: its value is that of the last line. Nothing else is drawn."""
    tree = ast.parse(code)
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(code, names)
        return None
    exec(compile(ast.Module(tree.body[:-1], []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)


def _notebooks(names: list[str]) -> list[str]:
    return [name for name in names if name.endswith(".ipynb")]
