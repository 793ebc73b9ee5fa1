"""The final model's performance on a second cohort."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import as_vector, check_order, listing
from ..core.report import Report
from ..evaluation.confusion_matrix import confusion_matrix
from .contest import Outcome
from .design import Design
from .measures import measure
from .uncertainty import interval


def cohort_design(cohort: Any, study: Design) -> Design:
    """The cohort's design, with its classes named as in the study."""
    check_order(cohort.X, cohort.y)
    known = {str(name): name for name in study.classes.tolist()}
    labels = [str(label) for label in as_vector(cohort.y, "y", len(cohort.X)).tolist()]
    pooled = [name for name in known if name in ("other", f"not {study.positive}")]
    if pooled and study.positive is not None:  # the study was of one class against the rest
        labels = [label if label in known else pooled[0] for label in labels]
    if set(labels) != set(known):
        raise ValueError(
            f"The cohort's classes are {listing(sorted(set(labels)))}, but the study's are "
            f"{listing(known)}. It needs each of them, spelled alike, and no other. To call "
            "samples without judging the calls, use predict(cohort.X)."
        )
    y = np.array([known[label] for label in labels], dtype=study.classes.dtype)
    design = replace(Design.of(cohort, y, study.positive), classes=study.classes)
    design.check_answerable(getattr(getattr(cohort, "batches", None), "name", None))
    return design


class Validation(Report):
    """`auc` and `interval` are of the samples that got a call; `calls` lists them all."""

    def __init__(self, design: Design, calls: pd.DataFrame, scores: Array, seen: int) -> None:
        self.calls, self._seen = calls.assign(truth=design.y), seen
        called = np.flatnonzero(calls["predicted"].notna())
        self._design = design = design.only(called)
        if not len(called) or not design.units_by_class.all():
            raise ValueError(
                f"Only {len(called)} of {len(calls)} samples could be called, too few to judge: "
                "the rest lack values that the model needs. predict(cohort.X) shows which."
            )
        predicted, scores = calls["predicted"].to_numpy()[called], scores[called]
        self._figures = measure(design, Outcome(design.rows, predicted, scores))
        self.auc = self._figures["AUC"]
        self.interval = interval(design, [(design.rows, scores)])
        self.confusion = confusion_matrix(design.y, predicted.astype(design.y.dtype))

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self._figures, ["second cohort"])

    def caption(self) -> str:
        (low, high), n = self.interval, len(self._design.rows)
        lines = [
            f"AUC {self.auc:.3f} (95% interval {low:.3f} to {high:.3f}) on {n:,} samples"
            f"{', compared within batches' * self._design.batched}."
        ]
        if n < len(self.calls):
            lines.append(f"{len(self.calls) - n:,} more got no call: report that too.")
        if filled := int(self.calls["filled"].sum()):
            lines.append(f"{filled:,} missing value(s) were filled in.")
        if self._seen:
            lines.append(
                f"{self._seen:,} sample(s) have the very values of a training sample. If they are "
                "the same samples, this is no independent test."
            )
        return "\n".join(lines)
