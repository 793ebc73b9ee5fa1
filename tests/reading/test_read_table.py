"""A table with samples in rows reads the same however it was saved, or the message says why not."""

import csv
import gzip
import io
from datetime import date

import numpy as np
import openpyxl
import pandas as pd
import pytest

from mlbio_lab import datasets
from mlbio_lab.reading import parsing, source

N = 12
HEADER = ["size (µm)", "count", "organ", "diagnosis"]
SIZE = [1.5, 0.25, None, 12.125, -3.0, 4.75, 1234.5, 2.5, 7.0, 0.125, 9.5, 3.25]
COUNT = [3, 1200, 7, 7, 0, 45, 12, 2500, 31, 8, 9, 5]
SITE = ["côlon", "lung", "None", "lung"] * 3
LABEL = ["tumour", "normal", "tumour"] * 4
ROWS = [HEADER, *map(list, zip(SIZE, COUNT, SITE, LABEL))]


def text(rows=ROWS, sep=",", decimal=".", gap="", **dialect):
    def cell(value):
        written = str(value).replace(".", decimal) if isinstance(value, float) else value
        return gap if value is None else written

    out = io.StringIO()
    writer = csv.writer(out, delimiter=sep, lineterminator="\n", **dialect)
    writer.writerows(map(cell, row) for row in rows)
    return out.getvalue()


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def plus(name, values, at=0):
    return [[*row[:at], value, *row[at:]] for row, value in zip(ROWS, [name, *values])]


def put(row, column, value):
    rows = [list(cells) for cells in ROWS]
    rows[row][column] = value
    return rows


def labelled(labels):
    return text([HEADER, *([*row[:3], label] for row, label in zip(ROWS[1:], labels))])


@pytest.fixture
def read(tmp_path):
    def read(content, label="diagnosis", **settings):
        path = tmp_path / "table.csv"  # the ending says nothing about what is inside
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return datasets.read_table(path, label, **settings)

    return read


def assert_clean(data):
    assert data.X.columns.tolist() == HEADER[:3]
    np.testing.assert_array_equal(data.X.iloc[:, :2], np.array([SIZE, COUNT], dtype=float).T)
    assert data.X["organ"].tolist() == SITE and data.y.tolist() == LABEL
    assert data.X.index.equals(data.y.index) and data.X.index.equals(data.samples.index)


NAMES = [f"S{i:02}" for i in range(N)]
R_ROWS = [HEADER, *plus("", NAMES)[1:]]
FORMS = {
    "clean": text(),
    "tabs": text(sep="\t"),
    "semicolons": text(sep=";"),
    "bars": text(sep="|"),
    "spaces": text(sep=" ", gap="NA").replace(" 7", "    7"),
    "decimal commas": text(sep=";", decimal=","),
    "decimal commas and tabs": text(sep="\t", decimal=","),
    "decimal commas in quotes": text(decimal=","),
    "thousands": text(sep="\t").replace("1200", "1,200").replace("1234.5", "1,234.5"),
    "thousands in German": text(sep=";", decimal=",").replace("1200", "1.200"),
    "thousands in French": text(sep=";", decimal=",").replace("1234,5", "1\u202f234,5"),
    "typeset minus": text().replace("-3", "−3"),
    "BOM": text().encode("utf-8-sig"),
    "UTF-16": text(sep="\t").encode("utf-16"),
    "Windows": text().encode("cp1252"),
    "CRLF": text().replace("\n", "\r\n"),
    "CR": text().replace("\n", "\r"),
    "no last line end": text().strip(),
    "gzip": gzip.compress(text().encode()),
    "Excel's separator line": "sep=;\n" + text(sep=";"),
    "title": "Biopsies, by diagnosis, spring\n\n" + text(),
    "padded title": "Biopsies,,,\nlabel,diagnosis,,\n,,,\n" + text(),
    "comments": '# a 5" dish\n# size, count, organ, diagnosis\n' + text() + "# the end\n",
    "header as a comment": "# " + text(),
    "footer": text() + "\nExported on Monday\n",
    "empty rows": "\n" + text().replace("\n", "\n,,,\n\n", 3) + ",,,\n",
    "empty columns": text([["", *row[:2], "", *row[2:], "", ""] for row in ROWS]),
    "named empty column": text(plus("remarks", [""] * N, 2)),
    "separator after each row": text().replace("\n", ",\n").replace(",\n", "\n", 1),
    "separator after the header": text().replace("\n", ",\n", 1),
    "stray spaces": text(gap="NA").replace(",", " , ").replace("\n", "\xa0\n "),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    **{f"gap {gap}": text(gap=gap) for gap in ["NA", "?", "NaN", "#N/A", "n/a"]},
    "R's short header": text(R_ROWS, "\t", gap="NA"),
    "R's write.table": text(R_ROWS, " ", gap="NA", quoting=csv.QUOTE_ALL),
    "R's write.csv": text(plus("", range(1, N + 1)), gap="NA", quoting=csv.QUOTE_ALL),
    "pandas' row numbers": text(plus("", range(N))),
    "pandas' row numbers twice": text(plus("Unnamed: 0", range(0, 3 * N, 3))),
    "labels in two spellings": text(put(1, 3, "Tumour")).replace("tumour\n", "tumour \n", 2),
    "categories in two spellings": text(put(2, 2, "LUNG")),
    "no label": text([*ROWS, [1.0, "oops", "lung", ""], [1.0, 2, "lung", "NA"]]),
    "a few remarks": text(plus("remarks", ["late", "thawed", "redo", *[""] * 9], 4)),
    "full stop and full width": text(put(2, 3, "Ｎormal.")).replace("0.25", "０．２５"),
    "units below the header": text([HEADER, ["µm", "cells", "", ""], *ROWS[1:]]),
    "header again": text([*ROWS[:5], HEADER, *ROWS[5:]]),
    "line break in a cell": text(plus("remark", [f'seen\n"{i}", twice' for i in range(N)])),
    "stray quotation marks": text(plus("note", ["5~ dish", "an ~odd", "redo", *[""] * 9])).replace(
        "~", '"'
    ),
    "xlsx": workbook(data=ROWS),
    "xlsx gzipped": gzip.compress(workbook(data=ROWS)),
    "xlsx with a title": workbook(data=[[], [None, "Biopsies"], [], *([None, *r] for r in ROWS)]),
    "xlsx with numbers as text": workbook(data=put(1, 0, " 1,5")),
    "xlsx with dates": workbook(data=plus("seen", [date(2024, 1, 1 + i % 2) for i in range(N)])),
    "xlsx with a cover sheet": workbook(about=[["by", "us"], ["on", "Monday"]], data=ROWS),
}


@pytest.mark.parametrize("form", FORMS)
def test_reads_as_the_clean_file(read, form):
    assert_clean(read(FORMS[form]))


@pytest.mark.parametrize("form", ["clean", "decimal commas", "stray spaces", "thousands"])
def test_batches_join_up(read, form, monkeypatch):
    monkeypatch.setattr(parsing, "CELLS_AT_ONCE", 8)
    assert_clean(read(FORMS[form]))


ASIDE = {
    "names": ("animal tag", NAMES, "an identifier"),
    "numeric": ("PatientID", [4711 + 37 * (i * 5 % N) for i in range(N)], "an identifier"),
    "repeating": ("patient", [i // 4 for i in range(N)], "the groups"),
    "leading zeros": ("vial", [f"{7 * i:04}" for i in range(N)], "an identifier"),
    "row numbers": ("n", range(1, N + 1), "row numbers"),
    "sorted row numbers": ("n", [100 + i * 5 % N for i in range(N)], "row numbers"),
    "ISO dates": ("seen", ["2024-01-31", "2024-02-01"] * 6, "dates"),
    "British dates": ("seen", ["31/01/2024", "1 Feb 2024"] * 6, "dates"),
    "dates as numbers": ("scan_date", [20240131, 20240201] * 6, "dates"),
    "label as a code": ("status", [int(c == "tumour") for c in LABEL], "repeats the label"),
    "label in other words": ("status", [c[0] for c in LABEL], "repeats the label"),
}


@pytest.mark.parametrize("at", [0, 2])
@pytest.mark.parametrize("case", ASIDE)
def test_sets_aside_and_says_why(read, case, at):
    name, values, why = ASIDE[case]
    data = read(text(plus(name, values, at)))
    assert_clean(data)
    assert f"Set aside ({why}): {name!r}" in repr(data)
    assert data.samples[name].tolist() == list(values)


@pytest.mark.parametrize("name", ["lipid", "ID2", "NO", "sample weight"])
def test_names_that_only_resemble_identifiers_stay(read, name):
    assert name in read(text(plus(name, COUNT))).X


@pytest.mark.parametrize("values", [range(4711, 5155, 37), [45321, 45352] * 6])
def test_doubtful_numbers_stay_with_a_note(read, values):
    data = read(text(plus("slot", values)))
    assert "slot" in data.X and "could be names or dates: 'slot'" in repr(data)


REFUSED = {
    "stray word": (text(put(4, 1, "n.d.")), "Line 5, column 'count'.*'n.d.'"),
    "mostly one word": (text(plus("IL6", ["<LOD"] * 9 + [1.5, 2, 3])), "'IL6'.*'<LOD'"),
    "word among codes": (text(plus("grade", [1] * 11 + ["x"])), "'grade'.*'x'"),
    "units": (text(plus("dose", [f"{i} mg" for i in range(N)])), "'dose'.*'0 mg'"),
    "percentages": (text(plus("purity", [f"{i}%" for i in range(N)])), "'purity'.*'0%'"),
    "number turned into a date": (text(put(1, 0, "01-May")), "Line 2.*'01-May'"),
    "infinity": (text(put(2, 1, "-Inf")), "Line 3, column 'count' holds infinity"),
    "decimal or thousands": ("a\tdiagnosis\n1,234\tx\n2,500\ty\n", "'1,234'.*whole number 1234"),
    "the same with semicolons": ("a;diagnosis\n1,234;x\n987;y\n", "'1,234'.*whole number 1234"),
    "the same with points": ("a\tdiagnosis\n1.234\tx\n987\ty\n", "'1.234'.*whole number 1234"),
    "the same in xlsx": (workbook(s=[["a", "diagnosis"], ["1.200", "x"], ["0,5", "y"]]), "1200"),
    "short row": (text([*ROWS[:3], ROWS[3][1:], *ROWS[4:]]), "Line 4 has 3 cell"),
    "long row": (text().replace("12.125", "12,125"), "Line 5 has 5 cell"),
    "cut short": (text()[:-14], "Line 13 has 2 cell.*cut short"),
    "cut in a quotation": (text(quoting=csv.QUOTE_ALL)[:-4], "Line 13 opens a quotation"),
    "gzip cut short": (FORMS["gzip"][:-20], "cut short"),
    "xlsx cut short": (FORMS["xlsx"][:-200], "damaged"),
    "a name left out": (text([HEADER[1:], *(r[2:3] + r[:2] + r[3:] for r in ROWS[1:])]), "shorter"),
    "R's header after Excel": (text([[*HEADER, ""], *R_ROWS[1:]]), "slipped to the left"),
    "two sheets": (workbook(first=ROWS, second=ROWS), "'first', 'second'"),
    "two labels": (text(plus("diagnosis", LABEL)), "names 2 columns"),
    "misspelt label": (text(put(0, 3, "diagnoses")), "Did you mean 'diagnoses'"),
    "genes in rows": ("gene,S1,S2\nTP53,1,2\nMYC,3,4\n", "genes are in rows.*samples="),
    "one class": (labelled(["tumour", "Tumour"] * 6), "one class"),
    "class called NA": (labelled(["EU", "NA"] * 6), "'NA' counts as no label"),
    "measurements as label": (labelled(np.arange(N) / 8), "not measurements"),
    "no features": ("id,diagnosis\na,x\nb,y\n", "No column is left"),
    "empty": ("", "no table"),
    "header alone": (text(ROWS[:1]), "no table"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refuses_and_names_the_cause(read, case):
    content, message = REFUSED[case]
    with pytest.raises(ValueError, match=f"^table.csv: .*{message}"):
        read(content)


@pytest.mark.parametrize(
    "written, asked, classes, positive",
    [
        (["+", "-"], None, ["+", "-"], "+"),
        (["1", "0", "1.0", "0"], None, [0, 1], 1),
        (["+1", "-1"], "+1", [-1, 1], 1),
        (["1", "2"], "2", [1, 2], 2),
        (["TRUE", "false"], None, [False, True], True),
        (["cancer", "normal"], None, ["cancer", "normal"], None),
        (["None", "severe"], "NONE ", ["None", "severe"], "None"),
        (["NA", "EU"], "NA", ["EU", "NA"], "NA"),
        (["AA", "Aa", "aa"], None, ["AA", "Aa", "aa"], None),
        (["a", "b", "c"], "B", ["b", "other"], "b"),
    ],
)
def test_labels(read, written, asked, classes, positive):
    data = read(labelled(written * N), positive=asked)
    assert len(data.y) == N and sorted(set(data.y)) == classes and data.positive == positive


def test_settings_in_another_case(read):
    rows = plus("Cage_no", ["a", "A", "b", "b", "c", "c"] * 2)
    data = read(text(rows), " DIAGNOSIS", positive="Tumour", group="cage no", drop="Count")
    assert data.X.columns.tolist() == ["size (µm)", "organ"] and data.positive == "tumour"
    assert data.groups.nunique() == 3 and data.samples["count"].tolist() == COUNT


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"positive": "cancer"}, "'normal', 'tumour'"),
        ({"drop": ["cuont"]}, "Did you mean 'count'"),
        ({"drop": ["diagnosis"]}, "is the label"),
        ({"group": "size (µm)"}, "Line 4.*no group"),
        ({"label": "normal"}, "not among the columns: 'diagnosis', 'organ'"),
        ({"label": None}, "read_samples"),
    ],
)
def test_bad_settings(read, settings, message):
    with pytest.raises(ValueError, match=message):
        read(text(), **settings)


def test_absent_file_lists_its_neighbours(read, tmp_path):
    read(text())
    with pytest.raises(FileNotFoundError, match="holds 'table.csv'"):
        datasets.read_table(tmp_path / "tabel.csv", "diagnosis")


def test_display_says_what_was_read(read):
    data = read("Title\n" + text([*plus("<b>id", NAMES), ["S99", 1, 2, "lung", "?"]]))
    assert data.X.index.tolist() == NAMES
    for fact in ["12 samples x 3 features", "1 missing", "'Title'", "no label: line 15", "normal"]:
        assert fact in repr(data)
    assert "<b>" not in data._repr_html_()


@pytest.mark.parametrize("name", ["TNFα", "IFN-γ", "≥5", "€"])
def test_a_short_utf8_file_is_not_taken_for_windows_text(read, name):
    assert name in read(f"{name},diagnosis\n0.5,a\n0.7,b\n").X


def test_repeated_feature_names_are_numbered(read):
    data = read(text(plus("count", SIZE, 3)))
    assert data.X.columns.tolist() == [*HEADER[:3], "count (2)"]


@pytest.mark.parametrize(
    "limit, form",
    [
        *((limit, form) for limit in ("MOST_CELLS", "MOST_BYTES") for form in ("clean", "gzip")),
        ("MOST_CELLS", "spaces"),
        ("MOST_WORKBOOK_BYTES", "xlsx"),
    ],
)
def test_size_limit(read, monkeypatch, limit, form):
    assert source.MOST_CELLS > 1_002 * 60_002
    monkeypatch.setattr(source, limit, 30)
    with pytest.raises(ValueError, match="too large: the limit is"):
        read(FORMS[form])


def test_refusal_comes_before_the_end_of_a_gzip(read, monkeypatch):
    monkeypatch.setattr(source, "MOST_CELLS", 10**6)
    with pytest.raises(ValueError, match="too large"):  # the damage further on is never reached
        read(gzip.compress(b"0," * 10**7, 1)[:-20])


@pytest.mark.parametrize("loader", [datasets.heart, datasets.leukemia])
def test_bundled_tables_come_back(read, loader):
    given = loader()
    table = pd.concat([given.X, given.y], axis=1)
    data = read(table.to_csv(sep=";", decimal=","), given.y.name, positive=given.positive)
    pd.testing.assert_frame_equal(data.X, given.X, check_dtype=False, check_categorical=False)
    pd.testing.assert_series_equal(data.y, given.y)


def test_decimal_commas_are_noted_even_among_points(read):
    assert "Commas were read" in repr(read(text(put(1, 0, "1,5"), "\t")))
    assert "Commas were read" not in repr(read(FORMS["thousands"]))


def test_new_samples_with_one_feature(read, tmp_path):
    data, path = read(text(), drop=["count", "organ"]), tmp_path / "new.csv"
    path.write_text("size (µm)\n1.5\n2.5\n")
    assert datasets.read_samples(path, like=data).to_numpy().tolist() == [[1.5], [2.5]]
    path.write_text("size (µm)\n1,5\n2,5\n")  # one column, or two?
    with pytest.raises(ValueError, match="header on line 1"):
        datasets.read_samples(path, like=data)


def test_new_samples_follow_training(read, tmp_path):
    data, path = read(text()), tmp_path / "new.txt"
    path.write_text("tag;ORGAN;extra;Count;size (µm)\nA;Lung;x;;2,5\n")
    new = datasets.read_samples(path, like=data)
    assert new.columns.equals(data.X.columns) and new.index.tolist() == ["A"]
    assert new.fillna({"count": -1}).iloc[0].tolist() == [2.5, -1, "lung"]


@pytest.mark.parametrize(
    "rows, message",
    [
        ([["a", "b"], [1, 2]], "none of the features"),
        ([HEADER, [1, -999, "lung", ""]], "-999 .*'count'.*missing=-999"),
        ([HEADER, [1, "few", "lung", ""]], "Line 2, column 'count'.*'few'"),
        ([HEADER, [1, 2, "lnug", ""]], "'lnug', but training knew only"),
    ],
)
def test_bad_new_samples(read, tmp_path, rows, message):
    (tmp_path / "new.csv").write_text(text(rows))
    with pytest.raises(ValueError, match=message):
        datasets.read_samples(tmp_path / "new.csv", like=read(text()))


@pytest.mark.parametrize("name", ["age", "Dose (mg)", "days_treated", "colony count"])
def test_amounts_that_form_a_run_stay(read, name):
    assert name in read(text(plus(name, range(1, N + 1)))).X


def test_no_gene_is_lost_to_a_chance_run(read):
    counts = pd.DataFrame(np.random.default_rng(0).poisson(2, (4, 2000))).add_prefix("g")
    assert (counts.T == [0, 1, 2, 3]).all(axis=1).any()
    assert read(counts.assign(diagnosis=list("abab")).to_csv()).X.shape == counts.shape


@pytest.mark.parametrize("name", ["Pat_Nr", "Nr.", "Patientennummer", "SUBJID"])
def test_abbreviated_identifiers(read, name):
    assert_clean(read(text(plus(name, range(4711, 5155, 37)))))


def test_small_tables_keep_categories_and_doubt_the_first_column(read):
    data = read("slot,stage,diagnosis\n71,I,a\n12,II,b\n95,III,a\n33,I,b\n")
    assert "stage" in data.X and "could be names or dates: 'slot'" in repr(data)


def test_german_excel_words(read):
    data = read("a;diagnosis\n#NV;WAHR\n0,5;FALSCH\n#DIV/0!;WAHR\n1,5;FALSCH\n")
    assert data.X["a"].isna().tolist() == data.y.tolist() == [True, False] * 2


@pytest.mark.parametrize("form", ["clean", "xlsx"])
def test_a_long_read_shows_progress(read, form, monkeypatch):
    totals = []
    monkeypatch.setattr(parsing, "CELLS_AT_ONCE", 8)
    monkeypatch.setattr(parsing, "progress", lambda steps, _: totals.append(len(steps)) or steps)
    assert_clean(read(FORMS[form]))
    assert totals in ([7], [8])  # 13 lines, two at a time
