"""Selecting features, and the leak that comes of doing it before the split."""

import tracemalloc
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_ind

from mlbio_lab import KNN, LeaveOneOut, Pipeline, SelectByGA, SelectByT, cross_validate
from mlbio_lab.features.selection import welch_t
from mlbio_lab.models.genetic import leave_one_out_accuracy


def sample(n=40, p=30, classes=2, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(n) % (classes + 1) % classes)  # unequal classes
    return rng.normal(size=(n, p)) * (1 + y[:, None]), y


def scipy_t(a, b):
    return np.abs(ttest_ind(a, b, equal_var=False).statistic)


def test_t_by_hand():
    X = pd.DataFrame({"B": [10, 20, 30, 0, 10, 20], "A": [7, 8, 9, 3, 4, 5]}, index=list("uvwxyz"))
    select = SelectByT(1).fit(X, ["ill"] * 3 + ["healthy"] * 3)
    assert select.t_ == pytest.approx([1.225, 4.899], abs=5e-4)
    pd.testing.assert_frame_equal(select.transform(X[["A", "B"]]), X[["A"]].astype(float))


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 50), (1, 1e9)])
def test_t_agrees_with_scipy_in_any_units(scale, offset):
    X, y = sample(p=2000)
    expected = scipy_t(X[y == 0], X[y == 1])
    select = SelectByT(10)
    chosen = select.fit_transform(X * scale + offset, y)
    np.testing.assert_allclose(select.t_, expected, atol=1e-5 if offset > 100 else 1e-9)
    assert select.selected_.tolist() == np.argsort(-expected)[:10].tolist()
    np.testing.assert_array_equal(chosen, select.transform(X * scale + offset))


def test_several_classes_take_the_best_against_the_rest():
    X, y = sample(classes=3)
    expected = np.max([scipy_t(X[y == c], X[y != c]) for c in range(3)], axis=0)
    np.testing.assert_allclose(SelectByT().fit(X, y).t_, expected)


def test_t_of_many_folds_at_once_ignores_the_other_rows():
    X, y = sample()
    used = np.arange(40) % 4 != np.arange(4)[:, None]
    expected = [scipy_t(X[rows & (y == 1)], X[rows & (y == 0)]) for rows in used]
    np.testing.assert_allclose(welch_t(X, used & (y == 1), used & (y == 0)), expected)


def test_constant_perfect_and_duplicate_columns():
    X, y = sample(p=1)
    X = np.c_[np.full(40, 0.1), X, X, np.where(y, 0.1, 0.7), np.zeros(40)]
    select = SelectByT(99).fit(X, y)
    assert select.t_[[0, 3, 4]].tolist() == [0, np.inf, 0]
    assert select.selected_.tolist() == [3, 1, 2, 0, 4]


@pytest.mark.parametrize("selector", [SelectByT(3), SelectByGA(3, generations=4)], ids=repr)
def test_row_order_and_class_spelling_change_nothing(selector):
    X, y = sample(seed=1)
    before, order = X.copy(), np.random.default_rng(0).permutation(40)
    first = selector.fit(X, y).selected_.tolist()
    assert selector.fit(X[order], np.where(y, "a", "b")[order]).selected_.tolist() == first
    np.testing.assert_array_equal(X, before)


@pytest.mark.parametrize("kind", [SelectByT, SelectByGA])
def test_bad_input_says_what_to_change(kind):
    X, y = sample()
    for act, message in [
        (lambda: kind().fit(X), r"fit\(X, y\)"),
        (lambda: kind().transform(X), "not fitted"),
        (lambda: kind(0).fit(X, y), "n must be"),
        (lambda: kind().fit(X, y * 0), "one class"),
        (lambda: kind().fit_transform(X * np.nan, y), "Imputer"),
    ]:
        with pytest.raises(ValueError, match=message):
            act()


def test_t_needs_two_of_each_class():
    with pytest.raises(ValueError, match="two samples"):
        SelectByT().fit([[1], [2], [3]], [0, 0, 1])


@pytest.mark.parametrize(
    "setting", [{"k": 40}, {"population": 1}, {"generations": -1}, {"mutation": 2}]
)
def test_bad_search_settings_are_named(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        SelectByGA(**setting).fit(*sample())


@pytest.mark.parametrize("k", [1, 4, 5])
def test_fitness_is_leave_one_out_even_with_duplicates_and_ties(k):
    X, y = sample(p=2, classes=3)
    expected = cross_validate(KNN(k), X.round(), y, folds=LeaveOneOut()).accuracy
    assert leave_one_out_accuracy(X.round(), y, k) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_a_pair_that_works_only_together(seed):
    X = np.random.default_rng(seed).normal(size=(120, 8))
    y = X[:, 2] * X[:, 5] > 0
    search = SelectByGA(2, generations=30, mutation=0.5, random_state=seed).fit(X, y)
    assert search.selected_.tolist() == [2, 5]
    best = max(leave_one_out_accuracy(X[:, pair], y, 5) for pair in combinations(range(8), 2))
    assert search.history_[-1] == best and len(search.history_) == 31
    assert (np.diff(search.history_) >= 0).all()


def test_a_search_among_too_few_features_keeps_them_all():
    assert SelectByGA(5).fit(*sample(p=2)).selected_.tolist() == [0, 1]


def test_the_search_flatters_itself_on_noise_but_not_in_a_pipeline():
    model, y = Pipeline(SelectByGA(3, generations=5), KNN()), np.arange(40) % 2
    noise = np.random.default_rng(0).normal(size=(8, 40, 50))
    results = [cross_validate(model, X, y, folds=3, keep_models=True) for X in noise]
    assert np.mean([m[0].history_[-1] for result in results for m in result.models]) > 0.7
    assert np.mean([result.accuracy for result in results]) == pytest.approx(0.5, abs=0.1)


def test_the_oracle_at_full_size():
    leaky, honest = [], []
    tracemalloc.start()
    try:
        for seed in range(6):
            rng = np.random.default_rng(seed)
            X, y = rng.standard_normal((100, 100_000)), rng.permutation([0, 1] * 50)
            leaky.append(cross_validate(KNN(5), SelectByT(20).fit_transform(X, y), y).accuracy)
            honest.append(cross_validate(Pipeline(SelectByT(20), KNN(5)), X, y).accuracy)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert np.mean(leaky) == pytest.approx(0.93, abs=0.03) and min(leaky) > 0.85
    assert np.mean(honest) == pytest.approx(0.52, abs=0.06) and max(honest) < 0.7
    assert peak < 2.5 * X.nbytes  # the table, one training set, and little else
