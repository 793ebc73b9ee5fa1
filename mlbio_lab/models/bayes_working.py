"""Naive Bayes' working for one record, laid out as it would be on paper."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core.arrays import Array, Table
from ..core.report import Report


@dataclass(frozen=True, repr=False, eq=False)
class BayesWorking(Report):
    record: pd.Series  # each feature's value
    log_factors: pd.DataFrame  # log P(x_j | class), a row for each feature; NaN if left out
    prior: pd.Series
    posterior: pd.Series

    @classmethod
    def of(cls, model: Any, record: Table, log_factors: Array) -> BayesWorking:
        names = [model.columns_.name(j) for j in range(len(log_factors))]
        return cls(
            pd.Series(
                np.asarray(model.columns_.align(record), dtype=object)[0], names, dtype=object
            ),
            pd.DataFrame(log_factors, names, model.classes_),
            pd.Series(model.prior_, model.classes_),
            pd.Series(model.predict_proba(record)[0], model.classes_),
        )

    @property
    def factors(self) -> pd.DataFrame:
        return self.log_factors.apply(np.exp)

    @property
    def likelihood(self) -> pd.Series:
        """The product of the factors. With hundreds of features, sum `log_factors` instead."""
        return pd.Series(np.exp(np.nansum(self.log_factors.to_numpy(), axis=0)), self.prior.index)

    @property
    def impossible(self) -> bool:
        """Whether every class has likelihood 0."""
        return bool(np.isneginf(self.log_factors.to_numpy()).any(axis=0).all())

    def log_ratios(self) -> Array:
        """The last class against the first: the prior, each factor, and then the posterior."""
        logs = np.vstack(
            [np.log(self.prior.to_numpy()), np.nan_to_num(self.log_factors, neginf=-np.inf)]
        )
        logs = np.vstack([logs, logs[0] if self.impossible else logs.sum(axis=0)])
        first, last = logs[:, 0], logs[:, -1]
        return np.subtract(last, first, out=np.zeros(len(logs)), where=last != first)

    def statements(self) -> list[str]:
        """Such as "income = 120", for each feature."""
        return [f"{name} = {_value(value)}" for name, value in self.record.items()]

    def table(self) -> pd.DataFrame:
        log_likelihood, log_prior = self.log_factors.sum(), np.log(self.prior)
        logs = [*self.log_factors.to_numpy(), log_likelihood, log_prior, log_prior + log_likelihood]
        rows = [[_from_log(log) for log in row] for row in logs]
        rows.append([f"{p:.3f}" for p in self.posterior])
        steps = ["likelihood", "prior", "prior × likelihood", "posterior"]
        return pd.DataFrame(rows, [*self.statements(), *steps], self.prior.index)

    def caption(self) -> str:
        verdict = f"Predicted: {self.posterior.idxmax()}."
        if self.impossible:
            return f"{verdict} Every likelihood is 0, so the priors stand. Raise the smoothing."
        return verdict


def as_record(record: Any) -> Table:
    """One sample as a table of one row."""
    if isinstance(record, Mapping | pd.Series):
        return pd.DataFrame([dict(record)])
    table = [record] if np.ndim(record) < 2 else record
    if len(table) != 1:
        raise ValueError(f"Give one record, such as X.iloc[0]; got {len(table)} rows.")
    return table


def _value(value: Any) -> str:
    if pd.isna(value):
        return "?"
    return f"{value:g}" if isinstance(value, float) else str(value)


def _from_log(log: float) -> str:
    """Three digits of exp(log), even where that is too small or too large for a float."""
    if math.isnan(log):
        return "left out"
    if math.isinf(log) or abs(log) < 700:
        return f"{math.exp(log):.3g}"
    power, rest = divmod(log / math.log(10), 1)
    return f"{10**rest:.3g}e{power:+.0f}"
