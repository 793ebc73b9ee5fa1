"""Put a built site in the user's folder, and lose nothing of theirs."""

import filecmp
import json
import shutil
from collections.abc import Iterable
from pathlib import Path

MARK = '<meta name="generator" content="mlbio-lab">'  # in each of our pages
LIST = ".mlbio-site.json"  # names the other files that we wrote


def check(folder: Path, names: Iterable[str], built: Path | None = None) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, not a folder.")
    written = _written(folder)
    for name in names:
        path = folder / name
        if not path.exists() or _is_ours(path, name in written):
            continue
        if not (built and filecmp.cmp(path, built / name, shallow=False)):
            raise ValueError(f"{path} is not one of ours, and would be lost: use a new folder.")


def replace(folder: Path, built: Path) -> None:
    names = {path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file()}
    check(folder, sorted(names), built)
    old = _written(folder)
    folder.mkdir(parents=True, exist_ok=True)
    _note(folder, old | names)  # first, so that a build which is cut short can be repeated
    shutil.copytree(built, folder, dirs_exist_ok=True)
    for path in (folder / name for name in old - names):
        if path.resolve().is_relative_to(folder.resolve()) and _is_ours(path, listed=True):
            path.unlink()
    _note(folder, names)


def _is_ours(path: Path, listed: bool) -> bool:
    if not path.is_file():
        return False
    if path.suffix == ".html":
        return MARK.encode() in path.read_bytes()
    return listed


def _written(folder: Path) -> set[str]:
    return set(json.loads((folder / LIST).read_text())) if (folder / LIST).exists() else set()


def _note(folder: Path, names: set[str]) -> None:
    (folder / LIST).write_text(json.dumps(sorted(names), indent=0))
