"""The engine, on an explorer small enough to draw hundreds of times."""

import asyncio
import io
import threading

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from mlbio_lab import explore
from mlbio_lab.explore.engine import ahead, link
from mlbio_lab.explore.engine.controls import checkbox, choice, log_slider, slider, steps_slider
from mlbio_lab.explore.engine.explorer import Explorer
from mlbio_lab.explore.engine.still import wrapped
from mlbio_lab.explore.engine.tracks import track_of
from mlbio_lab.plots.style import add_line


def dot(log=None, extra=None, **first):
    """A dot at (n, height), which the pointer lifts. `log` gets (n, fine) for each drawing."""
    log = [] if log is None else log

    def frame(figure):
        (ax,) = figure.panels()
        ax.set(xlim=(0, 31), ylim=(0, 10), xticks=[], yticks=[])
        return ax

    def draw(axes, n, height, shape, event_kind, fine):
        log.append((n, fine))
        if n == 13:
            raise ValueError("<unlucky>")
        add_line(axes, [n], [height], marker=shape, markersize=9 + fine)
        table = pd.DataFrame({"count": [42065]}, ["row"])
        return {"twice_n": 2 * n, "note": f"Last came {event_kind}.", "table": table}

    def pointer(event):
        return {"height": round(event.xy[1]), "event_kind": event.kind}

    controls = {
        "n": slider(1, 30, 5, label="number"),
        "shape": choice("os^"),
        "big": checkbox(False),
    }
    return Explorer(
        controls | (extra or {}),
        frame=frame,
        draw=[draw],
        state={"height": 1, "event_kind": "nothing"},
        pointer=pointer,
        reach=lambda n, height: np.array([[n, height]]),
        tools={"tool": choice(["move", "why?"])},
        hover_tools=["why?"],
        enabled={"big": lambda shape: shape == "s"},
        first=first,
        alt="A dot.",
        height=60,
    )


class Browser:
    """Stands where live.js does, on an event loop as the kernel's."""

    def __init__(self, explorer, acknowledges=True):
        self.screen, self.ahead, self.acknowledges = explorer.widget, [], acknowledges
        self.link, self.screen.send = explorer._link, self.hear

    def hear(self, message, buffers):
        self.ahead.append(message | {"png": buffers[0]})
        if self.acknowledges:
            got = {"kind": "got", "number": message["number"]}
            asyncio.get_running_loop().call_soon(self.link.receive, got)

    def say(self, kind, near=None, **message):
        self.link.receive({"kind": kind, "near": near, "id": "id"} | message)
        return self.screen.now

    async def until(self, frames=None):
        """Until so many frames have come, or the kernel has nothing more to do."""
        while len(self.ahead) != frames:
            timer = self.link._timer
            await asyncio.sleep(0)
            if timer is self.link._timer and timer.when() < asyncio.get_running_loop().time():
                for _ in range(3):
                    await asyncio.sleep(0)
                if timer is self.link._timer:
                    return

    @property
    def numbers(self):
        return [frame["at"][0] + 1 for frame in self.ahead]


def on_a_loop(test):
    def run(monkeypatch):
        asyncio.run(test(monkeypatch))

    return run


@on_a_loop
async def test_frames_are_drawn_ahead_nearest_first_and_only_while_someone_is_near(_):
    explorer, threads = dot(), threading.active_count()
    browser, opening = Browser(explorer), explorer.png
    browser.say("near", near="n")
    await browser.until(6)
    assert browser.numbers == [6, 4, 7, 8, 3, 2]
    browser.say("near", near=None)
    await browser.until()
    assert len(browser.ahead) == 6 and threading.active_count() == threads
    assert explorer.png == opening and explorer.controls["n"].value == 5
    assert explorer.figure.axes[0].get_children()[0].get_xdata() == [5]
    assert browser.ahead[2]["png"] == dot(n=7).png and "<b>14</b>" in browser.ahead[2]["html"]


@on_a_loop
async def test_a_real_move_goes_first_and_its_coarse_frame_gives_way_to_the_fine_one(_):
    explorer = dot(log := [])
    browser = Browser(explorer)
    browser.say("near", near="n")
    await browser.until(2)
    assert not browser.say("set", near="n", to={"n": 24})["fine"]
    await browser.until(4)
    assert log[3:] == [(25, False), (25, True), (26, True), (24, True)]
    assert browser.screen.now["png"] == explorer.png == dot(n=25).png


@on_a_loop
async def test_a_move_to_a_held_frame_draws_and_sends_nothing_and_python_follows(_):
    explorer = dot(log := [])
    browser = Browser(explorer)
    browser.say("near", near="n")
    await browser.until(1)
    (frame,) = browser.ahead
    now = browser.say("set", to={"n": 5}, has=[frame["epoch"], *frame["at"]])
    assert "png" not in now and len(log) == 2
    assert explorer.controls["n"].value == 6 and explorer.png == frame["png"]
    assert explorer.readout["twice_n"] == 12


@on_a_loop
async def test_frames_die_with_their_state(_):
    for change in ("pointer", "hidden control"):
        explorer, twin = dot(hide="shape"), dot(n=6)
        browser = Browser(explorer)
        browser.say("near", near="n")
        await browser.until(1)
        if change == "pointer":
            x, y = explorer.figure.axes[0].transData.transform((5, 7))
            browser.say("down", x=x, y=y)
            browser.say("up", x=x, y=y)
            twin.click(5, 7)
        else:
            explorer.controls["shape"].value = twin.controls["shape"].value = "s"
        stale = browser.ahead[0]
        assert "png" in browser.say("set", to={"n": 5}, has=[stale["epoch"], *stale["at"]])
        assert explorer.png == twin.png != stale["png"]


@on_a_loop
async def test_traffic_and_memory_are_bounded(monkeypatch):
    explorer = dot()
    browser = Browser(explorer, acknowledges=False)
    browser.say("near", near="n")
    await browser.until()
    assert len(browser.ahead) == link.WINDOW

    size = len(explorer.png)
    monkeypatch.setattr(ahead, "SWEEP", 4.5 * size)
    monkeypatch.setattr(ahead, "MOST_HELD", 7 * size)
    other = Browser(second := dot())
    other.say("near", near="n")
    await other.until()
    assert len(other.ahead) == 4 and not explorer._live.frames.held
    other.say("set", near="n", to={"n": 24})
    await other.until()
    assert len(other.ahead) == 8 and len(second._live.frames.held) <= 7


@on_a_loop
async def test_a_slow_control_is_not_drawn_ahead(monkeypatch):
    browser = Browser(dot())
    monkeypatch.setattr(link, "SLOW", 0)
    browser.say("near", near="n")
    await browser.until()
    assert len(browser.ahead) == 1


@on_a_loop
async def test_the_browser_always_gets_an_answer(_):
    explorer = dot()
    browser = Browser(explorer)
    for text, notice, n in [("15", "", 15), ("99", "at most", 15), ("x", "'x'", 15)]:
        now = browser.say("type", name="n", text=text, id=text)
        assert now["answered"] == text and notice in now["notice"] and now["texts"][0] == str(n)
    assert "&lt;unlucky&gt;" in browser.say("set", to={"n": 12})["html"]
    assert explorer.error == "<unlucky>" and explorer.readout == {}


def test_an_interrupt_leaves_the_explorer_as_it_was_and_no_half_made_result():
    interrupts = [KeyboardInterrupt]

    def tally():  # grows on demand, as an ensemble does
        return {"members": 0, "total": 0}

    def draw(tally, size):
        while tally["members"] < size:
            tally["members"] += 1
            if tally["members"] == 3 and interrupts:
                raise interrupts.pop()
            tally["total"] += tally["members"]
        return {"total": tally["total"]}

    controls = {"size": slider(1, 9, 1)}
    explorer = Explorer(controls, frame=lambda figure: None, draw=[draw], steps=[tally], alt="")
    with pytest.raises(KeyboardInterrupt):
        controls["size"].value = 4
    assert controls["size"].value == 1 and explorer.readout == {"total": 1}
    explorer.set(size=4)
    assert explorer.readout == {"total": 1 + 2 + 3 + 4}


def test_show_and_hide_choose_the_controls():
    assert dot(show=["tool", "n"]).shown == ["n", "tool"]
    assert dot(hide="n").shown == ["shape", "big", "tool"]
    assert [control["label"] for control in dot(show="n").widget.controls] == ["number"]
    with pytest.raises(ValueError, match="show or hide.*'shape'"):
        dot(show=["shap"])


def test_hovering_is_heard_only_with_its_tool():
    explorer = dot()
    explorer.hover(5, 7)
    assert explorer.state == {"height": 1, "event_kind": "nothing"}
    explorer.set(tool="why?")
    explorer.hover(5, 7)
    assert explorer.state == {"height": 7, "event_kind": "hover"}
    explorer.drag((5, 7), (5, 3))
    assert explorer.state == {"height": 3, "event_kind": "up"}
    place = explorer.figure.axes[0].transData.transform((5, 3)).round()
    assert np.frombuffer(explorer.widget.reach, "<i2").tolist() == place.tolist()


def test_a_still_says_all_that_the_screen_does_and_changes_nothing():
    explorer = dot(hide="shape")
    before = explorer.png, explorer.widget.now
    still = explorer.still(n=7, shape="^")
    assert still.caption.splitlines() == [
        "number = 7, shape = ^",
        "twice n 14",
        "row: count 42,065",
        "Last came nothing.",
    ]
    assert Image.open(io.BytesIO(still.png)).height > 2 * 60
    assert (explorer.png, explorer.widget.now) == before and "<td>42,065</td>" in explorer.html
    assert explorer.figure.axes[0].get_children()[0].get_xdata() == [5]
    with pytest.raises(ValueError, match="unlucky"):
        explorer.still(n=13)
    assert (explorer.name, explore.voting().name) == ("dot", "voting")


def test_a_recording_has_each_sweep_and_each_move_asked_for():
    explorer = dot(show="n")
    recording = explorer.record([{"sweep": "n", "at": {"shape": "^"}}], most=8, keep=[17])
    assert [control["name"] for control in recording.controls] == ["n", "shape"]
    assert recording.opening == (4, 0) and explorer.controls["n"].value == 5
    numbers = ["1", "5", "10", "15", "17", "20", "25", "30"]
    assert sorted(recording.texts.values()) == sorted([n, s] for n in numbers for s in "o^")
    frame, twin = recording.frames[16, 2], dot(n=17, shape="^")
    assert frame.html == twin.html
    assert Image.open(io.BytesIO(frame.png)).tobytes() == Image.open(io.BytesIO(twin.png)).tobytes()


def test_a_control_that_does_not_apply_at_first_is_recorded_where_it_does():
    texts = dot().record(most=2).texts.values()
    assert [row for row in texts if row[2] == "yes"] == [["5", "s", "yes"]]


def test_the_first_slider_is_recorded_with_a_checkbox_either_way():
    texts = dot(shape="s").record(most=2).texts.values()
    assert {row[0] for row in texts if row[2] == "yes"} == {"1", "5", "20", "30"}


def test_any_other_ipywidget_shows_itself_and_a_new_range_reaches_the_screen():
    text = widgets.Text("a")
    explorer = dot(log := [], {"word": text})
    own, screen = explorer.widget.children
    text.value = "b"
    explorer.controls["n"].max = 40
    assert own is text and len(log) == 3 and screen.controls[0]["texts"][-1] == "40"


@pytest.mark.parametrize(
    ("control", "first", "last"),
    [
        (log_slider(0.0001, 10_000, 1), ["0.0001", "0.000126"], "10,000"),
        (log_slider(0.03, 7, 1), ["0.03", "0.0378"], "7"),
        (slider(-3.0, 3.0, 0, 0.25), ["-3.00", "-2.75"], "3.00"),
        (slider(0.0, 1.0, 0, 0.3), ["0.0", "0.3"], "1.0"),
        (slider(0, 1_000_000, 0), ["0", "1,000"], "1,000,000"),
        (steps_slider([0.00001, 0.5, 20_000], 0.5), ["0.00001", "0.5"], "20,000"),
    ],
)
def test_values_are_written_whole_and_every_position_can_be_held(control, first, last):
    track = track_of(control)
    assert track.texts[:2] == first and track.texts[-1] == last
    for position, value in enumerate(track.values):
        control.value = value
        assert track.position(control.value) == position
        assert track.read(track.texts[position]) == value


def test_a_long_caption_never_parts_a_number_from_its_name():
    for padding in range(100, 137):
        caption = f"{'x' * padding}, k = 15, weight -0.5, TN 115, precision undefined"
        lines = [" ".join(line.split()) for line in wrapped(caption)]
        assert len(lines) == 2 and lines[0].endswith(",") and " ".join(lines) == caption
