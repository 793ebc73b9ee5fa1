"""In real JupyterLab, a menu's keys reach the menu, and not the notebook's shortcuts."""

import os

import nbformat
import pytest
from browser import CHROMIUM, jupyter_lab
from playwright.sync_api import expect


@pytest.mark.skipif(
    CHROMIUM is None and not os.environ.get("CI"), reason="Chromium is not on the PATH"
)
def test_a_menu_and_a_button_work_from_the_keyboard(tmp_path):
    cell = nbformat.v4.new_code_cell("from mlbio_lab import explore\nexplore.knn()")
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), tmp_path / "a.ipynb")
    with jupyter_lab(tmp_path) as lab, lab.page("a.ipynb") as page:
        expect(page.locator("canvas[data-frame]")).to_be_attached()
        weights, _, data, _ = page.locator(".mlbio-explorer select").all()
        data.press("x")  # JupyterLab's key for cutting the cell
        expect(data).to_have_value("XOR")
        weights.press("ArrowDown")
        expect(weights).to_have_value("inverse square")
        page.get_by_role("button", name="Reset").press("Enter")
        expect(weights).to_have_value("uniform")
        data.press("Shift+Enter")
        expect(page.locator(".jp-InputPrompt").first).to_have_text("[2]:")
