"""Forms in which instruments, repositories and colleagues hand over tables."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from mlbio_lab.datasets import read_samples, read_table
from mlbio_lab.reading import parsing, sheets
from mlbio_lab.reading.names import is_respelling

SAMPLES = ["A1", "A2", "A3", "B1", "B2", "B3"]
SHEET = pd.DataFrame({"sample": SAMPLES, "arm": list("AAABBB")})
MATRIX = pd.DataFrame(np.arange(18).reshape(3, 6) + 0.5, ["g1", "g2", "g3"], SAMPLES)
TABLE = MATRIX.T.assign(arm=list("AAABBB"))
LONG = TABLE.reset_index(names="SampleID").melt(
    ["SampleID", "arm"], var_name="Assay", value_name="NPX"
)


def tabs(*rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize("group", [None, "SampleID"])
def test_long_format_is_refused_with_the_pivot(save, group):
    with pytest.raises(ValueError, match="long format.*columns='Assay', values='NPX'"):
        read_table(save(LONG.to_csv(index=False)), "arm", group=group)
    with pytest.raises(ValueError, match="long format.*pivot"):
        read_table(save(LONG.drop(columns="arm").to_csv(index=False)), "arm", samples=SHEET)
    wide = LONG.pivot(index=["SampleID", "arm"], columns="Assay", values="NPX")
    pd.testing.assert_frame_equal(read_table(wide, "arm").X, MATRIX.T)


def test_visits_are_not_long_format():
    visits = LONG.set_axis(["patient", "arm", "visit", "weight"], axis=1)
    assert read_table(visits, "arm").groups.nunique() == 6


def test_maxquant():
    values = MATRIX.iloc[[0, 1, 2, 0, 1]].set_axis(["P1", "P2", "REV__P3", "CON__P4", "P5;CON__P6"])
    table = values.add_prefix("Intensity ").join(values.add_prefix("LFQ intensity "))
    table["Potential contaminant"] = ["", "", "", "+", "+"]
    data = read_table(table, "arm", samples=SHEET.assign(sample="LFQ intensity " + SHEET["sample"]))
    assert list(data.X) == ["P1", "P2"] and "'REV__P3', 'CON__P4', 'P5;CON__P6'" in repr(data)
    with pytest.raises(ValueError, match="'A1' fits both 'Intensity A1' and 'LFQ intensity A1'"):
        read_table(table, "arm", samples=SHEET)


@pytest.mark.parametrize("code", [-9, -999, 999])
def test_codes_for_gaps(save, code):
    path = save(f"id,chol,a,ill\n999,21,1,0\n7,{code}.0,1,0\n8,26,2,1\n9,{code},3,1\n")
    with pytest.raises(ValueError, match=f"'chol'.*missing={code}"):
        read_table(path, "ill")
    data = read_table(path, "ill", missing=code)
    assert data.X["chol"].isna().tolist() == [False, True] * 2 and data.X.index[0] == "999"
    assert read_samples(path, like=data).equals(data.X)
    assert read_table(path, "ill", missing=[]).X["chol"].tolist() == [21, code, 26, code]


def test_words_and_zero_as_codes(save):
    data = read_table(save("a,b,y\n0,n.d.,0\n2,3,1\n4,N.D.,0\n5,6,1\n"), "y", missing=["n.d.", 0])
    assert data.X.isna().sum().tolist() == [1, 2] and data.y.tolist() == [0, 1, 0, 1]
    matrix = MATRIX.replace(0.5, -9)
    assert read_table(matrix, "arm", samples=SHEET, missing=-9).X.isna().sum().sum() == 1


def test_minus_nine_among_other_negative_values_is_a_value():
    genes = pd.DataFrame(np.random.default_rng(0).integers(-50, 500, (3000, 6)), columns=SAMPLES)
    assert (read_table(genes.rename("g{}".format), "arm", samples=SHEET).X == -9).any(axis=None)


@pytest.mark.parametrize("corner", [(1, 1), (3, 2)])
def test_merged_labels(save, corner):
    book, out, (top, left) = openpyxl.Workbook(), io.BytesIO(), corner
    rows = [["diet", "weight"], *([{0: "lean", 3: "rich"}.get(i), 20.5 + i] for i in range(6))]
    for i, row in enumerate(rows):
        for j, value in enumerate(row):
            book.active.cell(top + i, left + j, value)
    for first in (top + 1, top + 4):
        book.active.merge_cells(None, first, left, first + 2, left)
    book.save(out)
    assert read_table(save(out.getvalue()), "diet").y.tolist() == ["lean"] * 3 + ["rich"] * 3


@pytest.mark.parametrize("labels", [list("xxxyyy"), [0, 0, 0, 1, 1, 1]])
@pytest.mark.parametrize("at", [1, 4])
def test_labels_as_a_row(save, labels, at):
    rows = [["Sample", *SAMPLES], *MATRIX.itertuples(), ["batch", 1, 2, 1, 2, 1, 2]]
    rows.insert(at, ["Label", *labels])
    data = read_table(save(tabs(*rows)), "Label")
    pd.testing.assert_frame_equal(data.X, MATRIX.T)
    assert data.y.tolist() == labels and data.batches.nunique() == 2


@pytest.mark.parametrize(
    "content, message",
    [
        ("6 2 1\n# wild mutant\n0 0 0 1 1 1\n", "CLS file.*sample sheet"),
        ("% x\n@relation p\n@attribute arm {a,b}\n@attribute h real\n@data\na,1\nb,2\n", "ARFF"),
        ("^DATABASE = GeoMiame\n!Database_name = GEO\n", "SOFT.*series matrix"),
        ("31,1.5,?,0\n44,2.5,7,1\n52,?,6,1\n", "no header row"),
        ("S1,1.5,M\nS2,2.5,B\nS3,3.5,M\n", "no header row"),
        ("#Name,arm\n#Code,Which\n#1,1\nID,TRIAL_ARM\nQ1,a\nQ2,b\n", "'TRIAL_ARM', from line 4"),
    ],
)
def test_other_forms_are_named(save, content, message):
    for settings in ({"path": save(content)}, {"path": MATRIX, "samples": save(content)}):
        with pytest.raises(ValueError, match=message):
            read_table(label="arm", **settings)


def test_names_that_differ_are_both_shown(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "study.xlsx") as book:
        MATRIX.add_suffix("_ctl").to_excel(book, sheet_name="values")
        SHEET.to_excel(book, sheet_name="design", index=False)
    with pytest.raises(ValueError, match="'A1', 'A2'.*'A1_ctl', 'A2_ctl'"):
        read_table(path, "arm", samples=path)


def test_classes_left_out():
    table = TABLE.assign(arm=["QC", "case", "control", "unsure", "case", "control"])
    for leave_out in (["QC", "unsure"], "Unsure"):
        data = read_table(table, "arm", positive="case", leave_out=leave_out)
        assert data.y.tolist() == ["case", "control"] * 2 and "'QC'" in repr(data)
    with pytest.raises(ValueError, match="leave_out='pool' is not among the classes: 'QC'"):
        read_table(table, "arm", leave_out="pool")


def test_rs_sheet_of_one_column(save):
    sheet = save(SHEET.set_index("sample").to_csv(index_label=False))
    assert read_table(MATRIX, "arm", samples=sheet).y.tolist() == list("AAABBB")


def series_matrix(*fields):
    top = tabs(["!Series_title", "A study"], ["!Sample_geo_accession", *SAMPLES], *fields)
    table = MATRIX.to_csv(sep="\t", index_label="ID_REF")
    return f"{top}!series_matrix_table_begin\n{table}!series_matrix_table_end\n"


def test_geo_keeps_both_channels_and_both_types(save):
    path = save(
        series_matrix(
            ["!Sample_type", *["RNA"] * 6],
            ["!Sample_characteristics_ch1", *(f"tissue: pool {k}" for k in "121212")],
            ["!Sample_characteristics_ch2", *(f"tissue: {k}" for k in "xxxyyy")],
            ["!Sample_characteristics_ch2", *(f"type: {k}" for k in "ppqqpp")],
        )
    )
    with pytest.raises(ValueError, match="ambiguous.*'tissue:ch1', 'tissue:ch2'"):
        read_table(path, "tissue", samples=path)
    data = read_table(path, "tissue:ch2", samples=path)
    assert "".join(data.y) == "xxxyyy" and "".join(data.samples["type"]) == "ppqqpp"
    assert {"Sample_type", "tissue:ch1"} <= {*data.samples}


def test_gct_13_is_its_own_sheet(save):
    top = [["#1.3"], [3, 6, 1, 2], ["id", "pr_rank", *SAMPLES], ["arm", -666, *"AAABB", -666]]
    genes = [[name, 7, *values] for name, *values in MATRIX.itertuples()]
    path = save(tabs(*top, ["dose", -666, 1.5, -666, 2, 3, 4, 5], *genes))
    data = read_table(path, "arm", samples=path)
    assert "".join(data.y) == "AAABB" and data.samples["dose"].isna().sum() == 1
    pd.testing.assert_frame_equal(read_samples(path, like=data), MATRIX.T)


@pytest.mark.parametrize("name", ["Notes", "seen"])
def test_a_few_remarks_are_no_feature(name):
    table = pd.DataFrame({"a": np.arange(80) / 7, name: ["late", "thawed"] + [None] * 78})
    assert list(read_table(table.assign(y=[0, 1] * 40), "y").X) == ["a"]


def test_two_spellings_of_a_class():
    with pytest.raises(ValueError, match="'tumor' .*'tumour'"):
        read_table(TABLE.assign(arm=["tumor", "tumour", "benign"] * 2), "arm", positive="tumour")
    for pair in ["control/contorl", "control/controls", "non-responder/nonresponder"]:
        assert is_respelling(*pair.split("/"))
    different = "treated/untreated,male/female,stage II/stage III,stage IIa/stage IIIa,LumA/LumB"
    for pair in f"{different},sTCC+CIS/sTCC-CIS,ER/ER-,type1/type2,drugA/drugB".split(","):
        assert not is_respelling(*pair.split("/"))


def test_a_notebook_shows_a_wrong_label_in_a_few_lines(save, capsys):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 14))).add_prefix("m")
    path = save(table.assign(outcome=["ill", "well"] * 10).to_csv(index=False))
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))
    try:
        read_table(path, "diagnosis")
    except ValueError:
        shell.showtraceback()
    shown = capsys.readouterr().out.splitlines()
    assert "columns: 'outcome'" in shown[0] and len(shown) <= 5


def test_a_dataframe_reads_as_its_file_and_is_left_alone(save):
    table = TABLE.assign(
        n=pd.array([4, None, 9, 2, 2, 7], "Int64"),
        smokes=[True, False, True, True, False, False],
        sex=pd.Categorical(["f", "m", None, "f", "F", "m"]),
        seen=pd.date_range("2024-01-01", periods=6),
    )
    before = table.copy()
    data, expected = (read_table(t, "arm", missing=2) for t in (table, save(table.to_csv())))
    for part in ("X", "y", "samples"):
        assert getattr(data, part).equals(getattr(expected, part))
    assert table.equals(before) and read_samples(table, like=data).equals(data.X)


@pytest.mark.parametrize("probes", [["p1_at", "p2_at", "p3_at"], [5501, 7302, 6203]])
def test_repeated_names_keep_their_probes_in_any_order(probes):
    matrix = MATRIX.set_axis(["TP53", "MYC", "TP53"]).assign(probe_id=probes)
    data = read_table(matrix, "arm", samples=SHEET)
    assert list(data.X) == [f"TP53 ({probes[0]})", "MYC", f"TP53 ({probes[2]})"]
    assert read_table(matrix[::-1], "arm", samples=SHEET).X[list(data.X)].equals(data.X)
    assert read_samples(matrix[::-1], like=data).equals(data.X)
    assert read_samples(matrix[1:], like=data).isna().all().tolist() == [True, False, False]


def test_repeated_names_are_never_paired_by_order():
    twice = MATRIX.set_axis(["TP53", "MYC", "TP53"])
    for training, new in [(twice, twice), (twice, twice[1:]), (twice[1:], twice)]:
        with pytest.raises(ValueError, match="'TP53'.*nothing says which is which"):
            read_samples(new, like=read_table(training, "arm", samples=SHEET))


def test_absent_features_are_gaps(caplog):
    data = read_table(TABLE.assign(sex=list("fmfmfm")), "arm")
    new = read_samples(TABLE[["g3", "g1"]], like=data)
    assert new.isna().all().tolist() == [False, True, False, True]
    assert new.dtypes.equals(data.X.dtypes) and "gaps: 'g2', 'sex'" in caplog.text


def test_genotypes(save):
    calls = np.random.default_rng(0).choice(["AA", "AG", "GG", "NA"], (40, 300))
    table = pd.DataFrame(calls).add_prefix("rs").assign(age=np.arange(40) / 3, y=[0, 1] * 20)
    data = read_table(save(table.to_csv(index=False)), "y")
    assert list(data.X) == list(table)[:-1] and (data.X.dtypes[:-1] == "category").all()
    assert (data.X.iloc[:, :-1].astype(object).fillna("NA") == calls).all(axis=None)


@pytest.mark.parametrize(
    "oddity",
    ["", "\n", "# note\n", "x,NA,,a\n", '"x\ny",1,2,a\n', 'x,1,2, "a"\n', "id,u,v,y\n", "x,1,a\n"]
    + ["x,1,oops,a\n", 'x,1,2,"a\n', "\nThe end\n", "x,1_0,2,a\n"],
)
def test_the_quick_way_through_a_long_file_changes_nothing(save, monkeypatch, oddity):
    lines = [f"s{i},{i / 8},{i % 7},{'ab'[i % 2]}\n" for i in range(620)]
    path = save("".join(["id,u,v,y\n", *lines[:559], oddity, *lines[559:]]))

    def outcome():
        try:
            data = read_table(path, "y")
        except ValueError as error:
            return str(error)
        return data.X.to_csv(), data.y.tolist(), data.notes

    monkeypatch.setattr(parsing, "CELLS_AT_ONCE", 80)
    quickly = outcome()
    monkeypatch.setattr(sheets.TextSheet, "plain_block", sheets.Sheet.plain_block)
    assert quickly == outcome()
