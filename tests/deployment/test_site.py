"""The website, built once, and read in Chromium with no network."""

import json
import os
import re
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urldefrag

import nbformat
import pytest
from browser import CHROMIUM, OFFLINE, PATIENCE
from playwright.sync_api import expect, sync_playwright
from watching import canvas, control, expect_same, picture, value_box, wait_for_change

from mlbio_lab import explore
from mlbio_lab.course.site.folder import MARK
from mlbio_lab.course.workspace import lessons_folder
from mlbio_lab.explore.engine.readout import as_alert

LESSONS = sorted(lessons_folder().glob("[0-9][0-9]_*.ipynb"))
MAKES = re.compile(r"^(\w+ = )?explore\.(?!.*\.still\()", re.MULTILINE)
ALERT = as_alert("|").partition("|")[0]
SIZES = [{"width": 1280, "height": 720}, {"width": 390, "height": 844}]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Built over a folder like those of 0.1.0, which also holds a file of the user's."""
    folder = tmp_path_factory.mktemp("site")
    for name in ("index", LESSONS[1].stem):
        (folder / f"{name}.html").write_text(f"<html><head>{MARK}</head>old</html>")
    (folder / "CNAME").write_text("course.example.org")
    command = [sys.executable, "-c", "from mlbio_lab.course.command import main; main()", "site"]
    options = [str(folder), "--quick", "--repository", "https://github.com/owner/name.git"]
    done = subprocess.run([*command, *options], capture_output=True, text=True)
    assert done.returncode == 0 and "WARNING" not in done.stderr, done.stderr
    return folder


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def browser(site):
    """A page that is served from below the host's top, as on GitHub Pages; and its faults."""
    if CHROMIUM is None and not os.environ.get("CI"):
        pytest.skip("Chromium is not on the PATH")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent))
    threading.Thread(target=server.serve_forever).start()
    home, faults = f"http://127.0.0.1:{server.server_port}/{site.name}/", []
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page(
                base_url=home
            )
            page.set_default_timeout(PATIENCE / 6)
            expect.set_options(timeout=PATIENCE / 6)
            elsewhere = re.compile(f"^(?!{re.escape(home)})")
            page.route(elsewhere, lambda route: (faults.append(route.request.url), route.abort()))
            page.on("pageerror", lambda error: faults.append(error))
            page.on("response", lambda got: got.status >= 400 and faults.append(got.url))
            yield page, faults
    finally:
        server.shutdown()
        server.server_close()


@pytest.fixture
def page(browser):
    page, faults = browser
    faults.clear()
    page.set_viewport_size(SIZES[0])
    yield page
    assert not faults


def bytes_loaded(page):
    return page.evaluate(
        "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"
    )


def test_an_old_site_is_rebuilt_and_the_users_file_stays(site):
    assert "mlbio-player" in (site / "index.html").read_text()
    assert (site / "CNAME").read_text() == "course.example.org"


def test_every_link_and_frame_leads_somewhere(site):
    pages = {path: path.read_text() for path in site.rglob("*.html")}
    assert {site / "glossary.html", site / "docs" / "api.html"} < set(pages)
    for path, text in pages.items():
        assert MARK in text
        for link in re.findall(r'(?:href="|src="|"file":")(?!\w+:)([^"?]+)', text):
            file, anchor = urldefrag(unquote(link))
            target = (path.parent / file).resolve() if file else path
            assert target.is_file(), f"{path.name}: {link}"
            assert not anchor or f'id="{anchor}"' in pages[target], f"{path.name}: {link}"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.name[:2])
def test_a_lesson_has_its_explorers_and_they_move_at_both_sizes(site, page, lesson):
    cells = nbformat.read(lesson, 4).cells
    web = [cell for cell in cells if "kernel-only" not in cell.metadata.get("tags", [])]
    code = [cell.source for cell in web if cell.cell_type == "code"]
    made = sum(bool(MAKES.search(text)) and 'show=["tool"]' not in text for text in code)
    for size in SIZES:
        page.set_viewport_size(size)
        page.goto(f"{lesson.stem}.html")
        explorers = page.locator(".mlbio-explorer")
        expect(canvas(explorers)).to_have_count(made)
        assert bytes_loaded(page) < 1_500_000
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        for explorer in explorers.all():
            sliders = explorer.locator("[type=range]:enabled")
            first = (sliders if sliders.count() else explorer.locator("select:enabled")).first
            before = picture(explorer)
            first.press("End" if first.input_value() == "0" else "Home")
            wait_for_change(explorer, before)
    text = page.locator("article").inner_text()
    assert not re.search(r"Shift\+Enter|run the cell again|\$\$|\\frac", text)
    links = page.locator(".mlbio-ways a").evaluate_all("links => links.map(link => link.href)")
    assert links[0].endswith(f"/notebooks/{lesson.name}")
    assert links[1].endswith(f"/v2/gh/owner/name/HEAD?urlpath=lab%2Ftree%2F{lesson.name}")


def test_every_control_works_at_its_ends_and_every_move_asked_for_is_recorded(site):
    for lesson in LESSONS:
        text = (site / f"{lesson.stem}.html").read_text()
        reels = list(map(json.loads, re.findall(r'"application/json">(.*?)</script>', text)))
        readouts = [frame["html"] for reel in reels for frame in reel["frames"]]
        assert readouts and not [html for html in readouts if ALERT in html], lesson.name
        recorded = [{control["name"] for control in reel["controls"]} for reel in reels]
        for cell in nbformat.read(lesson, 4).cells:
            for move in cell.metadata.get("mlbio", {}).get("record", []):
                assert any(move["sweep"] in names for names in recorded), (lesson.name, move)


def test_the_front_page_plays_until_it_is_touched_and_shows_what_python_does(page):
    page.goto("index.html")
    explorer = page.locator(".mlbio-explorer")
    expect(canvas(explorer)).to_be_in_viewport()
    wait_for_change(explorer, picture(explorer))
    control(explorer, "k").press("End")
    expect(explorer.get_by_role("button")).to_have_text("Play")
    expect(value_box(explorer, "k")).to_have_value("60")
    expect_same(explorer, explore.knn(k=60))


def test_questions_solutions_search_and_the_way_onward(page):
    page.goto(f"{LESSONS[1].stem}.html")
    for words in (re.compile(r"^A\. "), "Hint", "Solution"):
        fold = page.locator("details").filter(has=page.locator("summary", has_text=words)).first
        expect(fold.locator("> div")).to_be_hidden()
        fold.locator("summary").click()
        expect(fold.locator("> div")).to_be_visible()
    assert page.locator("math mfrac").count()
    page.locator("a.next-page").click()
    expect(page).to_have_url(re.compile(LESSONS[2].stem))
    page.get_by_placeholder("Search").fill("hinge")
    page.keyboard.press("Enter")
    expect(page.locator("#search-results").get_by_role("link", name="Glossary")).to_be_visible()
