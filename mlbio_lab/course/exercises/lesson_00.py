"""Start here."""

import numpy as np

from ...datasets.bundled import breast_cancer
from ..exercise import Function, Value
from ..questions import Question

_data = breast_cancer()
_MALIGNANT, _SMALL = _data.y == "malignant", _data.X["worst area"] <= 800
_LEVELS = np.array([[1.0, 8, 3], [5, 2, 9], [3, 4, 4], [7, 0, 1]])
_GENES = np.array(["ACT1", "COX4", "CYC1", "RPL3", "TUB2"])

EXERCISES = {
    "missed": Value(
        (_MALIGNANT & _SMALL).sum(),
        {
            "That counts every small biopsy. Keep only the malignant ones, with &.": _SMALL.sum(),
            "Those are the malignant biopsies that the rule finds. Turn the comparison round.": (
                (_MALIGNANT & ~_SMALL).sum()
            ),
            "That counts all the rule's errors. Leave out the benign ones called malignant.": (
                (_MALIGNANT == _SMALL).sum()
            ),
            "| means or. A missed biopsy is malignant and small: use &.": (
                (_MALIGNANT | _SMALL).sum()
            ),
            "The mean of a mask is a share. For a count, take its sum.": (
                (_MALIGNANT & _SMALL).mean()
            ),
            "That is the mask itself. Count its Trues with .sum().": (
                (_MALIGNANT & _SMALL).to_numpy()
            ),
        },
        wrong=[_MALIGNANT.sum(), (~_MALIGNANT & ~_SMALL).sum(), (~_MALIGNANT & _SMALL).sum()],
        hint="Make one mask for malignant and one for small, each in brackets. Join them with `&`, "
        "and take the sum.",
        solution="""missed = ((y == "malignant") & (X["worst area"] <= 800)).sum()""",
    ),
    "dot": Value(
        6,
        {
            "Those are the three products, which * gives. @ also adds them up.": [8, -5, 3],
            "The second weight is negative, so its product is taken away.": 16,
            "Multiply each level by its own weight first, and add afterwards.": 48,
        },
        wrong=[2, 14, -120],
        hint="Work it out on paper, or make two arrays with `np.array` and put `@` between them.",
        solution="total = np.array([2, 5, 1]) @ np.array([4, -1, 3])",
    ),
    "means": Function(
        lambda levels, ill: levels[ill].mean(axis=0),
        [
            (_LEVELS, np.array([False, True, False, True])),
            (_LEVELS[:, :2], np.array([True, True, True, False])),
        ],
        {
            "That is a mean for each patient. For one for each gene, use axis=0.": (
                lambda levels, ill: levels[ill].mean(axis=1)
            ),
            "With no axis, all the genes are averaged together. Use axis=0.": (
                lambda levels, ill: levels[ill].mean()
            ),
            "That includes the healthy. Pick the rows first: levels[ill].": (
                lambda levels, ill: levels.mean(axis=0)
            ),
        },
        wrong=[
            lambda levels, ill: np.median(levels[ill], axis=0),
            lambda levels, ill: levels[~ill].mean(axis=0),
            lambda levels, ill: levels[ill].sum(axis=0) / len(levels),
        ],
        hint="First keep the right rows. Then choose the axis that leaves a number for each gene.",
        solution="""
            def mean_of_ill(levels, ill):
                return levels[ill].mean(axis=0)
        """,
    ),
    "top": Function(
        lambda names, values, k: names[np.argsort(-values)[:k]],
        [(_GENES, np.array([2.0, 9, 4, 7, 1]), 2), (_GENES, np.array([5.0, -8, 6, 0, 3]), 3)],
        {
            "Those are the lowest: argsort starts from the smallest. Sort -values.": (
                lambda names, values, k: names[np.argsort(values)[:k]]
            ),
            "The right genes, but the highest comes last. Sort -values and take the first k.": (
                lambda names, values, k: names[np.argsort(values)[-k:]]
            ),
            "Those are the right positions. Now look them up: names[positions].": (
                lambda names, values, k: np.argsort(-values)[:k]
            ),
        },
        wrong=[
            lambda names, values, k: names[np.argsort(-abs(values))[:k]],
            lambda names, values, k: names[np.argsort(-values)[:2]],
            lambda names, values, k: names[np.argsort(-values) < k],
        ],
        hint="`np.argsort(-values)` gives positions from the highest value down, and `[:k]` keeps "
        "the first k.",
        solution="""
            def top_genes(names, values, k):
                return names[np.argsort(-values)[:k]]
        """,
    ),
}

QUESTIONS = {
    "sample": Question(
        "You have the expression of 4,000 genes under 20 conditions, and want to predict which "
        "genes belong to the ribosome. What is a sample?",
        {
            "One of the 20 conditions.": (
                "No. A biologist would call each RNA preparation a sample, but here a condition "
                "is something measured about a gene: a feature."
            ),
            "One expression value.": "No. That is one feature of one sample.",
            "One gene.": (
                "Yes. A sample is whatever gets a class. `X` has 4,000 rows and 20 columns."
            ),
        },
    ),
    "axis": Question(
        "`X` holds 38 patients and 3,051 genes. How many numbers are in `X.mean(axis=0)`?",
        {
            "3,051": "Yes. Averaging down the rows leaves a mean for each gene.",
            "38": "No. That is `axis=1`. The axis that you name is the one that disappears.",
            "One": "No. An array gives one grand mean only when you name no axis.",
        },
    ),
}
