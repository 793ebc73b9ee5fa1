"""Move an explorer's controls as a user would."""

import io

import numpy as np
from PIL import Image

from mlbio_lab.explore.engine.controls import ends_of, options_of


def positions(control):
    """Both ends of a slider, or every option of anything else."""
    if hasattr(control, "options"):
        return options_of(control)
    return ends_of(control) if hasattr(control, "min") else (False, True)


def pixels(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer.png)).convert("RGB"))


def drive(explorer):
    """Yield (control's name, value) at each position of each control, putting each back after."""
    for name, control in explorer.controls.items():
        before = control.value
        for value in positions(control):
            control.value = value
            assert explorer.error is None, f"{name}={value!r}: {explorer.error}"
            yield name, value
        control.value = before
