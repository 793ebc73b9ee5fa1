"""Each student's data for homework 5. nbgrader marks with the instructor's copy of this file."""

from functools import cache

import numpy as np
import pandas as pd

from mlbio_lab import datasets
from mlbio_lab.course.homework.student import Options, Student

alzheimer = cache(datasets.alzheimer)
heart = cache(datasets.heart)

FAULTS = [
    "The analytes were not scaled, so the tree can split only on those with the largest units.",
    "The tree was grown with Gini impurity, which is valid only when the classes are equal.",
    "Many of the rows that were held out are rows that the tree had already learned.",
    "Recall is bound to rise when a test set holds more positives, whatever the model does.",
    "The tree is too shallow to separate its training set, so that its leaves are mixed.",
]


def mutation(student: Student) -> pd.DataFrame:
    """Invented counts of tumours, by a mutation and by their response to a drug."""
    counts = student.random("hw5 mutation").randint([[12, 2], [3, 15]], [[25, 8], [10, 40]])
    return pd.DataFrame(counts, ["mutated", "wild type"], ["responds", "resists"])


def first_round(student: Student) -> tuple[int, int]:
    """The number of tumours, and how many the first stump gets wrong."""
    rng = student.random("hw5 boosting")
    return rng.randint(20, 41), rng.randint(3, 9)


def voter(student: Student) -> float:
    return student.random("hw5 voter").randint(580, 800) / 1000


def network(student: Student) -> tuple[pd.DataFrame, float, np.ndarray]:
    """An invented network's hidden units, its output intercept, and one tumour."""
    rng = student.random("hw5 network")
    units = rng.randint([1, -4, -2, 2], [5, 0, 3, 7], (2, 4)) / 2 * [[1, 1, 1, 1], [-1, -1, 1, -1]]
    table = pd.DataFrame(
        units + 0.0, ["h1", "h2"], ["weight of x1", "weight of x2", "intercept", "v"]
    )
    return table, rng.randint(-9, 10) / 10, rng.randint(1, 16, 2) / 10


def patients(student: Student) -> tuple[pd.DataFrame, pd.Series, pd.DataFrame, pd.Series]:
    """120 patients to train on, and 180 held out."""
    data = heart()
    parts = {"disease": 55, "healthy": 65}, {"disease": 83, "healthy": 97}
    train, test = student.rows("hw5 patients", data.y, *parts)
    return data.X.iloc[train], data.y.iloc[train], data.X.iloc[test], data.y.iloc[test]


def bags(student: Student) -> np.ndarray:
    """Seven bootstrap samples of the training patients, as row numbers."""
    return student.random("hw5 bags").randint(0, 120, (7, 120))


def balanced(student: Student) -> tuple[pd.DataFrame, pd.Series, pd.DataFrame]:
    """The authors' table, with each row's person, and two ways to hold rows out."""
    data, rng = alzheimer(), student.random("hw5 splits")
    (rows,) = student.rows("hw5 people", data.y, {"impaired": 60, "control": 180})
    impaired = (data.y.iloc[rows] == "impaired").to_numpy()
    person = np.repeat(np.arange(240), np.where(impaired, 3, 1))
    late = np.empty(240, dtype=bool)  # every third person of each class
    late[np.argsort(impaired, kind="stable")] = np.arange(240) % 3 == 0
    sheet = {"person": person, "held out": rng.permutation(360) < 120, "late": late[person]}
    X, y = data.X.iloc[rows[person], -20:], data.y.iloc[rows[person]]
    return X.reset_index(drop=True), y.reset_index(drop=True), pd.DataFrame(sheet)


def faults(student: Student) -> Options:
    return student.options("hw5 faults", FAULTS)
