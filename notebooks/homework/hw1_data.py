"""Each student's data for homework 1. nbgrader marks with the instructor's copy of this file."""

from functools import cache

import numpy as np
import pandas as pd

from mlbio_lab import datasets
from mlbio_lab.course.homework.student import Options, Student

splice = cache(datasets.splice)
breast_cancer = cache(datasets.breast_cancer)

FAULTS = [
    "A 5-NN vote is too coarse to use more than one feature; k has to grow with their number.",
    "The accuracy was measured on the training set, where any set of features looks perfect.",
    "The classes differ in size, so both models merely give everyone the commoner diagnosis.",
    "The distances are ruled by one feature, so the model barely sees the added ones.",
    "The shape features are correlated, which breaks the independence that kNN assumes.",
]


def fevers(student: Student) -> tuple[pd.DataFrame, pd.Series]:
    """Six invented children, and a new one. Drawn again until no two distances nearly tie."""
    rng = student.random("hw1 fevers")
    while True:
        cells = np.append([5000, 15000], 100 * rng.randint(55, 146, 5))
        heat = np.append(rng.permutation([375, 405, *rng.randint(377, 404, 4)]), 0) / 10
        heat[6] = rng.randint(380, 401) / 10
        table = pd.DataFrame({"white cells": cells, "temperature": heat})
        known = table.iloc[rng.permutation(6)].set_axis(list("ABCDEF"))
        severity = known @ [1 / 10000, 1 / 3] + rng.normal(0, 0.2, 6)
        infection = np.where(severity > severity.median(), "bacterial", "viral")
        gaps = (known - table.iloc[6]).to_numpy()
        raw, scaled = np.hypot(*gaps.T), np.hypot(*(gaps / [10000, 3]).T)
        clear = np.diff(np.sort(raw))[0] > 50 and np.diff(np.sort(scaled), prepend=0).min() > 0.02
        if clear and len(set(infection[np.argsort(scaled)[:3]])) == 2:
            return known.assign(infection=infection), table.iloc[6].rename("new child")


def urine(student: Student) -> pd.DataFrame:
    """Invented counts of patients, by finding and by the result of their culture."""
    rng = student.random("hw1 urine")
    infected, sterile = rng.randint(14, 26), rng.randint(30, 51)
    nitrite, cloudy = (rng.randint(6, 12), rng.randint(2, 7)), rng.randint(5, 11, 2)
    bloody = rng.randint(1, 4)
    counts = {
        "nitrite positive": nitrite,
        "nitrite negative": (infected - nitrite[0], sterile - nitrite[1]),
        "looks clear": (infected - cloudy[0] - bloody, sterile - cloudy[1]),
        "looks cloudy": cloudy,
        "looks bloody": (bloody, 0),
        "all patients": (infected, sterile),
    }
    return pd.DataFrame(counts, index=["infected", "sterile"]).T


def junctions(student: Student) -> tuple[pd.DataFrame, pd.Series, pd.DataFrame, pd.Series]:
    """600 sequences to train on, and 600 held out."""
    data, part = splice("donor"), {"donor": 140, "other": 460}
    train, test = student.rows("hw1 junctions", data.y, part, part)
    return data.X.iloc[train], data.y.iloc[train], data.X.iloc[test], data.y.iloc[test]


def biopsies(student: Student) -> tuple[pd.DataFrame, pd.Series, np.ndarray, np.ndarray]:
    """The size and shape of nuclei, with the rows for training and those held out."""
    data = breast_cancer()
    shape = ["worst smoothness", "worst concavity", "worst concave points", "worst symmetry"]
    parts = {"malignant": 100, "benign": 170}, {"malignant": 110, "benign": 180}
    train, test = student.rows("hw1 biopsies", data.y, *parts)
    return data.X[["mean area", *shape]], data.y, train, test  # type: ignore[return-value]


def faults(student: Student) -> Options:
    return student.options("hw1 faults", FAULTS)
