"""Individuals and batches are found without being asked, and markers are not taken for them."""

import numpy as np
import pandas as pd
import pytest

from mlbio_lab import datasets

PATIENT = np.repeat(np.arange(20), 3)


def study(seed, in_order=False):
    """20 patients with 3 samples each, in shuffled rows. The index is the patient."""
    rng = np.random.default_rng(seed)
    ill = np.arange(20) // 10 if in_order else rng.permutation(20) % 2
    table = pd.DataFrame(rng.normal(size=(60, 3)), PATIENT, ["a", "b", "c"])
    return table.assign(ill=ill[PATIENT]).sample(frac=1, random_state=seed)


def read(table, as_sheet=False, **settings):
    if not as_sheet:
        return datasets.read_table(table.reset_index(drop=True), "ill", **settings)
    table = table.set_axis([f"GSM{i}" for i in range(len(table))])
    sheet = table.drop(columns=["a", "b", "c"])
    return datasets.read_table(table[["a", "b", "c"]].T, "ill", samples=sheet, **settings)


def same_groups(found, expected):
    return found is not None and (pd.factorize(found)[0] == pd.factorize(expected)[0]).all()


@pytest.mark.parametrize("as_sheet", [False, True])
@pytest.mark.parametrize("write", ["P{:02}".format, lambda i: i + 1, lambda i: 4000 + 37 * i])
@pytest.mark.parametrize("name", ["patient", "Pt", "PID", "Rat", "Volunteer", "unheard of"])
def test_individuals_are_found_by_name_or_shape(name, write, as_sheet):
    for seed in range(4):
        table = study(seed, in_order=seed == 0)
        data = read(table.assign(**{name: table.index.map(write)}), as_sheet)
        assert same_groups(data.groups, table.index) and list(data.X) == ["a", "b", "c"]
        assert name in data.samples and "group=False" in repr(data)


@pytest.mark.parametrize(
    "form", ["P{:02}_rep{}", "P{:02}-{}", "mouse{}.r{}", "{} visit {}", "TCGA-A1-{:04}-0{}A-11R"]
)
def test_individuals_are_found_in_sample_names(form):
    table = study(0)
    names = [form.format(p, k) for p, k in zip(table.index, table.groupby(level=0).cumcount())]
    assert same_groups(read(table.assign(sample=names)).groups, table.index)
    matrix = table.set_axis(names)
    data = datasets.read_table(matrix[["a", "b"]].T, "ill", samples=matrix[["ill"]])
    assert same_groups(data.groups, table.index)


@pytest.mark.parametrize("seed", range(4))
def test_individuals_are_found_in_decimals_and_in_the_numbers_of_organs(seed):
    table = study(seed, in_order=seed == 0)
    turn = table.groupby(level=0).cumcount().to_numpy()
    organs = np.array(["liver_", "kidney_", "lung_"], dtype=object)[turn]
    for names in (np.round(table.index + 1 + (turn + 1) / 10, 1), organs + table.index.astype(str)):
        data = read(table.assign(sample=np.asarray(names)))
        assert same_groups(data.groups, table.index) and list(data.X) == ["a", "b", "c"]
    within_class = table.groupby("ill").cumcount().astype(str)
    apart = table.ill.map({0: "control_", 1: "treated_"}).to_numpy() + within_class.to_numpy()
    assert read(table.assign(sample=apart)).groups is None


def test_a_cohort_is_a_batch_unless_it_is_the_class():
    table = study(0)
    data = read(table.assign(cohort=np.tile(["north", "south"], 30)))
    assert data.batches.nunique() == 2 and "cohort" not in data.X
    data = read(table.assign(cohort=table.ill.map({0: "well", 1: "ill"}).to_numpy()))
    assert data.batches is None and "cohort" not in data.X
    assert read(table.assign(laboratory=table.ill.to_numpy())).batches.nunique() == 2
    assert read(table.assign(batch=[1.1, 1.2] * 30)).batches.nunique() == 2
    assert "growth plate" in read(table.assign(**{"growth plate": ["open", "shut"] * 30})).X


@pytest.mark.parametrize("seed", range(4))
def test_animals_numbered_in_blocks_or_afresh_in_each_class_never_pass_unnoticed(seed):
    table = study(seed, in_order=True)
    some = table.sample(frac=0.8, random_state=seed)
    for rows, numbers in [(some, 101 + some.index + 90 * some.ill), (table, 1 + table.index % 10)]:
        with pytest.raises(ValueError, match="group='Fish'"):
            read(rows.assign(Fish=np.asarray(numbers)))


@pytest.mark.parametrize(
    "form", ["arm{ill}_rep{i}", "S{i}", "2024_{i}", "0{k}-{i:03}", "plate{k}_A{i}", "S{i}_L001"]
)
def test_other_sample_names_make_no_groups(form):
    table = study(0)
    names = [form.format(i=i, k=i % 5, ill=ill) for i, ill in enumerate(table.ill)]
    assert read(table.assign(sample=names)).groups is None


@pytest.mark.parametrize("levels", [3, 5, 10, 40])
@pytest.mark.parametrize("effect", [0, 2, 4])
def test_a_graded_marker_stays_a_feature(levels, effect):
    for seed in range(8):
        table = study(seed)
        level = np.random.default_rng(seed).normal(effect * table.ill)
        data = read(table.assign(ki=pd.cut(level, levels, labels=False)))
        assert data.groups is None and "ki" in data.X


def test_markers_that_separate_the_classes_or_resemble_names_stay():
    table, rng = study(0), np.random.default_rng(0)
    step = 3 * table.ill + rng.integers(3, size=60)
    markers = {"stain": step, "grade": [f"G{s}" for s in step], "PT": rng.integers(11, 16, 60)}
    data = read(table.assign(**markers, PID=rng.integers(2, size=60)))
    assert data.groups is None and {*markers, "PID"} <= {*data.X}


def test_paired_samples_and_a_patients_own_age():
    table = study(0)[:40].assign(ill=[0, 1] * 20, who=np.repeat([f"K{i}" for i in range(20)], 2))
    assert same_groups(read(table).groups, table.who)
    table = study(1)
    data = read(table.assign(age=40 + table.index, who=table.index.map("K{}".format)))
    assert data.groups.name == "who" and "age" in data.X


@pytest.mark.parametrize(
    "name, values", [("age", 40 + np.arange(20)), ("donor", np.array(["living", "dead"] * 10))]
)
def test_a_doubtful_column_stops_the_reading_until_it_is_settled(name, values):
    table = study(1)
    table[name] = values[table.index]
    with pytest.raises(ValueError, match=f"group='{name}'.*group=False"):
        read(table)
    assert same_groups(read(table, group=name).groups, table[name])
    assert read(table, group=False).groups is None


def test_the_widest_grouping_wins_and_crossed_ones_stop():
    table = study(0)
    table["mouse"] = table.index
    assert read(table.assign(donor=table.mouse // 2)).groups.name == "donor"
    with pytest.raises(ValueError, match="'mouse', 'donor'.*group='mouse'"):
        read(table.assign(donor=np.arange(60) % 7))


def test_unequal_numbers_of_samples_never_pass_unnoticed():
    for seed in range(10):
        table = study(seed, in_order=seed % 2).sample(frac=0.8, random_state=seed)
        assert same_groups(read(table.assign(u=table.index.map("K{}".format))).groups, table.index)
        try:
            assert same_groups(read(table.assign(u=table.index + 1)).groups, table.index)
        except ValueError as error:
            assert seed % 2 and "group='u'" in str(error)


def test_a_few_repeats_and_a_second_name_for_the_patient():
    table = study(0, in_order=True)
    assert "Pt" not in read(table.assign(Pt=table.index, home=table.index // 2), group="home").X
    codes = [f"K{min(i, 50)}" for i in range(60)]
    assert read(table.sort_index().assign(u=codes)).groups.nunique() == 51


def test_a_named_column_is_found_in_the_middle_of_a_wide_table():
    table = study(0)
    genes = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 300)), table.index)
    genes.insert(150, "patient", table.index)
    assert same_groups(read(genes.assign(ill=table.ill)).groups, table.index)


def test_a_sample_of_no_named_patient_is_its_own_group():
    table = study(0)
    patient = [None, None, *table.index[2:].map("P{}".format)]
    assert read(table.assign(patient=patient)).groups.nunique() == 22


@pytest.mark.parametrize("as_sheet", [False, True])
@pytest.mark.parametrize("name", ["batch", "Run", "plate_id", "site", "Sequencing Batch"])
def test_batches_are_found_by_name(name, as_sheet):
    for values in (np.arange(60) % 3, ["x", "y"] * 30, study(0).ill):
        data = read(study(0).assign(**{name: values}), as_sheet)
        assert same_groups(data.batches, np.array(values)) and name not in data.X
        assert data.groups is None and data.batches.index.equals(data.X.index)


def test_a_biological_site_has_a_way_out():
    table = study(0).assign(site=["colon", "lung"] * 30, day=np.arange(60) % 3)
    assert "batch=False" in repr(read(table))
    for data in (read(table, batch=False), read(table, batch="day")):
        assert "site" in data.X
    assert data.batches.nunique() == 3 and "day" not in data.X
    assert read(table.rename(columns={"site": "tumour site"})).batches is None


def test_several_batch_columns_are_crossed():
    data = read(study(0).assign(run=np.arange(60) % 2, plate=np.arange(60) % 3))
    assert data.batches.nunique() == 6


def test_constant_and_unique_columns_are_neither():
    runs = [f"SRR{i}" for i in range(60)]
    data = read(study(0).assign(platform_id="GPL1", batch=1, patient="P1", Run=runs), True)
    assert data.groups is None and data.batches is None and not data.notes


@pytest.mark.parametrize("loader", ["heart", "breast_cancer", "alzheimer", "splice"])
def test_bundled_tables_have_no_hidden_groups(loader):
    given = getattr(datasets, loader)()
    data = datasets.read_table(given.X.assign(outcome=given.y), "outcome")
    assert data.groups is None and data.batches is None and data.X.shape == given.X.shape


@pytest.mark.parametrize(
    "form",
    ["{visit}_P{p}", "KO_m{p}_{k}_S{i}_L001", "{word}_{k}", "rep{k}_P{p}", "R{k}_P{p}", "D{k}_P{p}"]
    + ["2024-03-0{k}_P{p}", "GSM10{i}_P{p}_rep{k}", "P{p} ({k})", "{word}_rep{k}.CEL"],
)
def test_individuals_are_found_after_a_word_or_before_the_sequencers_suffix(form):
    table, visits = study(0).sort_index(), ["before", "during", "after"]
    names = [
        form.format(p=p, i=i, k=i % 3, visit=visits[i % 3], word=chr(65 + p) + "son")
        for i, p in enumerate(table.index)
    ]
    assert same_groups(read(table.assign(sample=names)).groups, table.index)
    assert read(table.assign(sample=[f"{visits[i % 3]}_{i}" for i in range(60)])).groups is None


@pytest.mark.parametrize("as_sheet", [False, True])
def test_copies_of_a_sample_stay_together(as_sheet):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 12))[PATIENT]).rename("S{}".format)
    X, sheet = X.add_prefix("g"), pd.DataFrame({"ill": PATIENT % 2}, X.index)
    table, settings = (X.T, {"samples": sheet}) if as_sheet else (X.join(sheet), {})
    assert same_groups(datasets.read_table(table, "ill", **settings).groups, PATIENT)
    assert datasets.read_table(table, "ill", group=False, **settings).groups is None


def test_findings_that_follow_the_class_are_not_individuals():
    table, step = study(0).sort_values("ill"), np.arange(60) % 3
    findings = {
        "TNM": [f"T{1 + 2 * ill}N{s}" for ill, s in zip(table.ill, step)],
        "mutation": np.where(table.ill, [f"G1{i % 5}D" for i in range(60)], "WT"),
        "MMSE": 30 - 6 * table.ill - np.arange(60) % 6,
    }
    data = read(table.assign(**findings))
    assert data.groups is None and {*findings} <= {*data.X}
    with pytest.raises(ValueError, match="group='KRAS'"):  # never six groups, in silence
        read(table.assign(KRAS=findings["mutation"]))


@pytest.mark.parametrize(
    "name",
    ["batch2", "batch_rna", "plate_96", "flowcell", "lane", "hospital", "Sample_Plate", "Batches"]
    + ["LC-MS run", "Olink plate", "Lab", "plate_barcode", "run_date", "cohort_id"],
)
def test_batches_under_other_names(name):
    assert read(study(0).assign(**{name: ["x", "y"] * 30})).batches.nunique() == 2


def test_serial_numbers_and_depth_are_no_features():
    table, rng = study(0).sort_values("ill"), np.random.default_rng(0)
    assert "Lab No." not in read(table.assign(**{"Lab No.": 3 * np.arange(60)})).X
    assert "Code" not in read(table.assign(Code=np.arange(60) ** 2)).X
    assert "NO" in read(table.assign(NO=rng.integers(500, size=60))).X
    genes = [f"g{j}" for j in range(60)]
    names = [*genes, "nFeature_RNA", "nCount_RNA", "library size", "total_reads"]
    X = pd.DataFrame(rng.poisson(50, (60, 64)), columns=names).rename("S{}".format)
    sheet = pd.DataFrame({"ill": PATIENT % 2}, X.index)
    assert list(datasets.read_table(X.join(sheet), "ill").X) == genes
    assert list(datasets.read_table(X.T, "ill", samples=sheet).X) == genes


def test_new_samples_say_which_features_their_file_lacks():
    data = read(study(0))
    assert datasets.read_samples(data.X[["a", "c"]], like=data).attrs["lacking"] == ["b"]


def test_strongly_raised_counts_are_not_individuals():
    for seed in range(6):
        rng, ill = np.random.default_rng(seed), np.arange(60) % 2
        levels = rng.lognormal(4, 1, 80) * rng.lognormal(0, 0.3, (60, 80)) * (1 + ill[:, None])
        data = read(pd.DataFrame(rng.poisson(levels)).add_prefix("g").assign(ill=ill))
        assert data.groups is None and data.X.shape == (60, 80)
