"""Any table with named columns is matched by name."""

import numpy as np
import polars as pl
import pytest

import mlbio_lab as ml

FORMS = {
    "polars": lambda X: pl.DataFrame(X.to_dict("list")),
    "records": lambda X: X.to_records(index=False),
    "columns": lambda X: X.to_dict("list"),
    "rows": lambda X: X.to_dict("records"),
}
MODELS = [
    ml.LDA(),
    ml.Pipeline(ml.Imputer(), ml.StandardScaler(), ml.SelectByT(9), ml.KNN()),
    ml.Tuned(ml.KNN(), {"k": [3]}, folds=2),
    ml.Bagging(ml.LDA(), 2),
    ml.Vote([ml.LDA()]),
]


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("model", MODELS, ids=repr)
def test_reversed_columns_get_the_same_calls(model, form, cancer):
    X, y = cancer.X[::4], cancer.y[::4].to_numpy()
    expected, backwards = ml.clone(model).fit(X, y).predict(X), X[X.columns[::-1]]
    for training, new in [(form(X), form(backwards)), (X, form(backwards)), (form(X), backwards)]:
        assert np.array_equal(ml.clone(model).fit(training, y).predict(new), expected)
    with pytest.raises(ValueError, match="lacks column"):
        ml.clone(model).fit(X, y).predict(form(X.rename(columns=str.upper)))


def test_polars_keeps_its_categories_and_gaps():
    heart = ml.datasets.heart()
    table = pl.DataFrame(heart.X.astype(object).where(heart.X.notna(), None).to_dict("list"))
    ours = ml.cross_validate(ml.NaiveBayes(), table, pl.Series(heart.y.tolist()), heart.positive)
    assert ours.auc == ml.cross_validate(ml.NaiveBayes(), heart).auc


@pytest.mark.parametrize("names", [[f"S{i}" for i in range(569)], np.arange(569)])
def test_sample_names_are_no_classes(names, cancer):
    for use in (ml.KNN().fit, lambda X, y: ml.cross_validate(ml.KNN(), X, y)):
        with pytest.raises(ValueError, match="sample names.*569 values for 569 samples"):
            use(cancer.X, names)
