"""Move an explorer's controls as a user would."""

import io

import numpy as np
import pytest
from PIL import Image

from mlbio_lab.explore.engine.controls import ends_of, options_of


def positions(control):
    """Both ends of a slider, or every option of anything else."""
    if hasattr(control, "options"):
        return options_of(control)
    return ends_of(control) if hasattr(control, "min") else (False, True)


def pixels(explorer):
    return np.asarray(Image.open(io.BytesIO(explorer.png)).convert("RGB"))


def drive(explorer, skip=()):
    """Yield (control's name, value) at each position of each control, with the others as they were.

    One control goes back in the same redraw as the next one moves.
    """
    back = {}
    for name, control in explorer.controls.items():
        before = control.value
        for value in () if name in skip else positions(control):
            if back:
                explorer.set(**back, **{name: value})
            control.value, back = value, {}
            assert explorer.error is None, f"{name}={value!r}: {explorer.error}"
            yield name, value
        back[name] = before
    explorer.set(**back)


def drive_and_watch(explorer):
    """As `drive`. Every control in use must change something, and all must end as it began."""
    opening, seen = (explorer.png, explorer.readout), {}
    for name, value in drive(explorer):
        assert explorer.readout
        views = seen.setdefault(name, {(opening[0], repr(opening[1]))})
        views.add((explorer.png, repr(explorer.readout)))
        yield name, value
    assert not [c for c in seen if len(seen[c]) == 1 and not explorer.controls[c].disabled]
    assert explorer.png == opening[0]
    assert explorer.readout == pytest.approx(opening[1], nan_ok=True)
