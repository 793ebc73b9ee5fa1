"""Copy the lessons to a student's folder, without ever overwriting their work."""

import errno
import hashlib
import json
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

HERE = Path(__file__).parent
DEFAULT_FOLDER = "mlbio-course"
FIRST_LESSON = "00_start_here.ipynb"
RECORD = ".mlbio-lab.json"  # the digest of each file as it was handed out


def lessons_folder() -> Path:
    """Inside the package when installed from a wheel; at the top of a checkout."""
    packaged = HERE / "notebooks"
    return packaged if packaged.is_dir() else HERE.parents[1] / "notebooks"


def choose_folder(named: Path | None) -> Path:
    """From inside a course's folder, that folder: a new copy within it would hide one's work."""
    here = Path.cwd()
    for folder in (here, *here.parents):
        is_course = (folder / RECORD).is_file() or folder == lessons_folder().resolve()
        if is_course and (named is None or (named == Path(folder.name) and not named.exists())):
            return folder
    return named or Path(DEFAULT_FOLDER)


def copy_lessons(folder: Path, source: Path | None = None) -> list[str]:
    """Add what is missing and update what is untouched. Returns what the student should know."""
    source = source or lessons_folder()
    if folder.resolve() == source.resolve():
        return []
    news: list[str] = []
    try:
        news.extend(_update(folder, source))
    except OSError as error:
        read_only = isinstance(error, PermissionError) or error.errno == errno.EROFS
        if not (read_only and (folder / FIRST_LESSON).is_file()):
            raise
        news.append(f"Could not bring the lessons up to date, so they open as they are: {error}")
    if not os.access(folder, os.W_OK):
        news.append("This folder is read-only. To save your work, name another: mlbio-lab FOLDER")
    if (folder / DEFAULT_FOLDER / RECORD).is_file():
        news.append(f"There is a second copy in {folder / DEFAULT_FOLDER}. It may hold your work.")
    return news


def _update(folder: Path, source: Path) -> Iterator[str]:
    folder.mkdir(parents=True, exist_ok=True)
    recorded = _read_record(folder / RECORD)
    handed_out = dict(recorded)
    for name in _files(source):
        target, content = folder / name, (source / name).read_bytes()
        digest = _digest(content)
        present = _digest(target.read_bytes()) if target.exists() else None
        if present != digest and present in (None, handed_out.get(name)):
            _write(target, content)
        elif digest not in (present, handed_out.get(name)):
            spares = (target.with_stem(f"{target.stem}_new{i if i > 1 else ''}") for i in count(1))
            spare = next(p for p in spares if not p.exists() or p.read_bytes() == content)
            _write(spare, content)
            yield f"Kept your {name}. The course's newer version is {spare.name}."
        handed_out[name] = digest
    if handed_out != recorded:
        _write(folder / RECORD, json.dumps({"format": 1, "files": handed_out}, indent=1).encode())


def _files(source: Path) -> Iterator[str]:
    for path in sorted(source.rglob("*")):
        name = path.relative_to(source)
        if path.is_file() and not any(part.startswith((".", "__")) for part in name.parts):
            yield name.as_posix()


def _read_record(path: Path) -> dict[str, str]:
    """Without a record, every file that differs counts as the student's own."""
    try:
        return dict(json.loads(path.read_bytes())["files"])
    except FileNotFoundError, ValueError, KeyError, TypeError:
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _write(path: Path, content: bytes) -> None:
    """All or nothing: half a file would later pass for a student's edit."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)
