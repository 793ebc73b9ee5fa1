"""The README's moving picture: `python -m mlbio_lab.course.site.animation docs/slider.webp`."""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from ... import explore
from ...plots.picture import WIDTH, Picture
from ...plots.style import BLUE, INK, PALE

STOPS = [1, 2, 3, 5, 8, 13, 21, 35, 60]
SHOWN = {"training_accuracy": "training accuracy", "held_out_accuracy": "held-out accuracy"}


def animate(path: Path) -> None:
    explorer = explore.knn(show=["k"])
    frames = []
    for k in STOPS:
        explorer.set(k=k)
        picture = Image.open(io.BytesIO(explorer.png)).convert("RGB")
        frames.append(Image.fromarray(np.vstack([_slider(explorer), picture])))
    frames += frames[-2:0:-1]
    pauses = [900 if i % (len(STOPS) - 1) == 0 else 280 for i in range(len(frames))]
    frames[0].save(
        path, save_all=True, append_images=frames[1:], duration=pauses, loop=0, quality=65
    )


def _slider(explorer: explore.Explorer) -> np.ndarray:
    k, strip = explorer.controls["k"], Picture("", WIDTH, 44)
    strip.set_layout_engine("none")
    ax = strip.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(-1, 1))
    ax.set_axis_off()
    left, right = 50, 450
    handle = np.interp(k.value, [k.min, k.max], [left, right])
    for end, colour in [(right, PALE), (handle, BLUE)]:
        ax.plot([left, end], [0, 0], color=colour, linewidth=4, solid_capstyle="round")
    ax.plot(handle, 0, "o", color=BLUE, markersize=12)
    numbers = "      ".join(f"{words} {explorer.readout[key]:.3f}" for key, words in SHOWN.items())
    for x, text in [(18, "k"), (right + 20, str(k.value)), (570, numbers)]:
        ax.text(x, 0, text, va="center", color=INK)
    strip.canvas.draw()
    return np.asarray(strip.canvas.buffer_rgba())[..., :3]  # type: ignore[attr-defined]


if __name__ == "__main__":
    animate(Path(sys.argv[1]))
