"""The "Presenting" section of docs/teaching.md, followed in real JupyterLab."""

import os
import re
from itertools import cycle

import nbformat
import pytest
from browser import CHROMIUM, jupyter_lab
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect
from slides import Deck, choose, move_a_slider, slides_of

from mlbio_lab.course.workspace import lessons_folder

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on the PATH"
)
LESSONS = sorted(lessons_folder().glob("[0-9][0-9]_*.ipynb"))
SMALLEST = 0.6  # of full size; a slide that must shrink further has too much on it
TIDY_UP = """async () => {
    document.querySelector('.mlbio-deck')?.close();
    await jupyterapp.serviceManager.sessions.shutdownAll();
    [...jupyterapp.shell.widgets('main')].forEach(tab => tab.context && tab.dispose());
}"""
LIVE = re.compile(r"^(explorer|explore\.\w+\([^.]*\))\Z", re.M)  # a cell that ends in an explorer
FOLDS = """<details><summary>Hint</summary>

Add them up.
</details>
<details><summary>Solution</summary>

It is 42.
</details>"""
AWKWARD = [
    (new_markdown_cell, "slide", "# The title"),
    (new_markdown_cell, "skip", FOLDS),
    (new_code_cell, "skip", "from mlbio_lab import explore"),
    (new_code_cell, "skip", "an_exercise_that_fails"),
    (new_markdown_cell, "slide", "## An explorer"),
    (new_markdown_cell, "notes", "Prose for readers."),
    (new_code_cell, None, "explore.knn()"),
    (new_markdown_cell, "slide", "## Too tall\n" + "- a line\n" * 40),
    (new_code_cell, "slide", f"print('too wide')  # {'long ' * 40}"),
    (new_markdown_cell, "skip", "## Further reading"),
]


@pytest.fixture(scope="module")
def window(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    cells = [
        new(text, metadata={"slideshow": {"slide_type": kind}} if kind else {})
        for new, kind, text in AWKWARD
    ]
    metadata = nbformat.read(LESSONS[0], as_version=4).metadata
    for name in ("keys.ipynb", "dark.ipynb"):
        nbformat.write(new_notebook(cells=cells, metadata=metadata), folder / name)
    nbformat.write(
        new_notebook(cells=[new_markdown_cell(f"# {n}") for n in "AB"], metadata=metadata),
        folder / "plain.ipynb",
    )
    with jupyter_lab(folder) as lab, lab.page(run=False) as page:
        page.set_default_timeout(60_000)
        page.evaluate(TIDY_UP)
        yield page


@pytest.fixture
def open_lesson(window):
    """Open a file from the list on the left. One window serves all, as loading it is slow."""

    def open_lesson(name, size=(1280, 720)):
        window.set_viewport_size({"width": size[0], "height": size[1]})
        window.locator(".jp-DirListing-item", has_text=name).dblclick()
        expect(window.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text(name)
        return window

    yield open_lesson
    window.evaluate(TIDY_UP)


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.name[:2])
def test_a_lecture(open_lesson, path):
    slides = slides_of(nbformat.read(path, as_version=4))
    keys, moved = cycle(["ArrowRight", "PageDown", "ArrowDown"]), 0
    page = open_lesson(path.name, (1280, 720) if LESSONS.index(path) % 6 else (1920, 1080))
    full_size = page.viewport_size["width"] / 1280
    deck = Deck(page).start()
    expect(deck.counter).to_have_text(f"1 / {len(slides)}")
    expect(deck.slide.locator("h1")).to_be_visible()
    expect(deck.dialog.locator("[data-mime-type$='stderr']")).to_have_count(0)
    for number, cells in enumerate(slides, start=1):
        if any(LIVE.search(cell.source) for cell in cells):
            expect(deck.slide.locator(".mlbio-explorer").first).to_be_visible()
        for explorer in deck.slide.locator(".mlbio-explorer").all():
            moved += move_a_slider(explorer)
        for option in deck.slide.locator("summary").all():
            option.click()
            expect(deck.slide.locator("details[open]")).to_have_count(1)
            deck.look()
        assert deck.look() >= SMALLEST * full_size, f"slide {number} is too full"
        deck.press(next(keys), min(number + 1, len(slides)))
    assert moved


def test_one_press_is_one_slide_whatever_was_clicked(open_lesson):
    page = open_lesson("keys.ipynb")
    page.get_by_role("heading", name="An explorer").click()
    deck = Deck(page).start()
    expect(deck.slide).to_contain_text("The title")
    deck.press("ArrowLeft", 1)
    deck.press("Space", 2)
    expect(deck.dialog).not_to_contain_text(re.compile("Prose|Hint|Further|import"))
    explorer = deck.slide.locator(".mlbio-explorer")
    slider = explorer.locator("[type=range]").first

    def save():
        with page.expect_download():
            explorer.get_by_role("button", name="Save picture").click()

    def use_the_corner():
        deck.dialog.get_by_role("button", name="Previous slide").click()
        deck.dialog.get_by_role("button", name="Next slide").click()

    for use in [
        lambda: move_a_slider(explorer),
        explorer.get_by_role("button", name="Reset").click,
        explorer.locator("canvas").first.click,
        explorer.locator("[type=text]").first.click,
        lambda: explorer.locator("select").first.dblclick(),
        deck.slide.get_by_role("heading").dblclick,
        save,
        use_the_corner,
    ]:
        for forward, back in [("ArrowRight", "ArrowLeft"), ("PageDown", "PageUp")]:
            use()
            deck.press(forward, 3)
            deck.press(back, 2)

    # The arrows go to a slider with Shift, or once Tab has reached it.
    for reach, key in [
        (slider.click, "Shift+ArrowRight"),
        (lambda: tab_to(slider), "ArrowRight"),
    ]:
        reach()
        value = slider.input_value()
        deck.press(key, 2)
        expect(slider).not_to_have_value(value)
        deck.press("PageDown", 3)
        deck.press("ArrowUp", 2)
    deck.press("F5", 2)
    deck.press("End", 4)
    deck.press("Home", 1)

    # Leaving and coming back keeps the place and the sliders, and outlives a restart.
    deck.press("ArrowRight", 2)
    value = slider.input_value()
    for restart in (False, True):
        page.keyboard.press("Escape")
        expect(deck.dialog).to_have_count(0)
        heading = page.get_by_role("heading", name="An explorer")
        expect(heading).to_be_in_viewport()
        if restart:
            choose(page, "Kernel", "Restart Kernel…")
            page.locator(".jp-Dialog .jp-mod-accept").click()
            heading.click()
        page.keyboard.press("Alt+p")
        deck.expect_slide(2)
        deck.wait_until_run()
        if not restart:
            expect(slider).to_have_value(value)
        assert move_a_slider(explorer)


def tab_to(control):
    for _ in range(20):
        control.page.keyboard.press("Tab")
        if control.evaluate("control => control == document.activeElement"):
            return
    raise AssertionError("Tab does not reach it")


def test_hints_stay_folded_and_overfull_slides_shrink_in_the_dark_theme(open_lesson):
    page = open_lesson("dark.ipynb")
    page.get_by_text("Hint", exact=True).dblclick()
    page.locator("details p", has_text="Add them up.").dblclick()
    page.get_by_text("Hint", exact=True).press("Enter")
    expect(page.locator(".jp-MarkdownCell .cm-editor:visible")).to_have_count(0)
    expect(page.locator("details p", has_text="It is 42.")).to_be_hidden()

    choose(page, "Settings", "Theme", "JupyterLab Dark")
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    try:
        deck = Deck(page).start()
        expect(deck.dialog).to_have_css("background-color", "rgb(17, 17, 17)")
        for part in (deck.slide.locator("h1"), deck.dialog.get_by_label("Next slide")):
            expect(part).to_have_css("color", re.compile(r"\(255, 255, 255"))
        for number in (2, 3, 4):
            deck.press("ArrowRight", number)
            assert deck.look() < (1.01 if number == 2 else SMALLEST)
    finally:
        page.keyboard.press("Escape")
        choose(page, "Settings", "Theme", "JupyterLab Light")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "true")


def test_without_slide_types_each_heading_starts_a_slide(open_lesson):
    page = open_lesson("plain.ipynb")
    deck = Deck(page).start()
    expect(deck.counter).to_have_text("1 / 2")
    deck.dialog.get_by_role("button", name="Leave").click()
    expect(deck.dialog).to_have_count(0)
