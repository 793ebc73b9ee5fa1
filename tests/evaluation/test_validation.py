"""Splitters, cross-validation, tuning and learning curves."""

import sys
import threading
from itertools import count
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn import model_selection as sk
from sklearn.linear_model import LogisticRegression as SkLogistic
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler as SkMinMax
from sklearn.svm import SVC

from mlbio_lab import (
    KNN,
    SVM,
    Bootstrap,
    Holdout,
    Imputer,
    LeaveOneOut,
    LogisticRegression,
    MinMaxScaler,
    OneHotEncoder,
    Pipeline,
    SelectByT,
    StandardScaler,
    StratifiedKFold,
    Tuned,
    cross_validate,
    datasets,
    learning_curve,
    metrics,
)
from mlbio_lab.core.estimator import Classifier, Transformer

REFERENCE_FOLDS = sk.StratifiedKFold(10, shuffle=True, random_state=0)
SPLITTERS = [StratifiedKFold(4, repeats=2), LeaveOneOut(), Holdout(repeats=3), Bootstrap(5)]
each_splitter = pytest.mark.parametrize("splitter", SPLITTERS, ids=lambda s: type(s).__name__)


def sample(n=48, p=3, classes=2, signal=1.0, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n) % classes)
    return rng.normal(size=(n, p)) + signal * y[:, None], y


@each_splitter
@pytest.mark.parametrize("seed", range(3))
def test_groups_stay_whole_and_on_one_side(splitter, seed):
    X, y = sample(seed=seed)
    groups = np.random.default_rng(seed).choice(list("abcdefghijkl"), len(y))
    splits = list(splitter.split(X, y, groups))
    assert len(splits) == splitter.get_n_splits(X, y, groups) > 1
    for train, test in splits:
        assert len(test) and not set(groups[train]) & set(groups[test])
        assert set(train) | set(test) == set(range(len(y)))


@pytest.mark.parametrize("folds", [2, 5, 10])
def test_k_fold_tests_everyone_once_in_balanced_folds(folds):
    y = np.repeat(["a", "b", "c"], [53, 17, 11])
    tests = [test for _, test in StratifiedKFold(folds).split(y, y)]
    assert sorted(np.concatenate(tests)) == list(range(len(y)))
    counts = np.array([[np.sum(y[test] == c) for c in "abc"] for test in tests])
    assert np.ptp(counts, axis=0).max() <= 1 and np.ptp(counts.sum(axis=1)) <= 1


def test_grouped_folds_are_stratified_too():
    groups = np.repeat(np.arange(20), 3)
    y = groups < 5
    assert [y[test].sum() for _, test in StratifiedKFold(5).split(y, y, groups)] == [3] * 5


def test_the_seed_fixes_the_splits_and_repeats_differ():
    X, y = sample()

    def tests(seed):
        return [test.tolist() for _, test in Holdout(repeats=2, random_state=seed).split(X, y)]

    assert tests(1) == tests(1) != tests(2)
    assert tests(1)[0] != tests(1)[1]
    assert np.bincount(y[tests(1)[0]]).tolist() == [8, 8]


def test_the_bootstrap_draws_n_and_leaves_out_a_share_of_one_over_e():
    X, y = sample(200)
    splits = list(Bootstrap(200).split(X, y))
    assert {len(train) for train, _ in splits} == {200}
    assert np.mean([len(test) / 200 for _, test in splits]) == pytest.approx(0.367, abs=0.01)


def test_six_patients_by_hand():
    X, y = [[1], [2], [5], [4], [8], [9]], ["healthy"] * 3 + ["ill"] * 3
    splits = [(np.delete(range(6), [f, f + 3]), [f, f + 3]) for f in range(3)]
    result = cross_validate(KNN(1), X, y, "ill", splits)
    assert result.by_fold["accuracy"].tolist() == [0.5, 1, 0.5]
    assert result.scores.tolist() == [0, 0, 1, 0, 1, 1]
    assert result.predictions.tolist() == ["healthy", "healthy", "ill", "healthy", "ill", "ill"]
    assert "0.667" in repr(result)


class Witness(Transformer):
    """Adds a column that says whether `fit` saw the sample, whose identity is in column 0."""

    def _fit(self, X, y):
        self.seen_ = X[:, 0]

    def transform(self, X):
        return np.c_[X, np.isin(X[:, 0], self.seen_)]


class Judge(Classifier):
    """Fails if it is asked about a sample that it, or a Witness before it, was fitted to."""

    asked = 0

    def __init__(self, setting=0):
        self.setting = setting

    def _fit(self, X, y):
        self.seen_ = X[:, 0]

    def predict_proba(self, X):
        assert not np.isin(X[:, 0], self.seen_).any() and not X[:, 1:].any()
        Judge.asked += len(X)
        return np.full((len(X), 2), 0.5)


@each_splitter
@pytest.mark.parametrize("grouped", [False, True])
@pytest.mark.parametrize(
    "model",
    [
        Pipeline(Witness(), Judge()),
        Tuned(Pipeline(Witness(), Judge()), {"setting": [0, 1]}, folds=2),
    ],
    ids=["pipeline", "nested"],
)
def test_no_held_out_sample_reaches_fit(model, splitter, grouped):
    identity = np.repeat(np.arange(14.0), 1 + grouped)
    before = Judge.asked
    groups = identity if grouped else None
    result = cross_validate(model, identity[:, None], identity % 2, None, splitter, groups)
    assert result.auc == 0.5  # by leave-pair-out, for leave-one-out
    assert Judge.asked - before >= len(result.held_out) > 0


def test_groups_reach_a_tuned_model_inside_a_pipeline():
    groups = np.repeat(np.arange(16.0), 3)
    model = Pipeline(Imputer(), Tuned(Judge(), {"setting": [0, 1]}, folds=3))
    assert cross_validate(model, groups[:, None], groups % 2, folds=4, groups=groups).auc == 0.5
    with pytest.raises(AssertionError):  # the Judge does notice replicates that are split
        cross_validate(model, groups[:, None], groups % 2, folds=4)


@pytest.mark.parametrize("folds", [LeaveOneOut(), 6], ids=["leave-one-out", "six folds"])
def test_auc_of_tiny_folds_is_a_half_on_noise(folds):
    y, model = np.arange(10) < 3, LogisticRegression(l2=100)
    noise = np.random.default_rng(0).normal(size=(60, 10, 3))
    results = [cross_validate(model, X, y, folds=folds) for X in noise]
    assert np.mean([result.auc for result in results]) == pytest.approx(0.5, abs=0.1)
    assert np.mean([metrics.roc(y, result.scores).auc for result in results]) < 0.35
    assert "leave-pair-out" in repr(results[0])


def test_leave_pair_out_agrees_with_a_plain_loop():
    X, y = sample(12)
    wins = []
    for i in np.flatnonzero(y == 1):
        for j in np.flatnonzero(y == 0):
            train = np.delete(np.arange(12), [i, j])
            a, b = KNN(3).fit(X[train], y[train]).predict_proba(X[[i, j]])[:, 1]
            wins.append((a > b) + (a == b) / 2)
    assert cross_validate(KNN(3), X, y, folds=LeaveOneOut()).auc == pytest.approx(np.mean(wins))


def test_an_auc_that_cannot_be_found_says_so():
    X, y = sample(12)
    result = cross_validate(KNN(1), X, y, folds=[(np.arange(1, 12), [0])])
    with pytest.warns(UserWarning, match="AUC is undefined"):
        assert np.isnan(result.auc)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "folds", [sk.StratifiedKFold(4), sk.ShuffleSplit(3, test_size=0.4, random_state=0), Holdout()]
)
def test_agrees_with_cross_val_score_whoever_supplies_model_and_splitter(folds, classes):
    X, y = sample(60, classes=classes)
    ours, theirs = (
        Pipeline(MinMaxScaler(), KNN()),
        make_pipeline(SkMinMax(), KNeighborsClassifier()),
    )
    expected = sk.cross_validate(theirs, X, y, cv=folds, scoring=["accuracy", "roc_auc_ovr"])
    for model in (ours, theirs, Pipeline(SkMinMax(), KNeighborsClassifier())):
        result = cross_validate(model, X, y, folds=folds)
        np.testing.assert_allclose(result.by_fold["accuracy"], expected["test_accuracy"])
        assert result.auc == pytest.approx(expected["test_roc_auc_ovr"].mean())
    np.testing.assert_allclose(sk.cross_val_score(ours, X, y, cv=folds), expected["test_accuracy"])


@pytest.mark.parametrize("model", [SVC(), SVM(), SkLogistic()], ids=repr)
def test_auc_points_the_right_way_for_either_positive_class(model):
    X, y = sample(signal=2)
    y = np.where(y, "cancer", "normal")
    aucs = [cross_validate(model, X, y, positive, 4).auc for positive in ("cancer", "normal")]
    assert aucs[0] == pytest.approx(aucs[1]) and aucs[0] > 0.9


@pytest.mark.parametrize(("metric", "scoring"), [("accuracy", "accuracy"), ("auc", "roc_auc")])
def test_tuning_agrees_with_grid_search_alone_and_nested(metric, scoring):
    (X, y), folds, ks = sample(60), sk.StratifiedKFold(3), [1, 5, 15]
    ours = Tuned(KNN(), {"k": ks}, folds, metric)
    theirs = sk.GridSearchCV(KNeighborsClassifier(), {"n_neighbors": ks}, cv=folds, scoring=scoring)
    ours.fit(X, y), theirs.fit(X, y)
    np.testing.assert_allclose(ours.results_[metric], theirs.cv_results_["mean_test_score"])
    assert ours.best_params_["k"] == theirs.best_params_["n_neighbors"]
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X))
    nested = sk.cross_val_score(theirs, X, y, cv=folds, scoring=scoring)
    np.testing.assert_allclose(cross_validate(ours, X, y, folds=folds).by_fold[metric], nested)


def test_tuning_and_cross_validation_change_nothing_that_they_are_given():
    (X, y), model = sample(), KNN()
    before = X.copy()
    cross_validate(model, X, y)
    tuned = Tuned(model, {"k": [1, 3]}).fit(X, y)
    assert vars(model) == vars(KNN()) and np.array_equal(X, before)
    assert not hasattr(tuned, "decision_function")


@pytest.mark.parametrize("folds", [3, LeaveOneOut(), Bootstrap(3)], ids=repr)
def test_a_precomputed_kernel_is_cut_both_ways(folds):
    X, y = sample(14)
    K = pd.DataFrame(X @ X.T)
    direct = cross_validate(SVM(kernel="linear"), X, y, folds=folds)
    for model in (SVM(kernel="precomputed"), SVC(kernel="precomputed", tol=1e-8)):
        result = cross_validate(model, K, y, folds=folds)
        np.testing.assert_allclose(result.held_out["score"], direct.held_out["score"], atol=1e-3)
        assert result.auc == pytest.approx(direct.auc)


def test_a_precomputed_kernel_survives_nesting():
    (X, y), grid = sample(24), {"C": [0.1, 10]}
    a = cross_validate(Tuned(SVM(kernel="precomputed"), grid, 3), X @ X.T, y, folds=3)
    b = cross_validate(Tuned(SVM(kernel="linear"), grid, 3), X, y, folds=3)
    np.testing.assert_allclose(a.scores, b.scores, atol=1e-3)


@pytest.mark.parametrize("seconds_a_look", [0, 1])
def test_only_a_long_run_shows_a_bar_and_it_leaves_nothing(seconds_a_look, monkeypatch, capsys):
    import tqdm

    class Shown(tqdm.tqdm):
        def __init__(self, **settings):
            super().__init__(**settings, disable=False)

    clock = SimpleNamespace(monotonic=count(0, seconds_a_look).__next__)
    monkeypatch.setattr("mlbio_lab.core.progress.time", clock)
    monkeypatch.setattr("mlbio_lab.core.progress.tqdm", Shown)
    monkeypatch.delitem(sys.modules, "ipykernel", raising=False)  # as in a terminal
    threads = threading.active_count()
    cross_validate(Tuned(KNN(), {"k": [1, 3, 5, 7]}), *sample())
    printed = capsys.readouterr()
    assert ("Cross-validating" in printed.err) == bool(seconds_a_look)
    assert "Tuning" not in printed.err and "\n" not in printed.err and not printed.out
    assert printed.err.rstrip("\r").rpartition("\r")[2].strip() == ""  # wiped with spaces
    assert threading.active_count() == threads


X12, Y12 = sample(12)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"folds": 1}, "folds must be a whole number"),
        ({"folds": 2.5}, "folds must be a whole number"),
        ({"folds": 13}, "cannot fill 13 folds"),
        ({"folds": LeaveOneOut}, "brackets"),
        ({"folds": [0, 1, 2] * 4}, "a number, a splitter"),
        ({"folds": [([0, 1], [99])]}, "row numbers"),
        ({"folds": []}, "no split"),
        ({"folds": [(range(12), [0])]}, "shares a sample"),
        ({"folds": Holdout(30)}, "test_share"),
        ({"random_state": -1}, "random_state"),
        ({"groups": [1] * 12}, "one group"),
        ({"groups": [1, 2]}, "lengths must match"),
        ({"groups": Y12, "folds": 2}, "no sample of class"),
        ({"y": [1] + [0] * 11}, "no sample of class"),
        ({"y": ["a", "b"] * 6}, "which class is positive"),
        ({"y": [0] * 12}, "one class"),
        ({"X": X12.T}, r"X\.T"),
        ({"model": KNN}, "brackets"),
    ],
)
def test_bad_input_says_what_to_change(change, message):
    with pytest.raises((ValueError, TypeError), match=message):
        cross_validate(**{"model": KNN(1), "X": X12, "y": Y12, "folds": 3} | change)


@pytest.mark.parametrize("grid", [{}, {"k": 3}, {"k": []}, {"weights": "uniform"}, [1, 3]])
def test_a_bad_grid_says_what_to_change(grid):
    with pytest.raises(ValueError, match="list of values"):
        Tuned(KNN(), grid).fit(X12, Y12)


def test_results_that_do_not_exist_are_refused():
    with pytest.raises(ValueError, match="held_out"):
        _ = cross_validate(KNN(), X12, Y12, folds=Holdout()).predictions
    with pytest.raises(ValueError, match="not fitted"):
        Tuned(KNN(), {"k": [1]}).predict(X12)
    with pytest.warns(UserWarning), pytest.raises(ValueError, match="too few samples"):
        Tuned(KNN(), {"k": [1]}, [(np.arange(1, 12), [0])], "auc").fit(X12, Y12)


def test_learning_schedules():
    X, y = sample(480)
    geometric = learning_curve(KNN(), X, y, repeats=10)
    assert geometric.sizes.tolist() == [10, 20, 40, 80, 160, 320]
    arithmetic = learning_curve(KNN(), X, y, sizes="arithmetic", repeats=2)
    assert arithmetic.sizes.tolist() == [10, 72, 134, 196, 258, 320]
    table = geometric.table()
    assert table["sd"].iloc[0] > table["sd"].iloc[-1] and "training samples" in repr(geometric)


@pytest.mark.parametrize("metric", ["accuracy", "auc"])
def test_a_learning_curve_ends_at_repeated_holdout(metric):
    X, y = sample(60)
    curve = learning_curve(KNN(1), X, y, sizes=range(2, 41, 19), repeats=5, metric=metric)
    holdout = cross_validate(KNN(1), X, y, folds=Holdout(repeats=5))
    np.testing.assert_allclose(curve.held_out[-1], holdout.by_fold[metric])
    assert (curve.training == 1).all()


def test_a_learning_curve_takes_whole_groups_and_every_class():
    fitted = []

    class Recorder(KNN):
        def _fit(self, X, y):
            fitted.append((X[:, 0], y))
            super()._fit(X, y)

    groups = np.repeat(np.arange(30), 3)
    curve = learning_curve(Recorder(1), groups[:, None], groups < 6, None, [2, 10], groups=groups)
    assert curve.table().index.name == "training groups"
    assert [(len(x), len(set(x)), y.sum()) for x, y in fitted] == [(6, 2, 3), (30, 10, 6)] * 20
    # With a random class for each patient, only a leaked replicate could beat chance.
    y = np.random.default_rng(0).permutation(np.arange(30) % 2)[groups]
    assert learning_curve(KNN(1), groups[:, None], y, groups=groups).held_out[-1].mean() < 0.75


@pytest.mark.parametrize("sizes", ["linear", 5, [], [1], [100], [0.5]])
def test_bad_training_sizes_say_what_to_change(sizes):
    with pytest.raises(ValueError, match="size"):
        learning_curve(KNN(1), X12, Y12, sizes=sizes)


def reference(model, data, X=None):
    return cross_validate(model, data.X if X is None else X, data.y, data.positive, REFERENCE_FOLDS)


def test_reference_figures_of_breast_cancer():
    data = datasets.breast_cancer()
    tables = [data.X, data.X[["worst area", "worst smoothness"]]]
    models = [KNN(), Pipeline(MinMaxScaler(), KNN())]
    found = [reference(model, data, X).accuracy for X in tables for model in models]
    assert found == pytest.approx([0.933, 0.972, 0.905, 0.951], abs=0.001)


def test_reference_figures_of_alzheimer():
    data = datasets.alzheimer()
    models = [Pipeline(StandardScaler(), KNN()), Pipeline(StandardScaler(), SelectByT(5), KNN())]
    assert [reference(m, data).auc for m in models] == pytest.approx([0.730, 0.797], abs=0.001)


def test_reference_figure_of_heart():
    model = Pipeline(Imputer(), OneHotEncoder(), StandardScaler(), LogisticRegression(l2=0.5))
    assert reference(model, datasets.heart()).auc == pytest.approx(0.905, abs=0.01)


def test_reference_figures_of_serum_spectra():
    data = datasets.serum_spectra()
    X = np.sqrt(data.X.div(data.X.sum(axis=1), axis=0))
    found = [
        cross_validate(KNN(1), X, data.y, "cancer", LeaveOneOut(), groups).accuracy
        for groups in (False, None)
    ]
    assert found == [15 / 16, 14 / 16]
