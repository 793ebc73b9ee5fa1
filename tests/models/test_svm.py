import numpy as np
import pytest
from sklearn.metrics import pairwise
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC
from tqdm import tqdm

from mlbio_lab import SVM, StandardScaler, datasets, kernels
from mlbio_lab.explore.points import DATASETS, built_in


def noisy(n, p, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, p))
    return X, np.where(X[:, 0] + X[:, 1] ** 2 + rng.normal(size=n) > 1, 1, -1)


def assert_optimal(model, X, y, tolerance=1e-4):
    """The Karush-Kuhn-Tucker conditions, which hold at the optimum and nowhere else."""
    alpha, margin = model.alpha_, y * model.decision_function(X)
    assert alpha.min() >= 0 and alpha.max() <= model.C
    assert abs(alpha @ y) <= 1e-6 * alpha.max()
    assert (margin[alpha < model.C] >= 1 - tolerance).all()
    assert (margin[alpha > 0] <= 1 + tolerance).all()
    assert np.allclose(model.slack_, np.maximum(0, 1 - margin), atol=tolerance)


def test_the_margin_is_two_over_the_length_of_w():
    model = SVM(C=100, kernel="linear").fit([[0, 0], [3, 4]], [-1, 1])
    assert model.margin_ == pytest.approx(5)
    assert model.coef_ == pytest.approx([0.24, 0.32])
    assert model.intercept_ == pytest.approx(-1)


@pytest.mark.parametrize("C", [0.2, 1, 30])
@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"kernel": "linear"}, {"kernel": "linear"}),
        ({"kernel": "polynomial"}, {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 1}),
        ({"width": 0.5}, {"gamma": 2}),
        ({"kernel": "pearson"}, {"kernel": lambda X, Z: 1 + np.corrcoef(X, Z)[: len(X), len(X) :]}),
        ({"class_weight": "balanced"}, {"class_weight": "balanced"}),
        ({"class_weight": {1: 5}}, {"class_weight": {1: 5}}),
    ],
)
def test_matches_scikit_learn(C, ours, theirs):
    X, y = noisy(121, 4)
    X, new = StandardScaler().fit_transform(X), noisy(50, 4, seed=1)[0]
    expected = SVC(C=C, tol=1e-7, **theirs).fit(X, y).decision_function(new)
    assert np.allclose(SVM(C, **ours).fit(X, y).decision_function(new), expected, atol=3e-3)


def test_b_is_midway_when_the_optimum_leaves_it_free():
    X, y = noisy(121, 4)
    f = SVM(C=0.01, class_weight="balanced").fit(X, y).decision_function(X)
    assert f[y > 0].max() == pytest.approx(-f[y < 0].min())


def test_several_classes_are_one_against_the_rest():
    X, y = noisy(90, 3)[0], np.arange(90) % 3
    expected = OneVsRestClassifier(SVC(gamma=0.5, tol=1e-7)).fit(X, y).decision_function(X)
    assert np.allclose(SVM(width=1).fit(X, y).decision_function(X), expected, atol=1e-4)


@pytest.mark.parametrize("dataset", DATASETS)
@pytest.mark.parametrize("C", [0.01, 1, 100, 10_000])
def test_converges_at_every_corner_of_the_explorer(dataset, C):
    points = built_in(dataset, 1 / 3)
    X = StandardScaler().fit_transform(points.xy[~points.held_out])
    y = 2 * points.codes[~points.held_out] - 1
    settings = [{"kernel": "linear"}, *({"width": width} for width in (0.1, 0.5, 10))]
    for setting in settings + [{"kernel": "polynomial", "degree": d} for d in (1, 3, 5)]:
        assert_optimal(SVM(C, **setting).fit(X, y), X, y, tolerance=1e-3)


@pytest.mark.parametrize("seed", range(40))
def test_is_optimal_on_awkward_small_problems(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(2, 40))
    X = rng.integers(3, size=(n, rng.integers(1, 4))).astype(float)  # duplicates and conflicts
    y = np.append(rng.choice([-1, 1], n - 2, p=[0.8, 0.2]), [-1, 1])
    for kernel in ("linear", "polynomial", "rbf"):
        assert_optimal(SVM(10 ** rng.uniform(-3, 4), kernel).fit(X, y), X, y)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("C", [0.1, 10_000])
def test_is_optimal_beyond_one_working_set(kernel, C):
    X, y = noisy(2500, 2)
    assert_optimal(SVM(C, kernel).fit(X, y), X, y)


@pytest.mark.parametrize(("n", "C"), [(700, 1), (2000, 1), (900, 10_000)])
def test_is_optimal_with_a_crowd_on_the_margin(n, C):
    X, y = noisy(n, 2)
    model = SVM(C, width=0.1).fit(X, y)
    assert np.sum((model.alpha_ > 0) & (model.alpha_ < C)) > 200
    assert_optimal(model, X, y, tolerance=1e-3)


def test_solves_unscaled_biopsies(cancer):
    y = np.where(cancer.y == "malignant", 1, -1)
    assert_optimal(SVM(kernel="linear").fit(cancer.X, y), cancer.X, y, tolerance=1e-3)


def test_refuses_what_rounding_would_decide():
    X, y = noisy(60, 2)
    with pytest.raises(ValueError, match="Scale the features"):
        SVM(kernel="linear").fit(X * 1e9, y)


def test_only_support_vectors_matter():
    data = datasets.blobs(60)
    model = SVM(kernel="linear").fit(data.X, data.y)
    again = SVM(kernel="linear").fit(data.X.iloc[model.support_], data.y.iloc[model.support_])
    assert np.allclose(model.coef_, again.coef_, atol=1e-5)


def test_precomputed_and_callable_kernels_agree_with_the_named_one():
    (X, y), new = noisy(60, 3), noisy(9, 3, seed=1)[0]
    expected = SVM(width=1).fit(X, y).decision_function(new)
    precomputed = SVM(kernel="precomputed").fit(kernels.rbf(X, X), y)
    assert np.allclose(precomputed.decision_function(kernels.rbf(new, X)), expected, atol=1e-5)
    assert np.allclose(SVM(kernel=kernels.rbf).fit(X, y).decision_function(new), expected)


def test_kernels_match_their_formulas():
    X, Z = noisy(7, 5)[0], noisy(4, 5, seed=1)[0]
    assert np.allclose(kernels.rbf(X, Z, width=2), pairwise.rbf_kernel(X, Z, gamma=1 / 8))
    assert np.allclose(kernels.polynomial(X, Z, 3), pairwise.polynomial_kernel(X, Z, 3, 1, 1))
    assert np.allclose(kernels.pearson(X, Z), 1 + np.corrcoef(X, Z)[:7, 7:])
    assert kernels.pearson([[0.1, 0.1, 0.1]], [[1, 2, 4]]) == 1


def test_the_quadratic_kernel_is_a_dot_product_after_lifting():
    X = noisy(6, 2)[0]
    lifted = np.c_[np.sqrt(2) * X[:, 0] * X[:, 1], X**2]
    assert np.allclose(kernels.polynomial(X, X, 2, constant=0), lifted @ lifted.T)


def test_a_long_fit_shows_that_it_is_working(monkeypatch):
    bars = []
    monkeypatch.setattr("mlbio_lab.core.progress.PATIENCE", 0)
    monkeypatch.setattr(tqdm, "__init__", lambda _, **settings: bars.append(settings["desc"]))
    for method in ("update", "close"):
        monkeypatch.setattr(tqdm, method, lambda _: None)
    SVM().fit(*noisy(60, 2))
    assert bars == ["Fitting the SVM"]
