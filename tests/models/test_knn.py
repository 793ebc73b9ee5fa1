import tracemalloc

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from mlbio_lab import KNN, RoteLearner
from mlbio_lab.solvers.distances import squared_distances


def test_income_decides_the_distance():
    d2 = squared_distances(np.array([[1.65, 48, 6000]]), np.array([[1.82, 75, 8000]]))
    assert np.sqrt(d2[0, 0]) == pytest.approx(2000.18, abs=0.005)


@pytest.mark.parametrize("p", [2, 300])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e9)])
def test_distances_keep_their_digits(p, scale, offset):
    A = np.random.default_rng(p).normal(size=(40, p)) * scale + offset
    A[0] += 1e9 * scale  # one wild sample drags the centre away from all the others
    assert np.allclose(squared_distances(A, A), cdist(A, A, "sqeuclidean"), rtol=1e-9, atol=0)


@pytest.mark.parametrize("k", [1, 4, 15, 90])
@pytest.mark.parametrize("weights", ["uniform", "inverse_square"])
def test_matches_scikit_learn(k, weights):
    rng = np.random.default_rng(k)
    X, y, new = rng.normal(size=(90, 4)), rng.integers(3, size=90), rng.normal(size=(2000, 4))
    peer = KNeighborsClassifier(k, weights="uniform" if weights == "uniform" else lambda d: d**-2)
    ours = KNN(k, weights).fit(X, y)
    assert np.allclose(ours.predict_proba(new), peer.fit(X, y).predict_proba(new))
    assert (ours.predict(new) == peer.predict(new)).all()


def test_samples_tied_at_the_edge_share_the_last_place():
    model = KNN(k=2).fit([[0.0], [0.3], [-0.1], [0.3], [5]], list("aabbb"))
    # One place is a's. The other is split three ways: a, b, b.
    assert model.predict_proba([[0.1]])[0] == pytest.approx([2 / 3, 1 / 3])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("weights", ["uniform", "inverse_square"])
def test_row_order_never_matters_on_a_lattice(seed, weights):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(4, size=(60, 2)) / 10, rng.integers(2, size=60)
    new, order = rng.integers(8, size=(50, 2)) / 20, rng.permutation(60)
    for k in (1, 4, 9):
        first, second = KNN(k, weights).fit(X, y), KNN(k, weights).fit(X[order], y[order])
        assert np.allclose(first.predict_proba(new), second.predict_proba(new), rtol=0, atol=2e-12)
        assert (first.predict(new) == second.predict(new)).all()


def test_an_even_vote_goes_to_the_class_that_sorts_first():
    for y in (["normal", "cancer"], ["cancer", "normal"]):
        assert KNN(k=2).fit([[0], [1]], y).predict([[0.2]]) == ["cancer"]


def test_an_exact_match_takes_the_whole_weighted_vote():
    model = KNN(3, "inverse_square").fit([[0], [1], [1.1]], list("abb"))
    assert model.predict_proba([[0]]).tolist() == [[1, 0]]


def test_k_above_n_is_refused():
    with pytest.raises(ValueError, match="lower k"):
        KNN(k=3).fit([[0], [1]], [0, 1])


def test_prediction_is_in_bounded_memory():
    rng = np.random.default_rng(0)
    model, new = KNN().fit(rng.normal(size=(4000, 3)), np.arange(4000) % 2), rng.random((4000, 3))
    tracemalloc.start()
    model.predict(new)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4000 * 4000 * 8 / 5


def test_the_rote_learner_knows_exact_matches_only():
    model = RoteLearner().fit([[1, "A"], [2, "C"], [3, "C"]], ["yes", "no", "no"])
    new = [[1, "A"], [1.001, "A"], [1, "T"]]
    assert model.recognises(new).tolist() == [True, False, False]
    assert model.predict(new).tolist() == ["yes", "no", "no"]
    assert model.predict_proba(new)[1] == pytest.approx([2 / 3, 1 / 3])
