import pytest

from mlbio_lab import KNN, LogisticRegression, cross_validate, datasets


@pytest.mark.parametrize(
    ("name", "shape", "positive", "count"),
    [
        ("breast_cancer", (569, 30), "malignant", 212),
        ("heart", (303, 13), "disease", 139),
        ("leukemia", (38, 3051), "AML", 11),
        ("alzheimer", (333, 127), "impaired", 91),
        ("serum_spectra", (16, 4238), "cancer", 8),
        ("blood_cells", (600, 5600), "interferon", 300),
        ("bladder", (57, 3000), None, 0),
        ("srbct", (83, 2308), None, 0),
        ("yeast_expression", (4381, 23), None, 0),
        ("splice", (3000, 60), None, 0),
    ],
)
def test_bundled_tables_load_with_their_credit(name, shape, positive, count):
    data = getattr(datasets, name)()
    assert (data.X.shape, data.positive, (data.y == positive).sum()) == (shape, positive, count)
    assert data.X.index.equals(data.y.index) and data.X.index.equals(data.samples.index)
    assert not set(data.samples) & set(data.X)
    assert any(licence in data.description for licence in ("BSD", "GPL", "MIT", "Artistic"))


def test_one_class_against_the_rest():
    data = datasets.yeast_expression(positive="respiration")
    assert data.y.value_counts().to_dict() == {"other": 4359, "respiration": 22}
    with pytest.raises(ValueError, match="ribosome"):
        datasets.yeast_expression(positive="ribosomes")


def test_what_is_known_of_samples():
    assert datasets.srbct().samples["split"].value_counts().to_dict() == {"train": 63, "test": 20}
    assert datasets.serum_spectra().groups.value_counts().tolist() == [2] * 8
    assert datasets.bladder("mTCC").batches.value_counts().tolist() == [19, 18, 11, 5, 4]
    assert datasets.leukemia_probes().index.tolist() == datasets.leukemia().X.columns.tolist()


def test_changing_a_loaded_table_does_not_change_the_next():
    del datasets.heart().X["age"]
    assert "age" in datasets.heart().X


@pytest.mark.parametrize("name", ["blobs", "moons", "circles", "xor"])
def test_shapes_are_seeded_and_learnable(name):
    make = getattr(datasets, name)
    data = make()
    assert data.X.equals(make().X) and not data.X.equals(make(random_state=1).X)
    assert "Simulated" in data.description
    assert cross_validate(KNN(9), data.X, data.y, data.positive).accuracy > 0.85
    straight = cross_validate(LogisticRegression(), data.X, data.y, data.positive).accuracy
    assert (straight > 0.7) == (name in ("blobs", "moons"))
