"""The widget that shows a frame and its readout, and reports the pointer."""

from pathlib import Path

import anywidget
import traitlets

HERE = Path(__file__).parent


class Screen(anywidget.AnyWidget):
    # As text, not as paths, which anywidget would watch from a thread.
    _esm = (HERE / "screen.js").read_text()
    _css = (HERE / "screen.css").read_text()

    png = traitlets.Bytes().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)
    frame = traitlets.Int().tag(sync=True)
    width = traitlets.Int().tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)
    pointing = traitlets.Bool().tag(sync=True)

    def show(self, png: bytes, html: str) -> None:
        with self.hold_sync():  # one message, so that picture and numbers never disagree
            self.png, self.html, self.frame = png, html, self.frame + 1
