"""The one widget: controls, picture and readout. Its scripts are joined, with no build step."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from .scene import Frame

HERE = Path(__file__).parent


class Screen(anywidget.AnyWidget):
    # As text, not as paths, which anywidget would watch from a thread.
    _esm = "\n".join((HERE / f"{part}.js").read_text() for part in ("panel", "pointing", "live"))
    _css = (HERE / "screen.css").read_text()

    about = traitlets.Dict().tag(sync=True)  # name, alt, width, height, pointing
    controls: Any = traitlets.List().tag(sync=True)
    reach = traitlets.Bytes().tag(sync=True)
    now = traitlets.Dict().tag(sync=True)

    def show(self, controls: list[Any], frame: Frame, with_picture: bool, **now: Any) -> None:
        now |= {"serial": self.now.get("serial", 0) + 1, "fine": frame.fine}
        if with_picture:
            now |= {"png": frame.png, "html": frame.html, "disabled": frame.disabled}
        with self.hold_sync():
            self.controls, self.reach, self.now = controls, frame.reach, now

    def send_ahead(self, frame: Frame, **about: Any) -> None:
        message = {"kind": "ahead", "html": frame.html, "disabled": frame.disabled}
        self.send(message | about, [frame.png])
