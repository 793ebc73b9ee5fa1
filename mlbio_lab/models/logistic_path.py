"""The coefficient path: logistic regression refitted as its penalty is relaxed."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import log_expit

from ..core.arrays import Array, Labels, Table
from ..core.checks import as_scores, check_number, check_order, positive_mask, training_labels
from ..core.columns import Columns
from ..core.progress import progress
from ..core.report import Report
from ..core.threads import one_thread
from ..solvers.newton import Centred, Problem
from .logistic import maximise


@dataclass(frozen=True, repr=False, eq=False)
class CoefficientPath(Report):
    """A row for each lambda, strongest first. A weight above 0 favours the positive class."""

    coefficients: pd.DataFrame
    intercepts: pd.Series
    positive: Any
    columns: Columns

    def log_odds(self, X: Table) -> Array:
        """f(x), with a row for each sample and a column for each lambda."""
        numbers = self.columns.encode(X, allow_missing=False)
        return numbers @ self.coefficients.to_numpy().T + self.intercepts.to_numpy()

    def errors(self, X: Table, y: Labels) -> pd.DataFrame:
        """Each lambda's error rate and log loss (-LL / n) on these samples."""
        f = self.log_odds(X)
        sign = np.where(positive_mask(y, self.positive, len(f)), 1, -1)[:, None]
        figures = {"error rate": (f > 0) != (sign > 0), "log loss": -log_expit(sign * f)}
        return pd.DataFrame({k: v.mean(axis=0) for k, v in figures.items()}, self.intercepts.index)

    def table(self) -> pd.DataFrame:
        size = self.coefficients.abs()
        return pd.DataFrame({"features used": (size > 0).sum(axis=1), "largest": size.max(axis=1)})


def coefficient_path(
    X: Table,
    y: Labels,
    positive: Any = None,
    strengths: Any = None,
    l1_share: float = 1.0,
    near: CoefficientPath | None = None,
) -> CoefficientPath:
    """Fit with l1 = lambda * l1_share and l2 = lambda * (1 - l1_share), for each of `strengths`.

    By default these are 30 values over three powers of ten, from where L1 drops every feature.
    `near`, an earlier path for the same data, only saves time.
    """
    check_number("l1_share", l1_share, 0, 1)
    check_order(X, y)
    columns = Columns(Columns.of(X).names, {})
    X = columns.encode(X, allow_missing=False)
    training_labels(y, X.shape)
    is_positive, table = positive_mask(y, positive), Centred(X, l1_share > 0)
    sign, weight = np.where(is_positive, 1.0, -1.0), np.ones(len(X))
    if strengths is None:
        steepest = np.abs((is_positive - is_positive.mean()) @ (X - table.centre)).max() or 1.0
        strengths = steepest / max(l1_share, 0.1) * np.geomspace(1 + 1e-9, 1e-3, 30)
    strengths = np.unique(as_scores(strengths, name="strengths"))[::-1]
    check_number("Each of strengths", float(strengths[-1]), above=0)
    theta, fits = table.start(sign, weight), []
    if near is not None:
        row = np.abs(np.log(near.intercepts.index.to_numpy() / strengths[0])).argmin()
        theta = table.theta(near.coefficients.to_numpy()[row], near.intercepts.iloc[row])
    with one_thread():
        for strength in progress(strengths, "Following the path"):
            l1, l2 = strength * l1_share, strength * (1 - l1_share)
            # Each fit starts from the last, and so needs only a few steps.
            theta = maximise(Problem(table.X, sign, weight, l1, l2), theta)
            fits.append(table.coefficients(theta))
    coef, intercepts = map(np.array, zip(*fits))
    index = pd.Index(strengths, name="lambda")
    coefficients = pd.DataFrame(coef, index, columns.names)
    return CoefficientPath(coefficients, pd.Series(intercepts, index), positive, columns)
