"""From a key press to new pixels, in real JupyterLab, with the kernel near and 150 ms away."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from mlbio_lab.course.refresh import METADATA
from tests.browser import command, jupyter_lab
from tests.proxy import line_to

from .measure import heading, row

SLIDERS = [("knn", "k"), ("svm", "C"), ("svm", "width"), ("knn", "threshold")]
ROUND_TRIPS = [0, 150]  # ms
KEYS = ["ArrowRight"] * 3 + ["ArrowLeft"] * 5
OURS = "from mlbio_lab import explore\nexplore.{name}()"
PEER = """
import inspect, sys
sys.path.append({root!r})
from ipywidgets import fixed, interact
from benchmarks.peers.{name} import draw
from mlbio_lab import explore
controls = explore.{name}().controls
slider = controls["{key}"]
twin = type(slider)(**{{t: getattr(slider, t) for t in ("min", "max", "step", "value")}})
wanted = inspect.signature(draw).parameters
others = {{n: fixed(c.value) for n, c in controls.items() if n in wanted}}
interact(draw, **others | {{"{key}": twin}});
"""
# Notes when the canvas is drawn on or a new image has loaded, and which of our frames were painted.
WATCH = """() => {
    const log = (window.log = { inputs: [], pictures: [], painted: [] });
    const note = (list) => list.push(performance.now());
    document.addEventListener("keydown", (event) => log.inputs.push(event.timeStamp), true);
    const loaded = (event) => event.target.matches("img") && note(log.pictures);
    document.addEventListener("load", loaded, true);
    new MutationObserver(() => note(log.pictures))
        .observe(document.body, { subtree: true, attributeFilter: ["data-frame"] });
    let last;
    (function look() {
        const now = document.querySelector("canvas[data-frame]")?.dataset.frame;
        if (now !== last) note(log.painted);
        last = now;
        requestAnimationFrame(look);
    })();
}"""
# A hand's drag, one position for each frame of the screen. Playwright's mouse is too slow for that.
DRAG = """async (slider) => {
    const start = Number(slider.value), begun = performance.now();
    log.painted.length = 0;
    for (let i = 1; i <= 60; i++) {
        slider.value = start + 10 - Math.abs((i % 20) - 10);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
    return (1000 * log.painted.length) / (performance.now() - begun);
}"""


def main(only: str) -> None:
    heading(
        "slider",
        "round trip, ms",
        "ours, ms",
        "peer, ms",
        "times faster",
        "first touch, ms",
        "pictures a second",
    )
    with TemporaryDirectory() as folder, jupyter_lab(folder) as lab:
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell()], metadata=METADATA)
        nbformat.write(notebook, lab.folder / "timed.ipynb")
        with (
            line_to(lab.server["port"]) as line,
            lab.page("timed.ipynb", run=False, port=line.port) as page,
        ):
            page.evaluate(WATCH)
            for name, key in SLIDERS:
                if only in name:
                    ours, peer = time_ours(page, line, name, key), time_peer(page, line, name, key)
                    for trip in ROUND_TRIPS:
                        (ready, first, rate), slow = ours[trip], peer[trip]
                        row(f"{name}: {key}", trip, ready, slow, slow / ready, first, rate)


def time_ours(page: Any, line: Any, name: str, key: str) -> dict[int, tuple[float, float, float]]:
    times = {}
    for trip in ROUND_TRIPS:
        line.round_trip = 0
        run(page, OURS.format(name=name))  # afresh, with nothing drawn ahead
        slider = page.locator(f'.mlbio-control[data-name="{key}"] [type=range]')
        line.round_trip = trip / 1000
        slider.hover()
        page.wait_for_timeout(1000)
        slider.focus()
        ready = median(press(page, arrow) for arrow in KEYS)
        rate = slider.evaluate(DRAG)
        page.mouse.move(0, 0)
        first = []
        for _ in range(5):
            line.round_trip = 0
            run(page, OURS.format(name=name))
            line.round_trip = trip / 1000
            slider.focus()
            first.append(press(page, "ArrowRight"))
        times[trip] = ready, median(first), rate
    return times


def time_peer(page: Any, line: Any, name: str, key: str) -> dict[int, float]:
    line.round_trip = 0
    run(page, PEER.format(name=name, key=key, root=str(Path(__file__).parents[1])))
    page.locator(".noUi-handle").focus()
    times = {}
    for trip in ROUND_TRIPS:
        line.round_trip = trip / 1000
        times[trip] = median(press(page, arrow) for arrow in KEYS)
    return times


def run(page: Any, code: str) -> None:
    page.evaluate(
        "code => jupyterapp.shell.currentWidget.model.cells.get(0).sharedModel.setSource(code)",
        code,
    )
    command(page, "notebook:run-all-cells")
    page.wait_for_selector(".jp-OutputArea :is(canvas[data-frame], img)")
    page.wait_for_timeout(300)


def press(page: Any, key: str) -> float:
    page.evaluate("log.inputs.length = log.pictures.length = 0")
    page.keyboard.press(key)
    page.wait_for_function("log.pictures.length")
    page.wait_for_timeout(100)
    return float(page.evaluate("log.pictures[0] - log.inputs[0]"))
