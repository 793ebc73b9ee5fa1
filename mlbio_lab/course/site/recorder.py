"""Make each explorer of a lesson, and record it for player.js."""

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
from .cells import needed, run

type Reel = dict[str, Any]  # all that player.js knows of one explorer

MOST, QUICK = 41, 2  # positions of a slider


def record_lesson(path: Path, site: Path, quick: bool) -> dict[int, Reel]:
    """The reels of a notebook, by the number of their cell. Their frames go to `site`."""
    cells = nbformat.read(path, 4).cells
    prose = " ".join(cell.source for cell in cells if cell.cell_type == "markdown")
    mentioned = set() if quick else numbers_in(prose)
    code = {i: cell.source for i, cell in enumerate(cells) if cell.cell_type == "code"}
    wanted = [i for i in code if _may_show_explorer(cells[i]) and is_for_the_web(cells[i])]
    reels, names = {}, {"__name__": "__main__", "display": print}
    os.environ["TQDM_DISABLE"] = "1"
    with TemporaryDirectory() as scratch, chdir(scratch), redirect_stdout(io.StringIO()):
        # A copy, since a lesson may write files.
        shutil.copytree(
            path.parent, ".", ignore=lambda _, names: _notebooks(names), dirs_exist_ok=True
        )
        for i in needed(code, wanted):
            try:
                shown = run(code[i], names)
                if isinstance(shown, explore.Explorer) and i in wanted:
                    _check_as_stored(shown, cells[i])
                    moves = cells[i].metadata.get("mlbio", {}).get("record", [])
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
    """Its picture is no plain figure, and it ends with a bare name or with explore.something()."""
    data = cell.outputs[-1].get("data", {}) if cell.outputs else {}
    if "image/png" not in data or data["text/plain"].startswith("Picture"):
        return False
    ending = ast.unparse(ast.parse(cell.source).body[-1])
    return ending.isidentifier() or ending.startswith("explore.")


def _check_as_stored(explorer: explore.Explorer, cell: Any) -> None:
    if repr(explorer) != cell.outputs[-1].data["text/plain"]:
        raise ValueError(
            "Its explorer differs from the stored one. Run the lesson and save it; and if an "
            "earlier cell changes the explorer's data in place, have it assign to their name."
        )


def _notebooks(names: list[str]) -> list[str]:
    return [name for name in names if name.endswith(".ipynb")]
