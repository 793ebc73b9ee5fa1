"""Each student's data for homework 4. nbgrader marks with the instructor's copy of this file."""

from functools import cache

import numpy as np
import pandas as pd

from mlbio_lab import datasets
from mlbio_lab.course.homework.student import Options, Student

breast_cancer = cache(datasets.breast_cancer)
yeast_expression = cache(datasets.yeast_expression)

FAULTS = [
    "C is so small that the model ignores its training errors, and so it underfits the data.",
    "The kernel is so narrow that no biopsy resembles any other.",
    "The kernel is so wide that all the biopsies look alike to it.",
    "The RBF kernel is not positive semi-definite in 30 dimensions, so no margin exists.",
    "The scaler was fitted before the split, so the test set has leaked into the model.",
]


def isolates(student: Student) -> tuple[pd.DataFrame, np.ndarray, float, int]:
    """Five invented isolates, then w, b and C. One is on the wrong side and one in the margin."""
    rng = student.random("hw4 isolates")
    y = np.array([1, 1, 1, -1, -1])
    while True:
        w, b = rng.randint([3, -12], [13, -2]) / 10, rng.randint(-10, 11) / 10
        X = rng.randint(0, 6, (5, 2))
        reach = (y * (X @ w + b)).round(6)
        kinds = [(reach < 0).sum(), ((reach > 0) & (reach < 1)).sum(), (reach > 1).sum()]
        if kinds == [1, 1, 3] and len(np.unique(X, axis=0)) == 5:
            table = pd.DataFrame({"x1": X[:, 0], "x2": X[:, 1], "y": y}, list("ABCDE"))
            return table, w, b, rng.randint(2, 10)


def support_vectors(student: Student) -> tuple[pd.DataFrame, float, float, np.ndarray]:
    """An invented RBF model: its support vectors, b and sigma, and a new isolate."""
    rng = student.random("hw4 support vectors")
    *places, new = np.column_stack(np.divmod(rng.permutation(16)[:4], 4))
    first, second = rng.randint(4, 16, 2)
    table = pd.DataFrame(places, list("PQR"), ["x1", "x2"])
    table = table.assign(y=[1, 1, -1], alpha=np.array([first, second, first + second]) / 10)
    return table, rng.randint(-4, 5) / 10, rng.randint(3, 6) / 2, new


def genes(student: Student) -> tuple[pd.DataFrame, pd.Series, pd.DataFrame, pd.Series]:
    """160 genes to train on, and 656 held out."""
    data = yeast_expression("ribosome")
    parts = {"ribosome": 40, "other": 120}, {"ribosome": 56, "other": 600}
    train, test = student.rows("hw4 genes", data.y, *parts)
    return data.X.iloc[train], data.y.iloc[train], data.X.iloc[test], data.y.iloc[test]


def biopsies(student: Student) -> tuple[pd.DataFrame, pd.Series, np.ndarray, np.ndarray, float]:
    """The biopsies, the rows for training and those held out, and a published gamma."""
    data = breast_cancer()
    parts = {"malignant": 50, "benign": 80}, {"malignant": 160, "benign": 270}
    train, test = student.rows("hw4 biopsies", data.y, *parts)
    return data.X, data.y, train, test, student.random("hw4 gamma").randint(10, 60) / 1000


def faults(student: Student) -> Options:
    return student.options("hw4 faults", FAULTS)
