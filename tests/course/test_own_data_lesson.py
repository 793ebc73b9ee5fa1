"""Lesson 16 keeps its promise: change one cell, and the rest works on another table."""

import re
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

from mlbio_lab import datasets

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CELLS = nbformat.read(NOTEBOOKS / "16_your_own_data.ipynb", as_version=4).cells
EXAMPLE = NOTEBOOKS / "data" / "patients.csv"


def run_lesson(path, **settings):
    names = {"path": str(path), "settings": settings}
    for cell in CELLS:
        if cell.cell_type == "code":
            mine = "data = datasets.read_table(path, **settings)"
            code = mine if "read_table(" in cell.source else cell.source
            exec(code.replace("shuffles=5", "shuffles=1"), names)
    return names


def run_scikit_learn(data, new):
    (prose,) = (cell.source for cell in CELLS if "from sklearn" in cell.source)
    names = {"data": data, "new": new, "np": np}
    exec(re.search(r"```python\n(.*?)```", prose, re.S)[1], names)
    return np.mean(names["aucs"])


def test_example_files_are_rows_of_the_heart_study():
    heart, data = datasets.heart(), datasets.read_table(EXAMPLE, "diagnosis")
    new = datasets.read_samples(EXAMPLE.with_name("new_patients.csv"), like=data)
    for read, rows in ((data.X, heart.X[:200]), (new, heart.X[-5:])):
        given = rows.set_axis(read.index).astype(object)
        pd.testing.assert_frame_equal(read.astype(object), given)
    assert data.y.tolist() == heart.y[:200].tolist()


def test_scikit_learn_finds_a_similar_auc():
    data = datasets.read_table(EXAMPLE, "diagnosis", positive="disease")
    shown = "".join(output.get("text", "") for cell in CELLS for output in cell.get("outputs", []))
    ours = float(re.search(r"The mean AUC was (0\.\d+)", shown)[1])
    assert run_scikit_learn(data, data.X.head()) == pytest.approx(ours, abs=0.04)


def test_genes_in_rows_with_groups_and_four_classes(tmp_path):
    tumours = datasets.srbct()
    matrix = tumours.X.iloc[:, :150].rename(lambda i: f"T{i}").T
    matrix.iloc[:, 3:].to_csv(tmp_path / "genes.tsv.gz", sep="\t", decimal=",")
    matrix.iloc[::-1, :3].to_csv(tmp_path / "new_genes.tsv.gz", sep="\t")
    sheet = {"name": matrix.columns, "type": tumours.y, "cage": np.arange(83) // 2}
    pd.DataFrame(sheet)[::-1].to_excel(tmp_path / "sheet.xlsx")
    settings = {"label": "Type", "positive": "rms", "group": "cage"}
    names = run_lesson(tmp_path / "genes.tsv.gz", samples=tmp_path / "sheet.xlsx", **settings)
    assert names["new"].index.tolist() == ["T0", "T1", "T2"] and names["result"].auc > 0.8
    assert run_scikit_learn(names["data"], names["new"]) > 0.8


@pytest.mark.parametrize("columns", [["max HR"], ["thal", "gender"]], ids=["number", "words"])
def test_a_small_table_with_no_new_samples(tmp_path, capsys, columns):
    heart = datasets.heart()
    table = heart.X[columns].assign(ill=(heart.y == "disease").astype(int))[:16]
    table.to_csv(tmp_path / "mine.csv", sep=";", index=False)
    run_lesson(tmp_path / "mine.csv", label="ill")
    printed = capsys.readouterr().out
    assert "training samples stand in" in printed and "We analysed 16 samples" in printed
