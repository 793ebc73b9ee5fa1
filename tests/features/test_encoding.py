"""Filling gaps, and turning categories into numbers."""

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer

from mlbio_lab import KNN, Imputer, OneHotEncoder, Pipeline, cross_validate, datasets

TRAIN = pd.DataFrame(
    {"age": [30, np.nan, 50, 100], "blood": ["B", "A", None, "B"]}, index=[7, 5, 3, 1]
)
NEW = pd.DataFrame({"blood": [np.nan, "O", "A"], "age": [np.nan, 1, 2]})


@pytest.mark.parametrize("strategy", ["median", "mean"])
def test_imputer_agrees_with_scikit_learn(strategy):
    rng = np.random.default_rng(0)
    train, new = np.where(rng.random((2, 15, 20)) < 0.3, np.nan, rng.normal(size=(2, 15, 20)))
    train[:, 0] = np.nan
    before = new.copy()
    expected = SimpleImputer(strategy=strategy, keep_empty_features=True).fit(train).transform(new)
    np.testing.assert_allclose(Imputer(strategy).fit(train).transform(new), expected)
    np.testing.assert_array_equal(new, before)


@pytest.mark.parametrize("kind", [object, "category", "string"])
def test_imputer_fills_from_training_and_keeps_new_categories(kind):
    train = TRAIN.astype({"blood": kind})
    imputer = Imputer().fit(train)
    assert imputer.transform(NEW).to_dict("list") == {"age": [50, 1, 2], "blood": ["B", "O", "A"]}
    assert imputer.transform(train).index.equals(train.index)
    assert train.isna().sum().tolist() == [1, 1]


def test_one_hot_gives_nothing_to_a_new_or_missing_category():
    encoded = OneHotEncoder().fit(TRAIN).transform(NEW)
    assert encoded.columns.tolist() == ["age", "blood = A", "blood = B"]
    np.testing.assert_array_equal(encoded, [[np.nan, 0, 0], [1, 0, 0], [2, 1, 0]])


def test_one_hot_agrees_with_pandas_on_the_heart_table():
    X = datasets.heart().X
    expected = pd.get_dummies(X, prefix_sep=" = ").astype(float)
    pd.testing.assert_frame_equal(OneHotEncoder().fit_transform(X), expected, check_like=True)


def test_numbers_marked_as_categories_stay_categories_through_the_imputer():
    X = pd.DataFrame({"stage": pd.Categorical([1, 3, 3, None])})
    encoded = OneHotEncoder().fit_transform(Imputer().fit_transform(X))
    assert encoded.to_numpy().tolist() == [[1, 0], [0, 1], [0, 1], [0, 1]]


def test_plain_numbers_pass_through_as_a_copy():
    X = np.array([[1.0, 2], [3, 4]])
    for step in (Imputer(), OneHotEncoder()):
        result = step.fit_transform(X)
        assert np.array_equal(result, X) and not np.shares_memory(result, X)


def test_either_order_and_any_container_suits_a_pipeline():
    data = datasets.heart()
    for steps in ([Imputer(), OneHotEncoder()], [OneHotEncoder(), Imputer()]):
        tables = [data.X, data.X.to_numpy(), data.X.to_numpy().tolist()]
        found = [cross_validate(Pipeline(*steps, KNN()), X, data.y, "disease", 3) for X in tables]
        assert found[0].auc == found[1].auc == found[2].auc > 0.6


def test_bad_input_says_what_to_change():
    with pytest.raises(ValueError, match="strategy must be"):
        Imputer("mode").fit(TRAIN)
    for step in (Imputer(), OneHotEncoder()):
        with pytest.raises(ValueError, match="not fitted"):
            step.transform(TRAIN)
        with pytest.raises(ValueError, match="infinity"):
            step.fit([[np.inf], [1]])
        with pytest.raises(ValueError, match="lacks column"):
            step.fit(TRAIN).transform(NEW[["age"]])
