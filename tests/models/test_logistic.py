"""Logistic regression and its coefficient path."""

import tracemalloc

import numpy as np
import pytest
from scipy.special import expit
from sklearn import linear_model
from sklearn.model_selection import StratifiedKFold

from mlbio_lab import (
    Imputer,
    LogisticRegression,
    OneHotEncoder,
    Pipeline,
    StandardScaler,
    coefficient_path,
    cross_validate,
    datasets,
    metrics,
)

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
PENALTIES = [(0, 0.5), (0, 1e-4), (2, 0), (0.01, 0), (1, 1), (0.01, 5), (0.05, 1e-7)]
FOLDS = StratifiedKFold(10, shuffle=True, random_state=0)


def simulate(n, p, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p)) + 0.5 * rng.normal(size=(n, 1))
    return X, rng.random(n) < expit(X[:, 0] - X[:, 1] - 0.5)


def assert_optimal(model, X, y, l1, l2, tolerance=1e-4):
    """The gradient vanishes for a weight in use, and is within l1 of 0 for the others."""
    f, theta, X = model.decision_function(X), model.coef_, X - X.mean(axis=0)
    residual = np.where(y, expit(-f), -expit(f))
    gradient = residual @ X - 2 * l2 * theta
    miss = np.where(theta == 0, np.abs(gradient) - l1, np.abs(gradient - l1 * np.sign(theta)))
    assert (miss <= tolerance * (np.abs(residual) @ np.abs(X)) + 1e-12).all()
    assert abs(residual.sum()) <= tolerance * np.abs(residual).sum()


def test_a_two_by_two_table_gives_its_log_odds_ratio():
    X, y = [[0]] * 4 + [[1]] * 4, [1, 0, 0, 0, 1, 1, 1, 0]
    model = LogisticRegression(l2=0).fit(X, y)
    LL = 6 * np.log(0.75) + 2 * np.log(0.25)
    assert (model.coef_[0], model.intercept_) == pytest.approx((np.log(9), -np.log(3)))
    assert model.log_likelihood_ == pytest.approx(LL)
    assert (model.aic_, model.bic_) == pytest.approx((4 - 2 * LL, 2 * np.log(8) - 2 * LL))


@pytest.mark.parametrize("shape", [(150, 6), (25, 80)])
@pytest.mark.parametrize("class_weight", [None, "balanced", {True: 5}])
def test_l2_agrees_with_scikit_learn(shape, class_weight):
    X, y = simulate(*shape)
    ours = LogisticRegression(class_weight=class_weight).fit(X, y)
    theirs = linear_model.LogisticRegression(class_weight=class_weight, tol=1e-10, max_iter=999)
    assert ours.coef_ == pytest.approx(theirs.fit(X, y).coef_[0], abs=1e-5)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=1e-5)


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::UserWarning")
@pytest.mark.parametrize(("l1", "l2"), [(4, 0), (3, 2)])
def test_l1_agrees_with_scikit_learn(l1, l2):
    X, y = simulate(100, 12)
    theirs = linear_model.LogisticRegression(C=1 / (l1 + 2 * l2), l1_ratio=l1 / (l1 + 2 * l2))
    theirs.set_params(solver="saga", tol=1e-10, max_iter=9999, random_state=0)
    ours, expected = LogisticRegression(l1, l2).fit(X, y).coef_, theirs.fit(X, y).coef_[0]
    assert ours == pytest.approx(expected, abs=1e-5)
    assert 0 < np.sum(ours == 0) == np.sum(expected == 0)


@pytest.mark.parametrize(("l1", "l2"), PENALTIES)
@pytest.mark.parametrize("shape", [(120, 8), (30, 30), (20, 400)])
@pytest.mark.parametrize("kind", ["plain", "tiny", "huge", "mixed", "one huge", "twins", "wild"])
def test_optimality_conditions(kind, shape, l1, l2):
    for seed in range(2):
        X, y = simulate(*shape, seed)
        X *= {"tiny": 1e-9, "huge": 1e9, "mixed": np.resize([1, 1e-9, 1e9], shape[1])}.get(kind, 1)
        if kind == "one huge":
            X[:, 3] *= 1e9
        if kind == "twins":
            X[:, 2], X[:, 3], X[1] = X[:, 0], 7.0, X[0]
        if kind == "wild":
            X[y.argmax(), 0] = 1e6
        assert_optimal(LogisticRegression(l1, l2).fit(X, y), X, y, l1, l2)


def test_one_wild_value_on_the_right_side_changes_nothing():
    X, y = simulate(100, 2)
    wild = LogisticRegression().fit(np.vstack([X, [1e9, 0]]), np.append(y, True))
    assert wild.coef_ == pytest.approx(LogisticRegression().fit(X, y).coef_, abs=1e-4)


@pytest.mark.parametrize(("l1", "l2"), [(0, 0), (0, 1), (2, 0)])
def test_offset_row_order_and_spelling_do_not_matter(l1, l2):
    X, y = simulate(80, 4)
    expected = LogisticRegression(l1, l2).fit(X, y).predict_proba(X)
    model = LogisticRegression(l1, l2).fit(X[::-1] + 1e9, np.where(y, "a", "b")[::-1])
    assert model.predict_proba(X + 1e9)[:, ::-1] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("shape", [(10, 3), (4, 9)])
@pytest.mark.parametrize(("l1", "l2"), [(0, 0), (0, 1), (1, 0)])
def test_constant_features_leave_the_class_shares(shape, l1, l2):
    y = np.arange(shape[0]) == 0
    model = LogisticRegression(l1, l2).fit(np.full(shape, 0.1), y)
    assert not model.coef_.any()
    assert expit(model.intercept_) == pytest.approx(y.mean())


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[0], [1], [2], [3]], [0, 0, 1, 1]),
        ([[0], [0], [0], [1], [1]], [0, 1, 0, 1, 1]),
        ([[0, 1], [0, 1], [1, 0], [1, 0], [1, 1], [0, 0]], [0, 1, 0, 1, 1, 0]),
        simulate(20, 100),
    ],
)
def test_separable_data_warn_only_without_a_penalty(X, y):
    with pytest.warns(UserWarning, match="separable") as caught:
        assert np.isfinite(LogisticRegression(l2=0).fit(X, y).coef_).all()
    assert caught[0].filename == __file__
    sizes = [np.linalg.norm(LogisticRegression(l2=l2).fit(X, y).coef_) for l2 in (1, 1e-3, 1e-6)]
    assert sizes[0] < sizes[1] < sizes[2]


def test_a_class_weight_counts_as_copies():
    X, y = simulate(60, 5)
    weighted = LogisticRegression(1, 1, class_weight={True: 2}).fit(X, y)
    copied = LogisticRegression(1, 1).fit(np.vstack([X, X[y]]), np.append(y, y[y]))
    assert weighted.predict_proba(X) == pytest.approx(copied.predict_proba(X))


@pytest.mark.parametrize("setting", [{"l1": -1}, {"l2": np.nan}, {"l2": "1"}, {"class_weight": 2}])
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        LogisticRegression(**setting).fit(*simulate(20, 2))


def test_reference_figures():
    heart, yeast = datasets.heart(), datasets.yeast_expression("respiration")
    model = Pipeline(Imputer(), OneHotEncoder(), StandardScaler(), LogisticRegression())
    auc = cross_validate(model, heart.X, heart.y, heart.positive, FOLDS).auc
    assert auc == pytest.approx(0.905, abs=0.01)
    scores = cross_validate(model, yeast.X, yeast.y, yeast.positive, FOLDS).scores
    assert metrics.roc(yeast.y, scores, yeast.positive).auc == pytest.approx(0.948, abs=0.002)
    curve = metrics.precision_recall(yeast.y, scores, yeast.positive)
    assert curve.average_precision == pytest.approx(0.093, abs=0.002)


@pytest.mark.parametrize(("l1", "l2"), [(0, 0.5), (1, 0), (0.001, 1)])
def test_fifty_thousand_genes_fit_in_memory(l1, l2):
    X, y = simulate(100, 50_000)
    tracemalloc.start()
    model = LogisticRegression(l1, l2).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * X.nbytes
    assert_optimal(model, X, y, l1, l2)


@pytest.mark.parametrize("share", [1, 0.5, 0])
def test_the_path_passes_through_the_separate_fits(share):
    data = datasets.leukemia()
    path = coefficient_path(data.X, data.y, "ALL", l1_share=share)
    for row in (3, 15, 29):
        strength = path.intercepts.index[row]
        model = LogisticRegression(strength * share, strength * (1 - share)).fit(data.X, data.y)
        theta = path.coefficients.iloc[row].to_numpy()
        assert theta == pytest.approx(-model.coef_, abs=1e-4)  # "ALL" sorts first
        assert ((theta == 0) == (model.coef_ == 0)).all()
        f = path.log_odds(data.X)[:, row]
        assert f == pytest.approx(-model.decision_function(data.X), abs=1e-4)
        errors = path.errors(data.X, data.y).iloc[row]
        assert errors["log loss"] == pytest.approx(-model.log_likelihood_ / 38, abs=1e-6)
        assert errors["error rate"] == pytest.approx(1 - model.score(data.X, data.y))


def test_the_lasso_path_starts_empty_and_never_outgrows_the_samples():
    used = coefficient_path(*simulate(20, 300)).table()["features used"]
    assert used.iloc[0] == 0 < used.iloc[1] and used.max() < 20


@pytest.mark.parametrize("setting", [{"strengths": [1, 0]}, {"strengths": []}, {"l1_share": 2}])
def test_bad_path_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        coefficient_path(*simulate(20, 2), **setting)
