"""Find an explorer's parts on a page, in a notebook or on the website, and read its canvas."""

import base64
import io

import numpy as np
from PIL import Image
from playwright.sync_api import expect


def control(explorer, name):
    """The slider, menu or checkbox of this name."""
    return explorer.locator(f'.mlbio-control[data-name="{name}"] > label + *')


def value_box(explorer, name):
    return explorer.locator(f'.mlbio-control[data-name="{name}"] [type=text]')


def canvas(explorer):
    return explorer.locator("canvas[data-frame]")


def picture(explorer):
    return canvas(explorer).evaluate("canvas => canvas.toDataURL()")


def wait_for_change(explorer, before):
    explorer.page.wait_for_function(
        "([canvas, before]) => canvas.toDataURL() != before",
        arg=[canvas(explorer).element_handle(), before],
        timeout=60_000,
    )


def wait_for_picture(explorer, png):
    """Until the canvas holds exactly this picture."""
    wanted = np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))
    while True:
        address = picture(explorer)
        shown = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
        if np.array_equal(shown.convert("RGB"), wanted):
            return
        wait_for_change(explorer, address)


def expect_same(explorer, twin):
    """The page shows what `twin`, an explorer in this process, does."""
    wait_for_picture(explorer, twin.png)
    expect(explorer).to_have_attribute("data-state", "ready")
    html = explorer.page.evaluate(
        "html => Object.assign(document.createElement('div'), { innerHTML: html }).innerHTML",
        twin.html,
    )
    assert explorer.locator(".mlbio-readout").inner_html() == html


def spot(explorer, twin, x, y):
    """Where a place in the first panel's units lies in the window."""
    canvas(explorer).scroll_into_view_if_needed()
    box, figure = canvas(explorer).bounding_box(), twin.figure
    across, up = figure.axes[0].transData.transform((x, y)) / figure.bbox.size
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]
