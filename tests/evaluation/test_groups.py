"""Groups go with the data. Each patient's samples are near copies, and the classes are noise."""

import dataclasses
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection, pipeline

import mlbio_lab as ml
from mlbio_lab.evaluation.folds import Folds
from mlbio_lab.models.genetic import leave_one_out_accuracy


def triplicates(seed=0, patients=40):
    rng, patient = np.random.default_rng(seed), np.arange(patients).repeat(3)
    X = pd.DataFrame(
        rng.normal(size=(patients, 8))[patient] + rng.normal(0, 0.01, (3 * patients, 8))
    )
    y = pd.Series(np.where(patient % 2, "ill", "well"))
    return ml.datasets.Dataset(X, y, "ill", pd.Series(patient), pd.DataFrame(), "Simulated.")


DATA = triplicates()
HONEST = ml.cross_validate(ml.KNN(1), DATA.X.to_numpy(), list(DATA.y), "ill", 10, DATA.groups).auc


def test_the_mistake_must_be_asked_for():
    assert ml.cross_validate(ml.KNN(1), DATA).auc == HONEST < 0.75
    assert ml.cross_validate(ml.KNN(1), DATA, groups=False).auc > 0.95
    assert ml.cross_validate(ml.KNN(1), DATA.X, DATA.y, "ill", groups=False).auc > 0.95
    assert ml.cross_validate(ml.KNN(1), dataclasses.replace(DATA, groups=None)).auc > 0.95


@pytest.mark.parametrize(
    "change",
    [
        lambda X, y: (X, y),
        lambda X, y: (X.to_numpy(), y),
        lambda X, y: (2 * X[X.columns[::-1]] + 1, y.to_numpy()),
        lambda X, y: (ml.MinMaxScaler().fit(X * 0).transform(X), list(y)),
        lambda X, y: pickle.loads(pickle.dumps((X, y))),
    ],
)
def test_groups_survive_everyday_handling(change):
    assert ml.cross_validate(ml.KNN(1), *change(DATA.X, DATA.y), "ill").auc == HONEST


@pytest.mark.parametrize("splitter", [ml.Holdout(), ml.Bootstrap(3), ml.LeaveOneOut()])
def test_rows_keep_their_groups_when_some_are_dropped_or_moved(splitter):
    X = DATA.X.sample(90, random_state=0)
    patient = DATA.groups.loc[X.index].to_numpy()
    for train, test in splitter.split(X, DATA.y.loc[X.index]):
        assert not set(patient[train]) & set(patient[test])


def test_what_cannot_keep_them_together_is_refused():
    X, y = DATA.X[::-1].reset_index(drop=True), DATA.y[::-1].reset_index(drop=True)
    with pytest.raises(ValueError, match="groups=False"):
        ml.cross_validate(ml.KNN(), X, y, "ill")
    blind = list(model_selection.KFold(5, shuffle=True, random_state=0).split(DATA.X))
    with pytest.raises(ValueError, match="groups=False"):
        ml.cross_validate(ml.KNN(), DATA, folds=blind)


def test_models_with_folds_of_their_own_keep_them_too():
    X, y, tuned = DATA.X, DATA.y, ml.Tuned(ml.KNN(), {"k": [1]})
    assert ml.RandomForest(30).fit(X, y).oob_error_ > 0.25
    assert ml.RandomForest(30).fit(X, y, groups=False).oob_error_ < 0.1
    assert ml.Bagging(ml.KNN(1), 10).fit(X, y).oob_error_ > 0.25
    assert ml.clone(tuned).fit(X, y).results_["accuracy"][0] < 0.75
    assert ml.Pipeline(ml.StandardScaler(), tuned).fit(X, y)[-1].results_["accuracy"][0] < 0.75
    search = ml.Pipeline(ml.SelectByGA(8, k=1, population=2, generations=0), ml.KNN())
    assert search.fit(X, y)[0].history_[0] < 0.75
    assert ml.learning_curve(ml.KNN(1), DATA, sizes=[20], repeats=5).held_out.mean() < 0.75
    codes = (y == "ill").to_numpy().astype(int)
    expected = ml.cross_validate(ml.KNN(3), DATA, folds=ml.LeaveOneOut()).accuracy
    found = leave_one_out_accuracy(X.to_numpy(), codes, 3, DATA.groups.to_numpy())
    assert found == pytest.approx(expected)


@pytest.mark.parametrize("cv", [None, 3, model_selection.GroupKFold(3)])
def test_groups_reach_scikit_learns_searches(cv):
    search = model_selection.GridSearchCV(ml.KNN(), {"k": [1]}, cv=cv)
    for model, inner in [(search, lambda m: m), (pipeline.make_pipeline(search), lambda m: m[-1])]:
        result = ml.cross_validate(model, DATA, folds=2, keep_models=True)
        assert max(inner(fitted).best_score_ for fitted in result.models) < 0.9
    assert search.cv is cv


def test_leaving_one_out_does_not_store_every_training_set():
    n = 2000
    tracemalloc.start()
    folds = Folds(np.zeros((n, 1)), np.arange(n) % 2, ml.LeaveOneOut())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < n * n * 8 / 20
    assert [rows.tolist() for rows in folds.splits[1]] == [[0, *range(2, n)], [1]]


@pytest.mark.parametrize("seed", range(4))
def test_tuning_chooses_well_when_a_class_is_rare(seed):
    rng = np.random.default_rng(seed)
    y = np.arange(2500) % 25 == 0
    X = rng.normal(size=(2500, 3)) + np.outer(y, [1.4, 0, 0])
    grid = {"l1": [1000, 1]}  # the first drops every feature, and is 96% accurate
    tuned = ml.Tuned(ml.LogisticRegression(), grid).fit(X[:500], y[:500])
    assert tuned.metric_ == "auc"
    assert ml.metrics.roc(y[500:], ml.positive_scores(tuned, X[500:])).auc > 0.75
