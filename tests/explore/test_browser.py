"""Real JupyterLab in Chromium, with real clicks and keys.

What the page shows is compared, pixel for pixel, with a twin explorer in this process.
"""

import os
from pathlib import Path

import nbformat
import pytest
from browser import CHROMIUM, PATIENCE, command, jupyter_lab
from playwright.sync_api import expect
from proxy import line_to
from watching import (
    canvas,
    control,
    expect_same,
    picture,
    spot,
    value_box,
    wait_for_change,
    wait_for_picture,
)

from mlbio_lab import explore
from mlbio_lab.plots.picture import WIDTH

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on the PATH"
)
SIX = "[[0, 0], [1, 0], [0, 1], [4, 4], [5, 5], [5, 4]], list('aaabbb'), 'b', held_out=0, k=1"
KNN = "from mlbio_lab import explore\ne = explore.knn()\ne"
CELLS = [
    KNN,
    f"explore.knn({SIX})",
    "print(e.controls['k'].value, e.readout)",
    "import time\nwhile 'wait' in dir(): time.sleep(0.01)\nwait = True",  # hangs the second time
]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    cells = [nbformat.v4.new_code_cell(cell) for cell in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), folder / "two.ipynb")
    with jupyter_lab(folder) as lab:
        yield lab


@pytest.fixture(scope="module")
def line(lab):
    with line_to(lab.server["port"]) as line:
        yield line


@pytest.fixture(scope="module")
def two(lab, line):
    with lab.page("two.ipynb", port=line.port) as page:
        yield page


@pytest.fixture
def knn(two):
    """The explorer on the page as it opened, and its twin."""
    explorer, twin = two.locator(".mlbio-explorer").first, explore.knn()
    explorer.get_by_role("button", name="Reset").click()
    expect_same(explorer, twin)
    return explorer, twin


@pytest.fixture
def six(two):
    explorer, twin = two.locator(".mlbio-explorer").nth(1), eval(f"explore.knn({SIX})")
    explorer.get_by_role("button", name="Reset").click()
    expect_same(explorer, twin)
    return explorer, twin


def run_cell(page, number):
    page.locator(".jp-CodeCell .cm-content").nth(number).click()
    page.keyboard.press("Control+Enter")


def test_keys_move_controls_and_python_ends_at_what_is_on_screen(two, knn):
    explorer, twin = knn
    for key in ["ArrowRight"] * 6 + ["ArrowDown", "PageUp"]:
        control(explorer, "k").press(key)
    control(explorer, "weights").press("ArrowDown")
    run_cell(two, 2)
    twin.set(k=10, weights="inverse_square")
    expect(two.locator(".jp-OutputArea-output").last).to_have_text(f"10 {twin.readout}")
    expect_same(explorer, twin)


def test_a_menu_and_a_button_keep_their_keys_from_the_notebook(two, knn):
    explorer, twin = knn
    control(explorer, "dataset").press("x")  # JupyterLab's key for cutting the cell
    twin.set(dataset="XOR")
    expect_same(explorer, twin)
    explorer.get_by_role("button", name="Reset").press("Enter")
    twin.reset()
    expect_same(explorer, twin)
    expect(two.locator(".jp-CodeCell")).to_have_count(len(CELLS))


def test_a_typed_value_is_taken_or_the_old_one_comes_back(knn):
    explorer, twin = knn
    for name, text, key in [("k", "15", "Tab"), ("threshold", "0.333", "Enter")]:
        value_box(explorer, name).fill(text)
        value_box(explorer, name).press(key)
    twin.set(k=15, threshold=0.333)
    expect_same(explorer, twin)
    expect(value_box(explorer, "threshold")).to_have_value("0.333")
    for text, why in [("900", "at most"), ("1,5", "'1,5'")]:
        value_box(explorer, "k").fill(text)
        value_box(explorer, "k").press("Tab")
        expect(explorer.get_by_role("status")).to_contain_text(why)
        expect(value_box(explorer, "k")).to_have_value("15")


def test_frames_die_with_the_points_that_they_were_drawn_for(two, six):
    explorer, twin = six
    for key, k in [("ArrowRight", 2), ("ArrowRight", 3), ("Home", 1)]:  # all three are now held
        control(explorer, "k").press(key)
        twin.set(k=k)
        expect_same(explorer, twin)
    control(explorer, "tool").select_option(label="relabel")
    two.mouse.click(*spot(explorer, twin, 4, 4))
    control(explorer, "k").press("ArrowRight")
    twin.set(tool="relabel", k=2)
    twin.click(4, 4)
    expect_same(explorer, twin)


def test_a_dragged_point_moves_in_its_own_explorer_only(two, knn, six):
    explorer, twin = six
    before = picture(explorer)
    two.mouse.move(*spot(explorer, twin, 4, 4))
    two.mouse.down()
    two.mouse.move(*(end := spot(explorer, twin, 1, 4)), steps=10)
    ring = explorer.locator(".mlbio-ring").bounding_box()
    middle = ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2
    assert middle == pytest.approx(end, abs=1.5)
    two.mouse.up()
    wait_for_change(explorer, before)
    expect_same(*knn)


def test_the_reason_for_a_call_follows_the_pointer(two, six):
    explorer, twin = six
    control(explorer, "tool").select_option(label="why?")
    for place, call in [((4, 3), "b"), ((1, 2), "a")]:
        two.mouse.move(*spot(explorer, twin, *place), steps=3)
        expect(explorer.locator(".mlbio-readout")).to_contain_text(f"★ is called {call}.")


def test_points_can_be_edited_from_the_keyboard(two, six):
    explorer, twin = six
    opening = picture(explorer)
    control(explorer, "tool").select_option(label="remove")
    two.mouse.move(*spot(explorer, twin, 2, 2))
    explorer.get_by_role("button", name="Save picture").press("Tab")
    expect(explorer.get_by_text("Enter: click")).to_be_visible()
    for key in ["n", "Enter"]:
        two.keyboard.press(key)
    twin.set(tool="remove")
    twin.click(4, 4)
    expect_same(explorer, twin)
    explorer.get_by_role("button", name="Reset").press("Enter")
    twin.reset()
    expect_same(explorer, twin)
    for key in ["Tab", "Tab", "p", "Shift+ArrowUp"]:
        two.keyboard.press(key)
    wait_for_change(explorer, opening)


def test_saving_gives_a_named_picture_and_a_notebook_of_stills(lab, two, knn):
    explorer, twin = knn
    assert explorer.bounding_box()["height"] < 600  # the notebook's share of a 720-pixel window
    with two.expect_download() as download:
        explorer.get_by_role("button", name="Save picture").click()
    twin.save(lab.folder / "twin.png")
    assert download.value.suggested_filename == "knn.png"
    assert Path(download.value.path()).read_bytes() == (lab.folder / "twin.png").read_bytes()
    command(two, "docmanager:save")
    saved = (lab.folder / "two.ipynb").read_text()
    assert "image/png" in saved and "vnd.jupyter.widget" not in saved


def test_a_busy_kernel_a_dropped_connection_and_a_restart(two, line, knn):
    page, (explorer, twin) = two, knn
    k, notice = control(explorer, "k"), explorer.get_by_role("status")

    control(explorer, "scaling").press("ArrowDown")  # no earlier test has left frames of this
    twin.set(scaling="z-score")
    expect_same(explorer, twin)

    # Frames that were drawn when the pointer came are shown while the kernel cannot answer.
    page.evaluate("""() => {
        const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
        window.ahead = [];
        kernel.iopubMessage.connect((_, { content }) => ahead.push(content.data?.content));
    }""")
    k.hover()
    page.wait_for_function("window.ahead.some(f => f?.at?.[0] == 5 && f.at[2] == 1)")  # k = 6
    page.mouse.move(0, 0)
    run_cell(page, 3)
    k.press("ArrowRight")
    twin.set(k=6)
    expect_same(explorer, twin)
    control(explorer, "threshold").press("End")  # this one is not there, and the page says so
    expect(notice).to_be_visible()
    expect(canvas(explorer)).to_have_css("opacity", "0.35")
    page.locator('[data-command="notebook:interrupt-kernel"]').click()
    twin.set(threshold=twin.controls["threshold"].max)
    expect_same(explorer, twin)

    line.round_trip = 1  # so that the move is on its way when the line breaks
    control(explorer, "weights").press("ArrowDown")
    line.cut()
    line.round_trip = 0
    expect(notice).to_contain_text("connection")
    expect(k).to_be_disabled()
    line.mend()
    twin.set(weights="inverse_square")
    expect_same(explorer, twin)
    k.press("Home")
    twin.set(k=1)
    expect_same(explorer, twin)

    page.locator('[data-command="notebook:restart-kernel"]').click()
    page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
    expect(notice).to_contain_text("Run the cells again")
    expect(k).to_be_disabled()
    wait_for_picture(explorer, twin.png)
    page.wait_for_function(
        "jupyterapp.shell.currentWidget.sessionContext.kernelDisplayStatus == 'idle'"
    )
    run_cell(page, 0)
    expect(k).to_be_enabled(timeout=PATIENCE)
    expect_same(explorer, explore.knn())


def test_among_the_lessons_formgrader_says_how_to_reach_it(lab, two):
    page = two.request.get(f"{lab.server['url']}formgrader?token={lab.server['token']}").text()
    assert "mlbio-lab homework my-course --open" in page


def test_the_command_opens_lesson_00_with_a_sharp_slider_on_the_first_screen(lab):
    assert lab.server["hostname"] == "localhost" and len(lab.server["token"]) >= 32
    with lab.page(run=False, device_scale_factor=2) as page:
        assert "00_start_here" in page.evaluate("jupyterapp.shell.currentWidget.context.path")
        expect(page.locator(".jp-OutputArea img").first).to_be_visible()  # the still picture
        run_cell(page, 0)
        explorer = page.locator(".mlbio-explorer").first
        expect(control(explorer, "k")).to_be_in_viewport()
        expect(canvas(explorer)).to_have_attribute("width", str(2 * WIDTH))
        before = picture(explorer)
        control(explorer, "k").press("End")
        wait_for_change(explorer, before)
