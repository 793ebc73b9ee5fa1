"""Each student's data for homework 3. nbgrader marks with the instructor's copy of this file."""

from functools import cache

import numpy as np
import pandas as pd

from mlbio_lab import datasets
from mlbio_lab.course.homework.student import Options, Student

Folds = list[tuple[np.ndarray, np.ndarray]]
alzheimer = cache(datasets.alzheimer)

FAULTS = [
    "Five folds are too few; leaving out one spectrum at a time would give the honest figure.",
    "The folds were stratified, which passes the labels of the test set on to the model.",
    "The metabolites were not scaled, and unscaled features make the accuracy too high.",
    "The rows that were tested are not independent of the rows that were trained on.",
    "With k = 1 every spectrum is its own nearest neighbour, in cross-validation as well.",
]


def enzymes(student: Student) -> pd.DataFrame:
    """Invented summaries of two enzymes in two classes."""
    rng = student.random("hw3 enzymes")
    healthy = rng.randint(10, 20, 2)
    means = np.array([healthy, healthy + rng.randint([3, 1], [9, 4])])
    spreads = rng.randint([4, 4, 1], [10, 10, 4], (2, 3))
    columns = ["mean A", "mean B", "variance A", "variance B", "covariance"]
    return pd.DataFrame(np.hstack([means, spreads]), ["healthy", "disease"], columns)


def logistic(student: Student) -> tuple[pd.DataFrame, float, float]:
    """An invented model's weights beside one patient, its intercept, and its penalty strength."""
    rng = student.random("hw3 logistic")
    theta = rng.randint([4, -15, 2], [16, -3, 10]) / 10
    table = pd.DataFrame({"theta": theta, "patient": rng.randint(-12, 13, 3) / 10})
    return table.set_axis(["A", "B", "C"]), rng.randint(-12, -1) / 10, rng.randint(2, 9) / 2


def fits(student: Student) -> tuple[int, pd.DataFrame]:
    """The number of patients, and the log-likelihoods of three invented models."""
    rng = student.random("hw3 fits")
    n = rng.randint(80, 200)
    likelihood = np.cumsum([-5 * n, rng.randint(40, 120), rng.randint(30, 110)]) / 10
    return n, pd.DataFrame({"enzymes": [1, 3, 8], "log-likelihood": likelihood})


def panel(student: Student) -> tuple[pd.DataFrame, pd.Series, Folds]:
    """120 people by 40 analytes, with four folds."""
    data = alzheimer()
    (rows,) = student.rows("hw3 panel", data.y, {"impaired": 48, "control": 72})
    others = student.random("hw3 analytes").permutation(data.X.columns.drop(["tau", "Ab_42"]))
    X, y = data.X[["tau", "Ab_42", *others[:38]]].iloc[rows], data.y.iloc[rows]
    return X, y, student.folds("hw3 panel folds", y, 4)


def urine_spectra(student: Student) -> tuple[np.ndarray, np.ndarray, pd.DataFrame, Folds]:
    """Simulated: 24 people, each measured three times, with the authors' five folds."""
    rng = student.random("hw3 spectra")
    person = np.repeat(np.arange(24), 3)
    ill, clinic = person % 2 == 1, np.array(["north", "south", "east"])[person // 8]
    X = rng.normal(0, 1, (24, 30))[person] + rng.normal(0, 0.3, (72, 30))
    X[ill, :6] += 1
    y = np.where(ill, "disease", "healthy")
    sheet = pd.DataFrame({"person": person, "clinic": clinic})
    return X.round(3), y, sheet, student.folds("hw3 spectra folds", y, 5)


def faults(student: Student) -> Options:
    return student.options("hw3 faults", FAULTS)
