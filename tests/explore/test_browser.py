"""Real JupyterLab in Chromium."""

import os
from pathlib import Path

import nbformat
import pytest
from browser import CHROMIUM, command, jupyter_lab
from playwright.sync_api import expect

from mlbio_lab import explore
from mlbio_lab.plots.picture import HEIGHT, WIDTH

pytestmark = pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on the PATH"
)
LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9][0-9]_*.ipynb"))


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    cells = ["from mlbio_lab import explore\nexplore.knn()", "explore.svm()"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
    notebook.metadata = nbformat.read(LESSONS[0], as_version=4).metadata
    for name in ("two.ipynb", "dense.ipynb", "saved.ipynb"):
        nbformat.write(notebook, folder / name)
    with jupyter_lab(folder) as lab:
        yield lab


def picture(explorer):
    expect(explorer.locator("canvas[data-frame]")).to_be_attached()
    return explorer.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def wait_for_change(explorer, before):
    explorer.page.wait_for_function(
        "([canvas, before]) => canvas.toDataURL() != before",
        arg=[explorer.locator("canvas").element_handle(), before],
        timeout=30_000,
    )


def slider(explorer, name):
    label = explorer.page.get_by_text(name, exact=True)
    return explorer.locator(".widget-slider").filter(has=label).locator(".noUi-handle")


def press(explorer, name):
    before = picture(explorer)
    for _ in range(12):
        slider(explorer, name).press("ArrowRight")
    wait_for_change(explorer, before)


def test_the_command_opens_lesson_00_with_a_slider_on_the_first_screen(lab):
    assert lab.server["hostname"] == "localhost" and len(lab.server["token"]) >= 32
    with lab.page(run=False) as page:
        assert "00_start_here" in page.evaluate("jupyterapp.shell.currentWidget.context.path")
        expect(page.locator(".jp-OutputArea img").first).to_be_visible()  # the still picture
        page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 1")
        command(page, "notebook:run-cell")
        explorer = page.locator(".mlbio-explorer").first
        expect(slider(explorer, "k")).to_be_in_viewport()
        press(explorer, "k")


def test_sliders_and_a_dragged_point_change_the_pixels(lab):
    with lab.page("two.ipynb") as page:
        knn, svm = (page.locator(".mlbio-explorer").nth(i) for i in (0, 1))
        untouched = picture(svm)
        press(knn, "k")
        press(knn, "threshold")
        knn.get_by_role("button", name="Reset").click()
        expect(slider(knn, "k")).to_have_attribute("aria-valuenow", "5.0")

        twin = explore.knn()
        x, y = twin.figure.axes[0].transData.transform([[4254, 0.1357], [400, 0.2]]).T
        knn.locator("canvas").scroll_into_view_if_needed()
        box, before = knn.locator("canvas").bounding_box(), picture(knn)
        x, y = box["x"] + x / WIDTH * box["width"], box["y"] + (1 - y / HEIGHT) * box["height"]
        page.mouse.move(x[0], y[0])
        page.mouse.down()
        page.mouse.move(x[1], y[1], steps=30)
        page.mouse.up()
        wait_for_change(knn, before)
        assert picture(svm) == untouched

        press(svm, "C")
        press(svm, "width")
        assert svm.bounding_box()["height"] < 590  # the notebook's share of a 720-pixel window
        with page.expect_download() as download:
            svm.get_by_role("button", name="Save picture").click()
        assert Path(download.value.path()).read_bytes().startswith(b"\x89PNG")


def test_a_dense_screen_gets_twice_the_pixels(lab):
    with lab.page("dense.ipynb", device_scale_factor=2) as page:
        expect(page.locator(".mlbio-explorer canvas").first).to_have_attribute("width", "1760")


def test_a_saved_notebook_keeps_still_pictures(lab):
    with lab.page("saved.ipynb") as page:
        picture(page.locator(".mlbio-explorer").last)
        command(page, "docmanager:save")
    saved = (lab.folder / "saved.ipynb").read_text()
    assert "image/png" in saved and "vnd.jupyter.widget" not in saved
