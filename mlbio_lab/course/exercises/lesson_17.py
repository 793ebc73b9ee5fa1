"""Counts, batches and replicates."""

from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np

from ...core.arrays import Labels, Table
from ...core.dataset import Dataset
from ...datasets import blood_cells, serum_spectra
from ...evaluation.cross_validation import cross_validate
from ...evaluation.splitters import LeaveOneOut
from ...features.counts import NormaliseCounts
from ...features.pipeline import Pipeline
from ...features.selection import SelectByT
from ...models.knn import KNN
from ...models.logistic import LogisticRegression
from ..exercise import Value
from ..method import Method
from ..questions import Question
from . import lesson_05


def _spectra() -> Dataset:
    serum = serum_spectra()
    return replace(serum, X=np.sqrt(serum.X.div(serum.X.sum(axis=1), axis=0)))


@cache
def _few_cells() -> Dataset:
    """Every fifth cell, so that the check is quick."""
    blood = blood_cells()
    rows = np.arange(0, len(blood.y), 5)
    X, y, samples = blood.X.take(rows), blood.y.take(rows), blood.samples.take(rows)
    return replace(blood, X=X, y=y, samples=samples)


def _auc(X: Table, y: Labels, *steps: Any) -> float:
    return cross_validate(Pipeline(*steps, LogisticRegression()), X, y, "interferon", 5).auc


EXERCISES = {
    "zero": Value(
        (1 - 500 / 1e6) ** 2000,
        {
            "That is the chance of seeing the gene. Give the chance of missing it.": 1
            - 0.9995**2000,
            "That is the chance that one read misses it. All 2,000 must.": 0.9995,
            "One read is expected on average, but chance often gives none, or two.": 0,
        },
        wrong=[0.5, 0.25, 0.9995**500, 0.995**200 / 2, 0.9995**1000],
        hint="500 per million is a share of 0.0005. What is the chance that one read is of some "
        "other gene? And that all of them are?",
        solution="chance = (1 - 500 / 1_000_000) ** 2000",
        remark="A gene can be on in every cell, and still be missing from a third of them.",
    ),
    "within": Value(
        3 / 6,
        {
            "That compares across batches too. Keep only the pairs that share a batch.": 12 / 16,
            "Count pairs, and divide by the six pairs that share a batch.": 3 / 16,
            "That is batch 1 alone. Add the pairs of batch 2.": 2 / 3,
            "That is batch 2 alone. Add the pairs of batch 1.": 1 / 3,
        },
        wrong=[3 / 8, 9 / 10, 1],
        hint="Each batch has three pairs of a patient and a control. In how many of the six is "
        "the patient's score higher?",
        solution="within = (2 + 1) / (3 + 3)",
        remark="Over all 16 pairs the AUC is 0.75, and the batch supplied all of the skill.",
    ),
    "patient": lesson_05.EXERCISES["patient"],
    "serum": Method(
        _spectra,
        "accuracy",
        splits=4,
        mistakes={
            "one group": lambda X, y, groups: cross_validate(KNN(3), X, y, "cancer", 4).accuracy,
            "training data": lambda X, y, groups: KNN(3).fit(X, y).score(X, y),
            "One split": lambda X, y, groups: (
                cross_validate(
                    KNN(3), X, y, "cancer", [next(LeaveOneOut().split(X, y, groups))]
                ).accuracy
            ),
        },
        hint="Give `cross_validate` both `folds=LeaveOneOut()` and `groups=groups`.",
        solution="""
            def serum_accuracy(X, y, groups):
                model = Pipeline(StandardScaler(), LogisticRegression())
                return cross_validate(model, X, y, "cancer", LeaveOneOut(), groups=groups).accuracy
        """,
        remark="It rests on eight people, so one person moves it by 0.125.",
    ),
    "interferon": Method(
        _few_cells,
        "auc",
        needs={"Depth differs between cells. Start with NormaliseCounts.": ("NormaliseCounts",)},
        splits=5,
        at_least=0.85,
        mistakes={
            "Start with NormaliseCounts": lambda X, y: _auc(X, y, SelectByT(20)),
            "NormaliseCounts was": lambda X, y: _auc(NormaliseCounts().fit_transform(X), y),
            "SelectByT selected": lambda X, y: _auc(SelectByT(20).fit_transform(X, y), y),
        },
        hint="`NormaliseCounts` learns a depth and a list of genes, so it goes in the `Pipeline`, "
        "ahead of `SelectByT`.",
        solution="""
            def interferon_auc(X, y):
                steps = Pipeline(
                    NormaliseCounts(), SelectByT(100), StandardScaler(), LogisticRegression()
                )
                return cross_validate(steps, X, y, positive="interferon", folds=5).auc
        """,
        remark="Thinning removed the false signal, and leaves this one. The donors are not "
        "recorded, though, so the figure is for new cells, and not for new people.",
    ),
}

QUESTIONS = {
    "depth": Question(
        "Your patients' cells were read three times as deeply as your controls'. You convert to "
        "log CPM, and get a cross-validated AUC of 0.9. What next?",
        {
            "Report it: CPM has removed the depth.": (
                "No. The controls still have more zeros, and a model can count them."
            ),
            "Repeat the cross-validation with other seeds.": (
                "No. Every fold has the same difference in depth, so every seed will agree."
            ),
            "Thin the raw counts to one depth, and try again.": (
                "Yes. Then ask why the depths differ: the two sets may have been separate batches."
            ),
        },
    ),
    "rescue": Question(
        "All the tumours were processed in May, and all the normal tissue in June. What can show "
        "whether your classifier detects cancer?",
        {
            "Processing some of each together.": (
                "Yes. Only new measurements can separate the month from the diagnosis."
            ),
            "Subtracting each month's mean from every gene.": (
                "No. That removes the difference between tumour and normal along with it."
            ),
            "Nested cross-validation.": (
                "No. In every fold, inner or outer, the month still gives the answer away."
            ),
        },
    ),
    "mice": Question(
        "You have 200 cell images from each of 10 mice, and want to diagnose new mice. How do you "
        "make the folds?",
        {
            "Spread each mouse's images evenly over the folds.": (
                "No. The model could then recognise the mouse, and look up its diagnosis."
            ),
            "Keep each mouse's images in one fold.": (
                "Yes. The new thing will be a mouse. For this question you have 10 samples, and "
                "not 2,000."
            ),
            "Leave out one image at a time.": (
                "No. The other 199 images of that mouse would all be in the training set."
            ),
        },
    ),
}
