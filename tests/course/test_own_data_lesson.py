"""Lesson 16 keeps its promise: change one cell, and the rest works on another table."""

from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest

from mlbio_lab import datasets

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
CELLS = nbformat.read(NOTEBOOKS / "16_your_own_data.ipynb", as_version=4).cells
EXAMPLE = NOTEBOOKS / "data" / "patients.csv"
SHORT_CUTS = {"shuffles=49": "shuffles=2", "compare(data)": "compare(data, repeats=1)"}


def run_lesson(path, new_path=None, **settings):
    names = {"path": path, "new_path": new_path, "settings": settings}
    for code in (cell.source for cell in CELLS if cell.cell_type == "code"):
        for slow, quick in SHORT_CUTS.items():
            code = code.replace(slow, quick)
        exec(
            "data = datasets.read_table(path, **settings)" if "read_table(" in code else code, names
        )
    return names


def test_example_files_are_rows_of_the_heart_study():
    heart, data = datasets.heart(), datasets.read_table(EXAMPLE, "diagnosis")
    new = datasets.read_samples(EXAMPLE.with_name("new_patients.csv"), like=data)
    for read, rows in ((data.X, heart.X[:200]), (new, heart.X[-5:])):
        given = rows.set_axis(read.index).astype(object)
        pd.testing.assert_frame_equal(read.astype(object), given)
    assert data.y.tolist() == heart.y[:200].tolist()


def test_genes_in_rows_with_groups_and_four_classes(tmp_path):
    cancers, genes, new = datasets.srbct(), tmp_path / "genes.tsv.gz", tmp_path / "new.tsv"
    matrix = cancers.X.iloc[:, :150].rename(lambda i: f"T{i}").T
    matrix.iloc[:, 3:].to_csv(genes, sep="\t", decimal=",")
    matrix.iloc[::-1, :3].to_csv(new, sep="\t")
    sheet = {"name": matrix.columns, "type": cancers.y, "cage": np.arange(83) // 2}
    pd.DataFrame(sheet)[::-1].to_excel(tmp_path / "sheet.xlsx")
    settings = {"label": "Type", "positive": "rms", "group": "cage"}
    names = run_lesson(genes, new, samples=tmp_path / "sheet.xlsx", **settings)
    assert names["new"].index.tolist() == ["T0", "T1", "T2"] and names["result"].auc > 0.8
    assert names["aucs"].mean() == pytest.approx(names["simple"].auc, abs=0.1)


@pytest.mark.parametrize("columns", [["max HR"], ["thal", "gender"]], ids=["number", "words"])
def test_a_small_table_with_no_new_samples(tmp_path, capsys, columns):
    heart = datasets.heart()
    table = heart.X[columns].assign(ill=(heart.y == "disease").astype(int))[:16]
    table.to_csv(tmp_path / "mine.csv", sep=";", index=False)
    run_lesson(tmp_path / "mine.csv", label="ill")
    printed = capsys.readouterr().out
    assert "training samples stand in" in printed and "little can be concluded" in printed
