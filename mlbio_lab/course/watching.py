"""Watch an analysis run, and note which samples each model learns from and is tested on.

Python reports the calls of `fit` and `predict` to us, so no model is altered, and
scikit-learn's are seen as well as ours.
"""

import copy
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Table

FITS = {"fit", "fit_transform"}
TESTS = {"predict", "predict_proba", "decision_function", "score", "_prepare"}
WATCHED = FITS | TESTS | {"transform"}
TOOL = 4  # an identifier that `sys.monitoring` does not reserve for debuggers or profilers


class LostTrack(BaseException):
    """A model was given rows that cannot be traced. No `except Exception` must swallow this."""


@dataclass
class Fit:
    model: Any
    rows: Array
    X: Table
    design: str  # its settings and its columns
    when: int


@dataclass
class Trial:
    """A fitted model's predictions for some rows."""

    fit: Fit
    model: Any  # as it was then: a loop may fit the same object again
    rows: Array
    X: Table
    when: int


class Watch:
    """Calls made inside another model's call, as by `Pipeline` or `Tuned`, only add to `kinds`."""

    def __init__(self, X: pd.DataFrame) -> None:
        self.fits: list[Fit] = []
        self.trials: list[Trial] = []
        self.kinds: set[str] = set()  # the class of everything that was fitted
        self._index = X.index
        self._known = [(X, np.arange(len(X)))]  # tables whose rows we can name

    def run(self, analysis: Callable[..., Any], *arguments: Any) -> Any:
        monitor, events = sys.monitoring, sys.monitoring.events
        monitor.use_tool_id(TOOL, "mlbio_lab")
        try:
            monitor.register_callback(TOOL, events.PY_START, self._started)
            monitor.register_callback(TOOL, events.PY_RETURN, self._returned)
            monitor.set_events(TOOL, events.PY_START | events.PY_RETURN)
            return analysis(*arguments)
        finally:
            monitor.free_tool_id(TOOL)

    def _started(self, code: CodeType, _: int) -> Any:
        if code.co_name not in WATCHED:
            return sys.monitoring.DISABLE
        frame = sys._getframe(1)
        if not (call := _call(frame)):
            return None
        model, X = call
        if code.co_name in FITS:
            self.kinds.add(type(model).__name__)
        if _is_nested(frame):
            return None
        when = len(self.fits) + len(self.trials)
        if code.co_name in FITS:
            design = f"{model!r} {list(getattr(X, 'columns', []))}"
            self.fits.append(Fit(model, self._rows(X), X, design, when))
        elif code.co_name in TESTS:
            self._note_trial(model, X, when)
        return None

    def _note_trial(self, model: Any, X: Table, when: int) -> None:
        if fit := next((fit for fit in reversed(self.fits) if fit.model is model), None):
            rows = self._rows(X)
            if not any(t.fit is fit and np.array_equal(t.rows, rows) for t in self.trials):
                self.trials.append(Trial(fit, copy.deepcopy(model), rows, X, when))

    def _returned(self, code: CodeType, _: int, result: Any) -> Any:
        if code.co_name not in ("transform", "fit_transform"):
            return sys.monitoring.DISABLE
        frame = sys._getframe(1)
        call = _call(frame) if isinstance(result, np.ndarray) else None
        if call and any(fit.model is call[0] for fit in self.fits) and not _is_nested(frame):
            self._known.append((result, self._rows(call[1])))
        return None

    def _rows(self, X: Table) -> Array:
        """Which samples these are: by their names or, in a bare array, by their values."""
        if isinstance(X, pd.DataFrame) and X.index.isin(self._index).all():
            return self._index.get_indexer(X.index)
        wanted = _fingerprints(X)
        for table, rows in reversed(self._known):
            row_of = dict(zip(_fingerprints(table), rows))
            if all(fingerprint in row_of for fingerprint in wanted):
                return np.array([row_of[fingerprint] for fingerprint in wanted])
        raise LostTrack


def _call(frame: FrameType) -> tuple[Any, Table] | None:
    """The model and the table, if this frame is a model's watched method."""
    code = frame.f_code
    if code.co_name not in WATCHED or code.co_argcount < 2:
        return None
    model, X = (frame.f_locals.get(name) for name in code.co_varnames[:2])
    return (model, X) if hasattr(model, "get_params") and getattr(X, "ndim", 2) == 2 else None


def _is_nested(frame: FrameType) -> bool:
    caller = frame.f_back
    while caller and not _call(caller):
        caller = caller.f_back
    return caller is not None


def _fingerprints(X: Table) -> list[int]:
    return pd.util.hash_pandas_object(pd.DataFrame(np.asarray(X)), index=False).tolist()
