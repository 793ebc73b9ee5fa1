"""LDA and Fisher's discriminant."""

import tracemalloc

import numpy as np
import pytest
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_score

from mlbio_lab import LDA, FisherDiscriminant, datasets, fisher_criterion

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
both = pytest.mark.parametrize("Model", [LDA, FisherDiscriminant])
NORMAL = np.array([[0.0, 0], [1, 2], [2, 1]])
SIX, LABELS = np.vstack([NORMAL, NORMAL + [3, 0]]), [0, 0, 0, 1, 1, 1]


def simulate(sizes, p, seed=0, stretch=1):
    rng = np.random.default_rng(seed)
    y = np.repeat(range(len(sizes)), sizes)
    X = rng.normal(size=(len(y), p)) + rng.normal(size=(len(y), 1))
    X[y == 1, 0] *= stretch
    return X + rng.normal(size=(len(sizes), p))[y], y


def unit(w):
    return w / np.linalg.norm(w)


def test_six_samples_by_hand():
    fisher, lda = FisherDiscriminant().fit(SIX, LABELS), LDA().fit(SIX, LABELS)
    assert [*fisher.coef_, fisher.intercept_] == pytest.approx([2, -1, -4])
    assert [*lda.coef_, lda.intercept_] == pytest.approx([4, -2, -8])
    assert fisher_criterion(*np.split(SIX @ fisher.coef_, 2)) == pytest.approx(6)
    assert fisher_criterion(*np.split(SIX[:, 0], 2)) == pytest.approx(4.5)
    assert abs(unit(lda.coef_) @ unit([1, 1])) > 0.3  # the boundary is not along the long axis


@pytest.mark.parametrize("sizes", [(30, 70), (20, 30, 50)])
def test_lda_agrees_with_scikit_learn_apart_from_the_divisor(sizes):
    X, y = simulate(sizes, 5)
    theirs, ours = LinearDiscriminantAnalysis("lsqr").fit(X, y), LDA().fit(X, y)
    share, prior = (100 - len(sizes)) / 100, np.log(theirs.priors_)
    prior = prior[1] - prior[0] if len(sizes) == 2 else prior
    expected = share * (theirs.decision_function(X) - prior) + prior
    difference = ours.decision_function(X) - expected
    # With several classes, only the differences between a sample's scores mean anything.
    assert (
        np.ptp(difference, axis=1).max() < 1e-7 if len(sizes) > 2 else abs(difference).max() < 1e-7
    )


def test_no_direction_beats_fishers():
    X, y = simulate((15, 60), 3, stretch=4)
    w = FisherDiscriminant().fit(X, y).coef_
    others = w + np.random.default_rng(0).normal(0, 0.05, (200, 3))
    J = [fisher_criterion(X[y == 1] @ v, X[y == 0] @ v) for v in [w, *others]]
    assert np.argmax(J) == 0


@pytest.mark.parametrize(("height", "copies"), [(1, 1), (1, 10), (0.25, 1), (0.25, 10)])
def test_lda_and_fisher_differ_only_when_sizes_and_covariances_do(height, copies):
    X = np.vstack([NORMAL, np.tile(NORMAL * [1, height] + [3, 0], (copies, 1))])
    y = np.arange(len(X)) > 2
    u, v = (unit(Model().fit(X, y).coef_) for Model in (LDA, FisherDiscriminant))
    assert np.allclose(u, v) == (height == 1 or copies == 1)


@pytest.mark.parametrize("p", [15, 60])
def test_shrinkage_follows_its_formula(p):
    X, y = simulate((8, 12), p)
    model = LDA().fit(X, y)
    R = X - model.means_[y]
    assert model.shrinkage_ == pytest.approx(ledoit_wolf_shrinkage(R / R.std(axis=0)))
    S = R.T @ R / 18
    S = (1 - model.shrinkage_) * S + model.shrinkage_ * np.diag(S.diagonal())
    assert model.coef_ == pytest.approx(np.linalg.solve(S, model.means_[1] - model.means_[0]))


@both
@pytest.mark.parametrize("p", [4, 90])
def test_units_order_and_constant_columns_do_not_matter(Model, p):
    X, y = simulate((20, 30), p)
    f = Model().fit(X, y).decision_function(X)
    scaled = X * np.resize([1e-9, 1e9, 1], p)
    for table in (scaled, X + 1e9, np.c_[X, np.full(50, 0.1)]):
        model = Model().fit(table[::-1], np.where(y, "a", "b")[::-1])
        assert model.decision_function(table) == pytest.approx(-f, rel=1e-4, abs=1e-4)


@both
def test_degenerate_tables(Model):
    X, y = simulate((20, 30), 3)
    twins = np.c_[X, X[:, 0]]
    expected = Model().fit(X, y).decision_function(X)
    assert Model().fit(twins, y).decision_function(twins) == pytest.approx(expected, abs=1e-5)
    assert Model().fit(np.c_[X, y], y).score(np.c_[X, y], y) == 1
    assert Model().fit([[0, 1], [1, 3]], [0, 1]).predict([[0, 1], [1, 3]]).tolist() == [0, 1]
    assert Model().fit(X[19:], y[19:]).score(X[19:], y[19:]) > 0.9  # a class of one
    assert Model().fit(np.ones((50, 2)), y).predict([[1, 1]]) == 1
    with pytest.raises(ValueError, match="shrinkage"):
        Model(shrinkage=2).fit(X, y)


@both
@pytest.mark.parametrize("load", [datasets.leukemia, datasets.srbct])
def test_defaults_suit_more_genes_than_samples(Model, load):
    data = load()
    assert cross_val_score(Model(), data.X.to_numpy(), data.y, cv=4).mean() > 0.9


@both
def test_fifty_thousand_genes_fit_in_memory(Model):
    X, y = simulate((50, 50), 50_000)
    tracemalloc.start()
    model = Model().fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * X.nbytes and model.score(X, y) == 1
