import re

import pytest

from mlbio_lab.course import command
from mlbio_lab.course.workspace import RECORD, copy_lessons


@pytest.fixture
def release(tmp_path):
    folder = tmp_path / "release"
    (folder / "homework").mkdir(parents=True)
    for name in ("a.ipynb", "homework/b.ipynb"):
        (folder / name).write_text("first")
    return folder


@pytest.fixture
def launched(monkeypatch, tmp_path):
    calls = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", calls.append)
    return calls


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_text() for p in folder.rglob("*.ipynb")}


def test_a_second_run_keeps_edits_and_restores_what_was_deleted(release, tmp_path):
    mine = tmp_path / "mine"
    copy_lessons(mine, release)
    (mine / "a.ipynb").write_text("my work")
    (mine / "homework/b.ipynb").unlink()
    assert copy_lessons(mine, release) == []
    assert contents(mine) == {"a.ipynb": "my work", "homework/b.ipynb": "first"}


def test_an_upgrade_updates_the_untouched_and_sits_beside_the_edited(release, tmp_path):
    mine = tmp_path / "mine"
    copy_lessons(mine, release)
    (mine / "a.ipynb").write_text("my work")
    for version, spare in [("second", "a_new.ipynb"), ("third", "a_new2.ipynb")]:
        for path in release.rglob("*.ipynb"):
            path.write_text(version)
        assert spare in copy_lessons(mine, release)[0]
        assert (mine / spare).read_text() == (mine / "homework/b.ipynb").read_text() == version
        (mine / spare).write_text("more work")
        assert copy_lessons(mine, release) == []
    assert contents(mine)["a.ipynb"] == "my work"
    assert contents(mine)["a_new.ipynb"] == "more work"


@pytest.mark.parametrize("record", ["", "[]", '{"files": 3}'])
def test_a_damaged_record_loses_nothing(release, tmp_path, record):
    mine = tmp_path / "mine"
    copy_lessons(mine, release)
    (mine / "a.ipynb").write_text("my work")
    (mine / RECORD).write_text(record)
    copy_lessons(mine, release)
    assert contents(mine)["a.ipynb"] == "my work"


@pytest.mark.parametrize(
    "argv",
    [
        ["kurs ü", "--port", "9000", "--no-browser"],
        ["--port", "9000", "--no-browser", "kurs ü"],
        ["--port=9000", "kurs ü", "--no-browser"],
    ],
)
def test_options_pass_through_to_jupyter(argv, launched, tmp_path):
    command.main(argv)
    (options,) = launched
    assert options[-2:] == ["--port=9000", "--no-browser"]
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'kurs ü'}" in options
    assert not [option for option in options if re.search(r"\.(ip|token|password)=", option)]
    assert (tmp_path / "kurs ü" / command.FIRST_LESSON).exists()


def test_no_launch_only_copies(launched, tmp_path):
    command.main(["--no-launch"])
    assert not launched and (tmp_path / "mlbio-course" / command.FIRST_LESSON).exists()


def test_mistakes_get_a_message(launched, tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(SystemExit, match="mlbio-lab: .*file"):
        command.main(["file"])
    with pytest.raises(SystemExit):
        command.main(["my", "course"])
    assert "quotes" in capsys.readouterr().err and not launched
