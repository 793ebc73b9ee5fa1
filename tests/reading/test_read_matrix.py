"""Genes in rows, joined by name to a sample sheet that is in another order."""

import gzip
from datetime import date

import numpy as np
import pandas as pd
import pytest

from mlbio_lab import datasets

GENES, SAMPLES = ["TP53", "MYC", "ID2", "NAN", "EGFR"], ["S1", "S2", "S3", "S4", "S5", "S6"]
VALUES = np.arange(30).reshape(5, 6) / 4
LABELS = ["tumour", "tumour", "normal", "tumour", "normal", "normal"]
MATRIX = pd.DataFrame(VALUES, pd.Index(GENES, name="gene"), SAMPLES)
SHEET = pd.DataFrame({"sample": SAMPLES, "patient": list("aabbcc"), "status": LABELS})
SHEET = SHEET.iloc[[4, 0, 5, 2, 1, 3]]


def tsv(table, **settings):
    return table.to_csv(sep="\t", lineterminator="\n", **settings)


def line(*cells):
    return "\t".join(map(str, cells)) + "\n"


ANNOTATED = MATRIX.assign(Description="a kinase; maybe, or not")[["Description", *SAMPLES]]
GCT = "#1.2\n5\t6\n" + tsv(ANNOTATED)
GEO = (
    '!Series_title\t"A study, of things"\n\n'
    + line("!Sample_title", *(f'"biopsy {i}"' for i in range(6)))
    + line("!Sample_geo_accession", *(f'"{name}"' for name in SAMPLES))
    + line("!Sample_characteristics_ch1", *(f'"status: {label}"' for label in LABELS))
    + line("!Sample_characteristics_ch1", *(f'"patient: {name}"' for name in "aabbcc"))
    + "!series_matrix_table_begin\n"
    + tsv(MATRIX.rename_axis("ID_REF"), quoting=2)
    + "!series_matrix_table_end\n"
)


@pytest.fixture
def read(tmp_path):
    def read(matrix=MATRIX, sheet=SHEET, **settings):
        matrix = tsv(matrix) if isinstance(matrix, pd.DataFrame) else matrix
        sheet = sheet.to_csv(index=False) if isinstance(sheet, pd.DataFrame) else sheet
        (tmp_path / "matrix.gz").write_bytes(gzip.compress(matrix.encode()))
        (tmp_path / "sheet.csv").write_bytes(sheet.encode())
        paths = {"path": tmp_path / "matrix.gz", "samples": tmp_path / "sheet.csv"}
        return datasets.read_table(label="status", **paths, **settings)

    return read


def assert_clean(data):
    assert data.X.columns.tolist() == GENES and data.y.tolist() == LABELS
    np.testing.assert_array_equal(data.X, VALUES.T)
    assert data.samples["patient"].tolist() == list("aabbcc")


FORMS = {
    "clean": MATRIX,
    "decimal commas": MATRIX.to_csv(sep=";", decimal=","),
    "R's short header": tsv(MATRIX, index_label=False),
    "unnamed genes": MATRIX.rename_axis(None).to_csv(),
    "row numbers": MATRIX.reset_index().to_csv(),
    "bars in annotation": MATRIX.assign(ids="a|b|c").to_csv(),
    "annotation": ANNOTATED.assign(Length=[2512, 900, 1400, 77, 5000]),
    "comment": '# Program:featureCounts v2; Command:"featureCounts" "-a"\n' + tsv(MATRIX),
    "gene missing throughout": tsv(MATRIX) + line("XIST", *["NA"] * 6),
    "tallies": tsv(MATRIX) + line("__no_feature", *range(6)) + line("Total", *range(6)),
    "unlisted sample": MATRIX.assign(S7=1.5),
    "GCT 1.2": GCT,
    "GCT 1.3": "#1.3\n5\t6\t1\t1\n"
    + tsv(ANNOTATED).replace("\n", "\n" + line("dose", "na", *range(6)), 1),
    "GEO": GEO,
}


@pytest.mark.parametrize("form", FORMS)
def test_reads_as_the_clean_matrix(read, form):
    data = read(FORMS[form], group="Patient", positive="Tumour")
    assert_clean(data)
    assert data.X.index.tolist() == SAMPLES and data.groups.tolist() == list("aabbcc")


def test_series_matrix_is_its_own_sample_sheet(read):
    assert_clean(read(GEO, GEO))


def test_one_workbook_holds_both(tmp_path):
    path = tmp_path / "study.xlsx"
    with pd.ExcelWriter(path) as book:
        SHEET.to_excel(book, sheet_name="samples", index=False)
        MATRIX.rename({"MYC": date(2024, 3, 1)}).to_excel(book, sheet_name="counts")
    data = datasets.read_table(path, "status", samples=path)
    np.testing.assert_array_equal(data.X, VALUES.T)
    assert data.y.tolist() == LABELS and "MARCH1" in repr(data)


@pytest.mark.parametrize(
    "in_header, in_sheet",
    [("00{}", "00{}"), ("00{}", "{}"), ("X{}.a", "{}-a"), ("s{}", "S{} "), ("/bam/S{}.bam", "S{}")],
)
def test_names_are_matched_across_spellings(read, in_header, in_sheet):
    matrix = MATRIX.rename(columns=lambda name: in_header.format(name[1]))
    sheet = SHEET.assign(sample=[in_sheet.format(name[1]) for name in SHEET["sample"]])
    data = read(matrix, sheet)
    assert_clean(data)
    assert data.X.index.tolist() == matrix.columns.tolist()


def test_leading_zeros_can_tell_samples_apart(read):
    names = dict(zip(SAMPLES, ["1", "01", "001", "2", "02", "002"]))
    assert_clean(read(MATRIX.rename(columns=names), SHEET.replace(names)))


def test_repeated_and_damaged_gene_names(read):
    data = read(MATRIX.set_axis(["TP53", "1-Mar", "TP53", "1-Mar", "EGFR"]))
    assert data.X.columns.tolist() == ["TP53", "1-Mar", "TP53 (2)", "1-Mar (2)", "EGFR"]
    assert "Repeated names" in repr(data) and "look like dates" in repr(data)


def test_samples_left_out_are_named(read):
    sheet = SHEET.to_csv(index=False).replace("S1,a,tumour", "S1,a,").replace("S3", "S9")
    data = read(MATRIX, sheet, drop=["myc"])
    assert data.X.index.tolist() == ["S2", "S4", "S5", "S6"] and "MYC" not in data.X
    for fact in ["not in the table: 'S9'", "not in the sample sheet): 'S3'", "no label", "'MYC'"]:
        assert fact in repr(data)


NUMBERED = MATRIX.set_axis(range(1, 7), axis=1)
REFUSED = {
    "stray word": (tsv(MATRIX).replace("1.75", "low"), SHEET, "Line 3, column 'S2'.*'low'"),
    "other names": (MATRIX.add_prefix("lib"), SHEET, "No column of the sample sheet"),
    "samples in rows": (MATRIX.T, SHEET, "must have genes in rows"),
    "twice in the sheet": (MATRIX, pd.concat([SHEET, SHEET[:1]]), "sheet has 'S5' twice"),
    "twice in the header": (MATRIX[[*SAMPLES, "S2"]], SHEET, "header has 'S2' twice"),
    "two keys": (NUMBERED, SHEET.assign(sample=SHEET.index + 1, n=range(1, 7)), "equally well"),
    "empty sample": (MATRIX.assign(S4=np.nan), SHEET, "'S4' has no values"),
    "no gene names": (tsv(MATRIX, index=False), SHEET, "no names"),
    "GCT cut short": (GCT[: GCT.index("EGFR")], SHEET, "promises 5 rows"),
    "GEO cut short": (GEO[: GEO.index('"EGFR')], SHEET, "cut short"),
    "no label": (MATRIX, SHEET.drop(columns="status"), "^sheet.csv: label='status'"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refuses_and_names_the_cause(read, case):
    matrix, sheet, message = REFUSED[case]
    with pytest.raises(ValueError, match=message):
        read(matrix, sheet)


@pytest.mark.parametrize(
    "content",
    [GCT, GEO, tsv(MATRIX[::-1].assign(Length=900)), MATRIX.T.iloc[:, ::-1].to_csv()],
    ids=["GCT", "GEO", "genes in rows", "samples in rows"],
)
def test_new_samples_either_way_round(read, tmp_path, content):
    data, path = read(), tmp_path / "new.txt"
    path.write_text(content)
    pd.testing.assert_frame_equal(datasets.read_samples(path, like=data), data.X)


@pytest.mark.parametrize(
    "path", ["a/{}.sorted.bam", "{}_Aligned.sortedByCoord.out.bam", "a/{}/accepted_hits.bam"]
)
def test_aligners_file_names(read, path):
    assert read(MATRIX.rename(columns=path.format)).y.tolist() == LABELS


def test_row_numbers_do_not_win_the_join(read):
    matrix = MATRIX.set_axis(range(1, 7), axis=1)
    sheet = SHEET.assign(sample=[5, 1, 99, 3, 2, 4]).set_axis(range(1, 7))  # sample 6 is absent
    assert read(matrix, sheet.to_csv()).y.tolist() == LABELS[:5]
    with pytest.raises(ValueError, match="equally well"):
        read(matrix, sheet.rename(columns={"sample": "slot"}).to_csv())


def test_repeated_patients_in_the_sheet_are_the_groups(read):
    assert read().groups.tolist() == list("aabbcc") and read(group=False).groups is None
