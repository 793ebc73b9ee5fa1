import numpy as np
import pytest
from sklearn import preprocessing

from mlbio_lab import KNN, SVM, MinMaxScaler, Pipeline, StandardScaler


def test_an_income_scales_to_its_share_of_the_range():
    scaler = MinMaxScaler().fit([[12_000], [98_000]])
    assert scaler.transform([[73_000]])[0, 0] == pytest.approx(0.709, abs=5e-4)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (MinMaxScaler(-1, 3), preprocessing.MinMaxScaler((-1, 3))),
        (StandardScaler(), preprocessing.StandardScaler()),
    ],
)
def test_scalers_match_scikit_learn_and_keep_names(ours, theirs, cancer):
    X = cancer.X.assign(constant=0.1)
    scaled = ours.fit(X[:300]).transform(X[300:])
    assert np.allclose(scaled, theirs.fit(X[:300]).transform(X[300:]))
    assert scaled.columns.equals(X.columns) and scaled.index.equals(X.index[300:])


@pytest.mark.parametrize("scaler", [MinMaxScaler(), StandardScaler()])
@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_scaling_undoes_any_units(scaler, scale, offset):
    X = np.random.default_rng(0).normal(size=(30, 3))
    assert np.allclose(scaler.fit_transform(X * scale + offset), scaler.fit_transform(X), atol=1e-5)


def test_a_pipeline_is_its_steps_in_turn(cancer):
    pipeline = Pipeline(MinMaxScaler(), KNN(3)).fit(cancer.X[:400], cancer.y[:400])
    scaled = MinMaxScaler().fit(cancer.X[:400]).transform(cancer.X)
    expected = KNN(3).fit(scaled[:400], cancer.y[:400]).predict_proba(scaled[400:])
    assert np.array_equal(pipeline.predict_proba(cancer.X[400:]), expected)
    assert not hasattr(pipeline, "decision_function")
    assert not hasattr(Pipeline(MinMaxScaler(), SVM()), "predict_proba")


def test_pipelines_that_share_a_step_do_not_affect_each_other(cancer):
    scaler = MinMaxScaler()
    first = Pipeline(scaler, KNN()).fit(cancer.X, cancer.y)
    before = first.predict(cancer.X)
    Pipeline(scaler, KNN()).fit(cancer.X * 1000, cancer.y)
    assert (first.predict(cancer.X) == before).all()


def test_a_pipeline_reaches_the_settings_of_its_steps():
    pipeline = Pipeline(MinMaxScaler(), KNN()).set_params(knn__k=7, high=2)
    assert repr(pipeline) == "Pipeline(MinMaxScaler(high=2), KNN(k=7))"
    with pytest.raises(ValueError, match="knn__k"):
        pipeline.set_params(n_neighbors=3)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ((KNN(), MinMaxScaler()), "ends with a classifier"),
        (([MinMaxScaler(), KNN()],), "ends with a classifier"),
        ((MinMaxScaler, KNN()), "brackets"),
        ((KNN(), KNN()), "last step"),
    ],
)
def test_a_miswritten_pipeline_says_how_to_write_it(steps, message, cancer):
    with pytest.raises(TypeError, match=message):
        Pipeline(*steps).fit(cancer.X, cancer.y)
