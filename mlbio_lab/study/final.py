"""The chosen model, fitted to the whole study, and its calls on new samples."""

import re
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from pandas.util import hash_pandas_object

from ..core.arrays import Array, Table
from ..core.checks import listing
from ..core.columns import as_table
from ..core.estimator import clone
from ..core.wrapper import fit_with_groups, predict_with_scores
from ..features.pipeline import Pipeline
from . import scale
from .candidates import Candidate
from .contest import Contest
from .encoding import ABSENT
from .gaps import rests_on_gaps
from .usage import unwrap, weights


class FinalModel:
    def __init__(self, contest: Contest, winner: Candidate) -> None:
        preparation, rows = contest.preparation, contest.training()
        self.X, self.design = preparation.X.iloc[rows], contest.design.only(rows)
        self._study = preparation.X
        self.ours = winner.size is not None  # or else the user's own pipeline
        model = clone(winner.model)
        if winner.size is not None:
            model = Pipeline(*preparation.steps(winner.size, rows), model)
        self.model = fit_with_groups(model, self.X, self.design.y, contest.groups(rows))
        self.classifier, self.inputs = unwrap(self.model, self.X)

        # Masks over the columns of X.
        columns, source = np.arange(self.X.shape[1]), preparation.encoder.source_
        self.numeric = np.isin(columns, source[preparation.numeric])
        self.genes = np.isin(columns, source[preparation.genes])
        self.needed, self.telling = np.ones(len(columns), bool), np.zeros(len(columns), bool)
        if self.ours:
            encoder, selected = self.model[0], self.model[-3].selected_
            self.source = encoder.source_[selected]  # the column behind each of the inputs
            in_use = weights(self.classifier, len(selected)) != 0
            self.needed = np.isin(columns, self.source[in_use])
            # Where the model uses a column's absence, a gap is a finding and not a loss.
            absences = self.source[in_use & (encoder.holds_[selected] == ABSENT)]
            self.telling = np.isin(columns, absences)

    def call(
        self, X: Table, threshold: float | None, check_scale: bool
    ) -> tuple[pd.DataFrame, Array]:
        """Each sample's `predicted`, `filled` and reason for `no call`; and its scores."""
        table, given = self._matched(X)
        self._check(table, check_scale)
        model, inputs, known = self.model, table, self.X
        if self.ours:
            model, inputs, known = self.classifier, unwrap(self.model, table)[1], self.inputs

        def decide(samples: pd.DataFrame) -> tuple[Array, Array]:
            predicted, scores = predict_with_scores(model, samples)
            if threshold is not None:
                (c,) = self.design.judged
                predicted = self.design.classes[np.where(scores[:, c] >= threshold, c, 1 - c)]
            return predicted, scores

        gaps, usual = table.isna().to_numpy(), self.X.isna().to_numpy()
        # In a sample that is far emptier than any in training, a gap means "not measured".
        complete = gaps[:, given].mean(axis=1) <= usual[:, given].mean(axis=1).max() + 0.25
        gaps = gaps & self.needed & ~np.outer(complete, self.telling & given)
        filled, most = gaps.sum(axis=1), usual[:, self.needed].sum(axis=1).max()

        reason = np.full(len(table), "", dtype=object)
        input_gaps = gaps[:, self.source] if self.ours else gaps
        unsure = rests_on_gaps(decide, inputs, input_gaps, known, self.design.codes)
        reason[unsure] = "depends on the gaps"
        reason[filled > max(self.needed.sum() / 2, most)] = "mostly gaps"
        if self.ours and self.genes.any():
            counts, normaliser = table.loc[:, self.genes], self.model[1].normaliser_
            enough = normaliser.depth_ * (counts.notna().to_numpy() @ normaliser.share_) / 2
            reason[counts.sum(axis=1).to_numpy() < enough] = "too few reads"
        predicted, scores = decide(inputs)
        if check_scale:
            measures = given & self.numeric & ~self.genes
            new, old = (t.loc[:, measures].astype(float) for t in (table, self._study))
            reason[scale.strays(new, old)] = "another scale"
        calls = {"predicted": predicted, "filled": filled, "no call": reason}
        return pd.DataFrame(calls, table.index), scores

    def count_seen(self, X: Table) -> int:
        """How many of these samples repeat a training sample, in every number that both have."""
        table, given = self._matched(X)
        shared = given & self.numeric
        if not shared.any():
            return 0
        new, old = (t.loc[:, shared].to_numpy(dtype=float) for t in (table, self.X))
        known = {row.tobytes() for row in old}
        return sum(row.tobytes() in known for row in new)

    def _matched(self, X: Table) -> tuple[pd.DataFrame, Array]:
        """X in training's columns, found by name; and which of them it had."""
        if isinstance(X, str | PathLike):
            raise TypeError("Read the file first: predict(datasets.read_samples(path, like=data)).")
        table, names = pd.DataFrame(as_table(X)), self.X.columns
        if any(isinstance(index, pd.RangeIndex) for index in (table.columns, names)):
            if table.shape[1] != len(names):
                raise ValueError(f"X has {table.shape[1]} column(s) but training had {len(names)}.")
            return table.set_axis(names, axis=1), np.ones(len(names), bool)
        twice = table.columns.duplicated(keep=False)
        ambiguous = names.isin(table.columns[twice]) | names.duplicated(keep=False)
        numbered = names.isin([*_numbered(names), *_numbered(table.columns)])
        if numbered.any() and not self._from_study(table, names[numbered | self.needed]):
            ambiguous |= numbered
        if (ambiguous & self.needed).any():
            raise ValueError(
                f"Several columns are named {listing(names[ambiguous & self.needed].unique())}, so "
                "they cannot be matched. Give each a name of its own, the same in both tables."
            )
        given = names.isin(table.columns) & ~ambiguous
        if (self.needed & ~given).any():
            lacking = names[self.needed & ~given]
            genes = table.columns.intersection([str(name).partition(" (")[0] for name in lacking])
            advice = f" If its {listing(genes)} is the same probe, rename it." * bool(len(genes))
            raise ValueError(f"X lacks column(s) that the model uses: {listing(lacking)}.{advice}")
        measures = names.isin(table.select_dtypes(["number", "bool"]).columns) & self.numeric
        given &= self.needed | measures  # a slip in a column that is not used does no harm
        matched = table.loc[:, table.columns.isin(names[given])].reindex(columns=names)
        # A file that lacks a column has not found that feature absent: it has not measured it.
        return matched, given & ~names.isin(getattr(X, "attrs", {}).get("lacking", []))

    def _from_study(self, table: pd.DataFrame, columns: pd.Index) -> bool:
        """Whether these are rows of the study's own table, going by their values."""
        if not (table.columns.is_unique and columns.isin(table.columns).all()):
            return False
        new, old = (hash_pandas_object(t[columns], index=False) for t in (table, self._study))
        return bool(new.isin(old).all())

    def _check(self, table: pd.DataFrame, check_scale: bool) -> None:
        """A misspelt category, an empty row or other units would get calls that look sound."""
        if len(blank := np.flatnonzero(table.isna().all(axis=1))):
            raise ValueError(f"Row {listing(blank)} (from 0) holds no value of any feature.")
        for j in np.flatnonzero(self.needed & ~self.numeric):
            known = self.X.iloc[:, j].dropna().unique()
            if not table.iloc[:, j].dropna().isin(known).all():
                raise ValueError(
                    f"Column {table.columns[j]!r} holds a new category: training knew only "
                    f"{listing(known)}. Correct the cell, or empty it."
                )

        def both(columns: Array) -> Any:
            new = table.loc[:, columns]
            if new.select_dtypes("number").shape != new.shape:  # the model itself names any text
                new = new.apply(pd.to_numeric, errors="coerce")
            return new.astype(float), self.X.loc[:, columns].astype(float)

        if self.genes.any():
            scale.check_counts(*both(self.genes))
        if check_scale:
            scale.check_profile(*both(self.numeric & ~self.genes))
            scale.check_ranges(*both(self.numeric & ~self.genes & self.needed))


def _numbered(names: pd.Index) -> list[str]:
    """TP53 and "TP53 (2)": `read_table` numbers them in the file's order, which is no identity."""
    copies = filter(None, (re.fullmatch(r"(.+) \(\d{1,3}\)", str(name)) for name in names))
    return [name for copy in copies if copy[1] in names for name in (copy[0], copy[1])]
