"""A key shows only what is drawn, and a still picture's caption leaves no number out."""

import io

import numpy as np
from PIL import Image

from mlbio_lab import explore


def test_the_key_to_the_boundaries_comes_and_goes_with_them():
    explorer = explore.linear()
    top = int(np.ceil(explorer.figure.legends[0].get_window_extent().y1))
    for shown in (False, True, False):
        explorer.set(boundaries=shown)
        foot = np.asarray(Image.open(io.BytesIO(explorer.png)).convert("L"))[-top:]
        assert (foot.min() < 250) == shown
