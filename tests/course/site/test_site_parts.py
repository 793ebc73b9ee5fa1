"""The parts of the site's builder, and its player on a recording made for the purpose."""

import json
import os

import pytest
from browser import CHROMIUM, OFFLINE
from PIL import Image
from playwright.sync_api import expect, sync_playwright
from watching import control, expect_same, value_box

from mlbio_lab import explore
from mlbio_lab.course import command
from mlbio_lab.course.site import animation, build, folder, pages, recorder
from mlbio_lab.course.site.links import Links, Repository
from mlbio_lab.course.site.sphinx_extension import side_by_side


@pytest.mark.parametrize("name", ["index.html", "glossary.html", "docs/api.html"])
def test_nobody_elses_page_is_overwritten(tmp_path, name):
    (tmp_path / "docs").mkdir()
    (tmp_path / name).write_text("mine")
    with pytest.raises(SystemExit, match="new folder"):
        command.main(["site", str(tmp_path)])
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["mine"]


def test_a_rebuild_removes_only_our_own_old_files(tmp_path):
    site = tmp_path / "site"

    def built(*names):
        made = tmp_path / "+".join(names)
        made.mkdir()
        for name in names:
            (made / name).write_text(folder.MARK)
        return made

    folder.replace(site, built("a.png", "b.png", "c.html"))
    for name in ("c.html", "mine.png"):
        (site / name).write_text("mine")
    with pytest.raises(ValueError, match="mine.png is not one of ours"):
        folder.replace(site, built("d.png", "mine.png"))
    folder.replace(site, built("b.png"))
    assert json.loads((site / folder.LIST).read_text()) == ["b.png"]
    assert {path.name for path in site.iterdir()} == {folder.LIST, "b.png", "c.html", "mine.png"}


def test_links_lead_to_pages_or_to_the_repository_or_become_words():
    text = (
        "[a](01_x.ipynb#What-k-does) [b](../docs/api.md) [c](homework) `x[0](y)` [d](https://e.org)"
    )
    known = ["01_x", "docs/api"]
    assert Links(known, None).mend(text, "notebooks") == (
        "[a](/01_x.md#what-k-does) [b](/docs/api.md) c `x[0](y)` [d](https://e.org)"
    )
    mended = Links(known, Repository.at("git@github.com:o/n.git")).mend(text, "notebooks")
    assert "[c](https://github.com/o/n/blob/HEAD/notebooks/homework)" in mended
    with pytest.raises(ValueError, match="OWNER/NAME"):
        Repository.at('o/n"><script>')


def test_formulas_are_parted_only_where_each_is_whole():
    assert side_by_side(r"a = 1 \qquad b = \frac{1}{2}") == ["a = 1 ", r" b = \frac{1}{2}"]
    assert side_by_side(r"\frac{a \qquad b}{2}") == [r"\frac{a \qquad b}{2}"]


def test_the_numbers_that_a_text_mentions():
    found = recorder.numbers_in("Try 1,000, then −0.25 or 5%. See [this](07_x.ipynb).")
    assert found == {1000, 0.25, -0.25, 5, 0.05}


def test_the_animation_goes_there_and_back(tmp_path, monkeypatch):
    monkeypatch.setattr(animation, "STOPS", [1, 5, 60])
    animation.animate(tmp_path / "slider.webp")
    assert Image.open(tmp_path / "slider.webp").n_frames == 4


@pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on the PATH"
)
def test_the_player_keeps_controls_and_picture_together_even_from_a_file(tmp_path):
    twin = explore.knn(k=1, roc=False, show=["k", "weights", "scaling", "tool"])
    build._lay_out(tmp_path, [])
    moves = [{"sweep": "k", "at": {"scaling": "none"}}]
    reel = recorder.reel(twin, tmp_path / "_extra", moves, most=2, keep={15})
    markup = pages._explorer(reel).splitlines()[1]
    file = tmp_path / "_extra" / "page.html"
    file.write_text(
        f'<meta charset="utf-8">{markup}<script src="../_static/explorers.js"></script>'
    )
    with sync_playwright() as playwright:
        reading = [*OFFLINE, "--allow-file-access-from-files"]  # for the test to read the canvas
        page = playwright.chromium.launch(executable_path=CHROMIUM, args=reading).new_page()
        page.goto(file.as_uri())
        explorer = page.locator(".mlbio-explorer")
        expect(explorer.locator(".mlbio-control")).to_have_count(3)  # and no tool
        control(explorer, "k").press("ArrowRight")
        control(explorer, "scaling").select_option(label="none")
        twin.set(k=15, scaling="none")
        expect_same(explorer, twin)
        control(explorer, "weights").press("ArrowDown")
        twin.set(k=1, scaling="min-max", weights="inverse_square")
        expect_same(explorer, twin)
        expect(value_box(explorer, "k")).to_have_value("1")
        expect(explorer.locator(".mlbio-remark")).to_contain_text("k = 1 and scaling = min-max")
