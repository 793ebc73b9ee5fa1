"""The confusion matrix, its rates, and the cheapest threshold."""

import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics as oracle

from mlbio_lab import metrics
from mlbio_lab.evaluation.confusion import Confusion

seeds = pytest.mark.parametrize("seed", range(5))


def test_calling_everything_negative():
    counts = metrics.confusion([1] * 10 + [0] * 9990, [0] * 10_000)
    assert (counts.accuracy, counts.recall, counts.f1) == (0.999, 0, 0)
    assert math.isnan(counts.precision) and math.isnan(counts.mcc)
    assert "precision undefined" in repr(counts)


def test_rates_worked_by_hand():
    c = Confusion(tp=40, fn=60, fp=160, tn=5000)
    rates = [c.precision, c.recall, c.specificity, c.npv, c.fpr, c.f1, c.mcc, c.error_rate]
    assert rates == approx([0.2, 0.4, 0.969, 0.988, 0.031, 0.267, 0.263, 0.042], abs=5e-4)


def test_the_more_accurate_matrix_costs_more():
    pair = [Confusion(150, 40, 60, 250), Confusion(250, 45, 5, 200)]
    assert [(c.accuracy, c.cost(tp=-1, fn=100, fp=1)) for c in pair] == [(0.8, 3910), (0.9, 4255)]


@seeds
@pytest.mark.parametrize("classes", [["cancer", "normal"], ["cancer", "benign", "normal"]])
def test_rates_agree_with_scikit_learn(seed, classes):
    y, predicted = np.random.default_rng(seed).choice(classes, (2, 80))
    c, masks = metrics.confusion(y, predicted, "cancer"), (y == "cancer", predicted == "cancer")
    assert [c.tn, c.fp, c.fn, c.tp] == oracle.confusion_matrix(*masks).ravel().tolist()
    for name in ["accuracy", "balanced_accuracy", "precision", "recall", "f1"]:
        assert getattr(c, name) == approx(getattr(oracle, f"{name}_score")(*masks))
    assert c.mcc == approx(oracle.matthews_corrcoef(*masks))
    assert c.npv == approx(oracle.precision_score(*masks, pos_label=False))


@pytest.mark.parametrize("no, yes", [(0, 1), (-1, 1), (False, True), (0.0, 1.0)])
def test_the_positive_class_is_implied_for_numbers(no, yes):
    assert metrics.confusion([yes, yes, no], [yes, no, no]) == Confusion(1, 1, 0, 1)


def test_a_test_set_of_negatives_alone():
    assert metrics.confusion(["well"] * 3, ["well"] * 3, "ill") == Confusion(0, 0, 0, 3)


def test_mcc_of_huge_counts_does_not_overflow():
    assert Confusion(*np.array([9, 1, 1, 9]) * 10**9).mcc == approx(0.8)


def test_prevalence_changes_precision_but_not_recall():
    rare = Confusion(tp=99, fn=1, fp=1, tn=99).at_prevalence(0.01)
    assert [rare.tp, rare.fn, rare.fp, rare.tn] == approx([99, 1, 99, 9801])
    assert [rare.precision, rare.recall, rare.specificity] == approx([0.5, 0.99, 0.99])


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: metrics.confusion(["a", "b"], ["a", "b"]), "Say which class is positive"),
        (lambda: metrics.confusion(["a", "b"], ["a", "b"], "c"), "not among the classes"),
        (lambda: metrics.confusion([0, 1], [0, 1, 1]), "lengths must match"),
        (lambda: metrics.confusion([], []), "empty"),
        (lambda: metrics.confusion([0, np.nan], [0, 1]), "missing"),
        (lambda: metrics.confusion([0, 1], [0.2, 0.9]), "not scores"),
        (lambda: metrics.confusion(["a", "b"], [0, 1], "a"), "spelled as in y"),
        (lambda: metrics.confusion(["ill", "well"], ["Ill", "well"], "ill"), "spelled as in y"),
        (lambda: Confusion(1, -1, 0, 0), "fn must be"),
        (lambda: Confusion(1, 1, 1, 1).cost(fn=np.nan), "cost of fn"),
        (lambda: Confusion(1, 1, 1, 1).at_prevalence(2), "prevalence must be"),
        (lambda: Confusion(0, 0, 1, 1).at_prevalence(0.1), "both classes"),
        (lambda: metrics.cheapest_threshold([0, 1], [0, 1], fn=-1), "cost of a miss"),
        (lambda: metrics.cheapest_threshold([0, 1], [0, 1], prevalence=5), "prevalence must be"),
    ],
)
def test_bad_input_says_what_to_change(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@seeds
@pytest.mark.parametrize("fn, fp", [(1, 1), (10, 1), (1, 3)])
def test_cheapest_threshold_is_the_highest_of_the_cheapest(seed, fn, fp):
    rng = np.random.default_rng(seed)
    ill = rng.random(60) < 0.3
    scores = (ill + rng.normal(size=60)).round(1)
    candidates = [np.inf, *np.unique(scores)[::-1]]
    best = min(candidates, key=lambda t: metrics.confusion(ill, scores >= t).cost(fn=fn, fp=fp))
    y = pd.Series(np.where(ill, "cancer", "normal"))
    assert metrics.cheapest_threshold(y, scores, "cancer", fn=fn, fp=fp) == best
    assert metrics.cheapest_threshold(y[::-1], scores[::-1], "cancer", fn=fn, fp=fp) == best


def test_true_probabilities_are_cut_at_the_ratio_of_the_costs():
    percent = np.repeat(np.arange(100), 100)
    ill = np.tile(np.arange(100), 100) < percent
    assert metrics.cheapest_threshold(ill, percent / 100, fn=10, fp=1) == 0.10  # first above 1/11


def test_prevalence_acts_like_more_negatives():
    rng = np.random.default_rng(0)
    ill = np.arange(200) < 100
    scores = 2 * ill + rng.normal(size=200)
    rows = np.repeat(np.arange(200), np.where(ill, 1, 9))
    rare = metrics.cheapest_threshold(ill, scores, prevalence=0.1)
    assert rare == metrics.cheapest_threshold(ill[rows], scores[rows])
    assert rare > metrics.cheapest_threshold(ill, scores)


def test_calling_nothing_can_be_cheapest():
    assert metrics.cheapest_threshold([0, 1, 0], [3, 2, 1], fp=5) == np.inf
