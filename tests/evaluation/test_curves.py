"""ROC and precision-recall curves, and the test of an AUC."""

from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from scipy.stats import hypergeom, mannwhitneyu
from sklearn import metrics as oracle
from sklearn.model_selection import StratifiedKFold

from mlbio_lab import (
    LogisticRegression,
    Pipeline,
    StandardScaler,
    cross_validate,
    datasets,
    metrics,
    positive_scores,
)

TEN = np.array([sign == "+" for sign in "++---+-+-+"])
SCORES = np.array([0.95, 0.93, 0.87, 0.85, 0.85, 0.85, 0.76, 0.53, 0.43, 0.25])
seeds = pytest.mark.parametrize("seed", range(5))


def simulate(seed, n, positives, decimals=1, shift=0.5):
    rng = np.random.default_rng(seed)
    y = rng.permutation(n) < positives
    return y, (shift * y + rng.normal(size=n)).round(decimals)


def test_ten_samples_by_hand():
    curve = metrics.roc(TEN, SCORES)
    assert curve.fpr == approx([0, 0, 0, 0.2, 0.6, 0.8, 0.8, 1, 1])
    assert curve.tpr == approx([0, 0.2, 0.4, 0.4, 0.6, 0.6, 0.8, 0.8, 1])
    assert curve.auc == approx(0.56)
    assert metrics.precision_recall(TEN, SCORES).average_precision == approx(0.70)
    assert [metrics.roc(TEN, SCORES + d * TEN).auc for d in (-1e-3, 1e-3)] == approx([0.52, 0.6])


def test_a_small_fpr_with_a_poor_precision():
    levels = [0.8, 0.7, 0.5, 0.1, 0.01, 0.001, 0]
    tp, fp = [0, 6, 6, 7, 9, 16, 22, 23], [0, 1, 2, 2, 6, 168, 3718, 4861]
    scores = np.concatenate([np.repeat(levels, np.diff(n)) for n in (tp, fp)])
    point = metrics.roc(np.arange(4884) < 23, scores).at(0.01)
    assert [point.fpr, point.precision] == approx([0.035, 0.087], abs=5e-4)


@seeds
@pytest.mark.parametrize("decimals", [0, 1, 9])
def test_curves_agree_with_scikit_learn(seed, decimals):
    y, scores = simulate(seed, 120, 30, decimals)
    curve, pr = metrics.roc(y, scores), metrics.precision_recall(y, scores)
    expected = oracle.roc_curve(y, scores, drop_intermediate=False)
    np.testing.assert_allclose([curve.fpr, curve.tpr, curve.thresholds], expected)
    precision, recall, _ = oracle.precision_recall_curve(y, scores)
    np.testing.assert_allclose([pr.precision, pr.recall], [precision[-2::-1], recall[-2::-1]])
    assert curve.auc == approx(oracle.roc_auc_score(y, scores))
    assert pr.average_precision == approx(oracle.average_precision_score(y, scores))


@seeds
def test_only_the_order_of_the_scores_matters(seed):
    y, scores = simulate(seed, 50, 20)
    rows, before = np.random.default_rng(seed).permutation(50), scores.copy()
    curve, names = metrics.roc(y, scores), np.where(y, "cancer", "normal")
    for moved in (scores, scores * 1e-9, scores * 1e9, scores + 1e9):
        other = metrics.roc(names[rows], moved[rows], "cancer")
        assert (other.auc, other.p_value) == (curve.auc, curve.p_value)
        np.testing.assert_array_equal([other.tp, other.fp], [curve.tp, curve.fp])
    np.testing.assert_array_equal(scores, before)


@pytest.mark.parametrize("threshold", [np.inf, 1, 0.95, 0.86, 0.85, 0.25, 0, -np.inf])
def test_an_operating_point_is_a_confusion_matrix(threshold):
    called = np.greater_equal(SCORES, threshold)
    assert metrics.roc(TEN, SCORES).at(threshold) == metrics.confusion(TEN, called)


def test_one_score_for_all():
    curve = metrics.roc(TEN, np.ones(10))
    assert (curve.auc, curve.p_value) == (0.5, 1)


def test_a_positive_class_that_sorts_first(cancer):
    X, y = cancer.X[["worst area"]], cancer.y.map({"malignant": "cancer", "benign": "normal"})
    scores = positive_scores(LogisticRegression().fit(X, y), X, "cancer")
    assert metrics.roc(y, scores, "cancer").auc == approx(0.970, abs=1e-3)


@seeds
@pytest.mark.parametrize("positives", [1, 4, 8])
def test_p_value_counts_every_shuffle_with_ties(seed, positives):
    y, scores = simulate(seed, 10, positives, decimals=0)
    shuffles = (np.isin(range(10), rows) for rows in combinations(range(10), positives))
    null = np.array([metrics.roc(shuffle, scores).auc for shuffle in shuffles])
    curve = metrics.roc(y, scores)
    assert curve.p_value == approx(np.mean(null >= curve.auc))


@pytest.mark.parametrize(
    "n, positives, decimals, method",
    [
        (40, 15, 9, "exact"),
        (140, 70, 9, "exact"),
        (900, 200, 1, "asymptotic"),
        (900, 700, 9, "asymptotic"),
    ],
)
def test_p_value_agrees_with_scipy(n, positives, decimals, method):
    y, scores = simulate(0, n, positives, decimals, shift=0.2)
    expected = mannwhitneyu(scores[y], scores[~y], alternative="greater", method=method).pvalue
    assert metrics.roc(y, scores).p_value == approx(expected, rel=1e-6)


def test_p_value_of_two_scores_is_fishers_exact_test():
    y, called = np.arange(1000) < 3, np.isin(range(1000), [0, 500])
    assert metrics.roc(y, called).p_value == approx(hypergeom.sf(0, 1000, 3, 2))


@pytest.mark.parametrize("curve", [metrics.roc, metrics.precision_recall])
@pytest.mark.parametrize(
    "y, scores, message",
    [
        ([0, 1], [0.1, np.nan], "NaN or infinity"),
        ([0, 1], [0.1, np.inf], "NaN or infinity"),
        ([0, 1], ["low", "high"], "must be numbers"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], "one value for each sample"),
        ([0, 1, 1], [0.1, 0.2], "lengths must match"),
        ([1, 1], [0.1, 0.2], "one class"),
        ([], [], "empty"),
        (["cancer", "normal"], [0.9, 0.1], "Say which class is positive"),
    ],
)
def test_bad_input_says_what_to_change(curve, y, scores, message):
    with pytest.raises(ValueError, match=message):
        curve(y, scores)


def test_yeast_respiration_reference_figure():
    yeast = datasets.yeast_expression("respiration")
    model = Pipeline(StandardScaler(), LogisticRegression())
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    scores = cross_validate(model, yeast.X, yeast.y, "respiration", folds).scores
    assert metrics.roc(yeast.y, scores, "respiration").auc == approx(0.948, abs=0.002)
    curve = metrics.precision_recall(yeast.y, scores, "respiration")
    assert curve.average_precision == approx(0.093, abs=0.002)
