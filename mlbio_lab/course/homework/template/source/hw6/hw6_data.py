"""Each student's data for homework 6. nbgrader marks with the instructor's copy of this file."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from mlbio_lab import datasets
from mlbio_lab.course.homework.student import Options, Student

alzheimer = cache(datasets.alzheimer)
scratch = cache(TemporaryDirectory)  # kept until Python ends

FAULTS = [
    "The labels of the test tumours had a say in which features the model was given.",
    "The t-statistic needs normal data, and ranks the genes wrongly when they are skewed.",
    "Twenty genes are too many for kNN, so that every tumour is equally far from the rest.",
    "The two outcomes are equally common, so that accuracy is bound to look too good.",
    "Four folds leave too few tumours for training, and that makes the estimate optimistic.",
]


def neighbourhood(student: Student) -> tuple[int, int, int]:
    """k, the number of cells, and the number of markers."""
    rng = student.random("hw6 neighbourhood")
    return 5 * rng.randint(2, 9), 500 * rng.randint(2, 13), rng.randint(6, 25)


def one_gene(student: Student) -> pd.DataFrame:
    """Invented summaries of a gene's expression."""
    rng = student.random("hw6 gene")
    mean, sd = rng.randint([70, 45], [95, 66]) / 10, rng.randint([16, 6], [30, 13]) / 10
    columns = {"n": rng.randint([6, 15], [12, 30]), "mean": mean, "sd": sd}
    return pd.DataFrame(columns, ["relapse", "no relapse"])


def path(student: Student) -> tuple[int, int, float]:
    """The weights of the edges A-B and B-C, and lambda."""
    rng = student.random("hw6 path")
    first, second = rng.permutation(np.arange(1, 7))[:2]
    return first, second, rng.randint(1, 7) / 2


def study(student: Student) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """100 people by 60 analytes, their sample sheet, and 40 new people. The plates are invented."""
    data = alzheimer()
    parts = {"impaired": 40, "control": 60}, {"impaired": 16, "control": 24}
    known, new = student.rows("hw6 study", data.y, *parts)
    others = student.random("hw6 analytes").permutation(data.X.columns.drop(["tau", "Ab_42"]))
    X = data.X[sorted(["tau", "Ab_42", *others[:58]])].round(4)
    X = X.set_axis([f"CSF{i:03d}" for i in range(len(X))])
    sheet = pd.DataFrame({"status": data.y.iloc[known].to_numpy(), "plate": ""}, X.index[known])
    for plate, (_, rows) in zip("ABCD", student.folds("hw6 plates", sheet["status"], 4)):
        sheet.iloc[rows, 1] = plate
    return X.iloc[known], sheet, X.iloc[new]


def write_files(student: Student) -> tuple[Path, Path, Path]:
    """The study as a core facility might send it."""
    X, sheet, new = study(student)
    paths = [Path(scratch().name) / f"{name}.csv" for name in ["levels", "samples", "new"]]
    X.T.to_csv(paths[0], index_label="analyte")
    sheet.sort_index().to_csv(paths[1], index_label="sample")
    new.T.iloc[::-1].to_csv(paths[2], index_label="analyte")
    return paths[0], paths[1], paths[2]


def tumours(
    student: Student,
) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[tuple[np.ndarray, np.ndarray]]]:
    """Simulated: 60 tumours by 2,000 genes, their outcomes, those shuffled, and four folds."""
    rng = student.random("hw6 tumours")
    X = rng.normal(8, 1, (60, 2000)).round(3)
    outcome, shuffled = (rng.permutation(["relapse", "remission"] * 30) for _ in range(2))
    return X, outcome, shuffled, student.folds("hw6 folds", np.char.add(outcome, shuffled), 4)


def faults(student: Student) -> Options:
    return student.options("hw6 faults", FAULTS)
