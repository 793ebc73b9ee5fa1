"""Which folder the command opens, and at which lesson."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from mlbio_lab.course import command, workspace
from mlbio_lab.course.workspace import FIRST_LESSON, RECORD, lessons_folder

# Part of a folder that version 0.1.0 laid out: its record, two lessons and one homework.
STORED = Path(__file__).with_name("stored") / "student_0.1.0.zip"


@pytest.fixture
def launch(monkeypatch, tmp_path):
    """Run the command, and give the options that it passed to JupyterLab."""
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", calls.append)

    def launch(*argv):
        command.main(list(argv))
        return dict(option.partition(".")[2].split("=", 1) for option in calls[-1])

    return launch


def files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("inside", [".", "homework"])
@pytest.mark.parametrize("argv", [[], ["mine"]])
def test_from_inside_a_course_it_opens_that_course(launch, monkeypatch, inside, argv):
    folder = Path(launch("mine")["root_dir"])
    before = files(folder)
    monkeypatch.chdir(folder / inside)
    assert launch(*argv)["root_dir"] == str(folder)
    assert files(folder) == before


def test_a_copy_made_inside_another_is_pointed_out_and_still_opens(launch, monkeypatch, capsys):
    outer = Path(launch()["root_dir"])
    inner = launch(str(outer / "mlbio-course"))["root_dir"]
    monkeypatch.chdir(outer)
    assert launch()["root_dir"] == str(outer)
    assert f"second copy in {inner}" in capsys.readouterr().out
    assert launch("mlbio-course")["root_dir"] == inner


def test_only_the_first_visit_opens_lesson_00(launch):
    from jupyterlab_server.workspaces_handler import WorkspacesManager

    first = launch()
    assert first["default_url"].endswith(FIRST_LESSON)
    tabs = json.dumps({"data": {}, "metadata": {"id": "default"}})
    WorkspacesManager(first["workspaces_dir"]).save("default", tabs)
    assert "default_url" not in launch()
    assert launch("another")["default_url"].endswith(FIRST_LESSON)


@pytest.mark.parametrize("code", [errno.EACCES, errno.EROFS])
def test_a_read_only_folder_opens_as_it_is(launch, monkeypatch, capsys, code):
    def refuse(path, content):  # permissions would not stop a test that root runs
        raise OSError(code, os.strerror(code), str(path))

    folder = Path(launch()["root_dir"])
    monkeypatch.setattr(workspace, "_write", refuse)
    monkeypatch.setattr(os, "access", lambda *_: False)
    options = launch()
    assert options["root_dir"] == str(folder) and "workspaces_dir" not in options
    said = capsys.readouterr().out
    assert "read-only" in said and "up to date" not in said
    (folder / RECORD).unlink()
    assert launch()["root_dir"] == str(folder)
    assert "open as they are" in capsys.readouterr().out
    with pytest.raises(SystemExit, match=os.strerror(code)):
        launch("empty")


def test_a_folder_from_the_first_release_keeps_its_edits_and_gains_the_rest(launch, tmp_path):
    folder = tmp_path / "mlbio-course"
    shutil.unpack_archive(STORED, folder)
    edited = [Path("03_measuring_a_classifier.ipynb"), Path("homework/hw1.ipynb")]
    for name in edited:
        (folder / name).write_text((folder / name).read_text().replace("= ...", "= 0.75"))
    (folder / "my notes.txt").write_text("mine")
    before = files(folder)
    assert launch()["root_dir"] == str(folder.resolve())

    after, recorded = files(folder), json.loads(before[Path(RECORD)])["files"]
    for name in [*edited, Path("my notes.txt")]:
        assert after[name] == before[name]
    for name in map(Path, workspace._files(lessons_folder())):
        newest = (lessons_folder() / name).read_bytes()
        if name not in edited:
            assert after[name] == newest
        elif workspace._digest(newest) != recorded[name.as_posix()]:
            assert after[name.with_stem(f"{name.stem}_new")] == newest
    launch()
    assert files(folder) == after
