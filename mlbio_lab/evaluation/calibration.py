"""Whether a probability means what it says, and what it becomes where the disease is rarer."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Labels
from ..core.checks import as_scores, check_number, check_order, positive_mask
from ..core.report import Report


@dataclass(frozen=True, repr=False, eq=False)
class Calibration(Report):
    """Of the samples given a probability near 0.8, about 80% should be positive."""

    predicted: Array  # the mean probability in each bin that has samples
    observed: Array  # the share of that bin that is positive
    samples: Array
    brier: float  # the mean of (probability - truth)^2, where the truth is 0 or 1

    def table(self) -> pd.DataFrame:
        columns = {"predicted": self.predicted, "observed": self.observed, "samples": self.samples}
        return pd.DataFrame(columns)

    def caption(self) -> str:
        share = np.average(self.observed, weights=self.samples)
        return (
            f"Brier score {self.brier:.3f}; giving every sample {share:.2f}, the share of "
            f"positives, would score {share * (1 - share):.3f}. Lower is better."
        )


def calibration(y: Labels, probabilities: Any, positive: Any = None, bins: int = 10) -> Calibration:
    """Sort held-out probabilities into bins of equal width, and count the positives in each."""
    check_order(y, probabilities)
    check_number("bins", bins, 1, 1000, whole=True)
    truth = positive_mask(y, positive)
    p = _as_probabilities(probabilities, len(truth))
    bin_of = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], p)
    members = [bin_of == b for b in np.unique(bin_of)]
    return Calibration(
        predicted=np.array([p[rows].mean() for rows in members]),
        observed=np.array([truth[rows].mean() for rows in members]),
        samples=np.array([rows.sum() for rows in members]),
        brier=float(np.mean((p - truth) ** 2)),
    )


def risk(probabilities: Any, prevalence: float, trained_at: float = 0.5) -> Any:
    """Bayes' theorem: swap the share of positives that the model assumed for the real one.

    `trained_at` is the share in the training set, or 0.5 if the classes were weighed equally.
    """
    check_number("prevalence", prevalence, above=0, high=1 - 1e-9)
    check_number("trained_at", trained_at, above=0, high=1 - 1e-9)
    _as_probabilities(np.ravel(probabilities))
    p = probabilities if isinstance(probabilities, pd.Series) else np.asarray(probabilities, float)
    positive = p * prevalence / trained_at
    negative = (1 - p) * (1 - prevalence) / (1 - trained_at)
    return positive / (positive + negative)


def _as_probabilities(values: Any, n: int | None = None) -> Array:
    p = as_scores(values, n, "probabilities")
    if p.min() < 0 or p.max() > 1:
        raise ValueError(
            f"probabilities must lie between 0 and 1, but run from {p.min():.3g} to {p.max():.3g}. "
            "An SVM's scores are not probabilities: use a model that has predict_proba."
        )
    return p
