"""Votes, bagging, forests and boosting."""

import pickle

import numpy as np
import pandas as pd
import pytest
from models.test_trees import coarse, noisy
from scipy import stats
from sklearn import ensemble
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from mlbio_lab import (
    KNN,
    AdaBoost,
    Bagging,
    DecisionTree,
    GradientBoosting,
    RandomForest,
    Vote,
    datasets,
    majority_accuracy,
    right_votes,
)

MAKERS = {
    "forest": RandomForest,
    "bagged trees": lambda n: Bagging(n_models=n),
    "bagged pruned trees": lambda n: Bagging(DecisionTree(leaf_cost=0.02), n),
    "AdaBoost": AdaBoost,
    "gradient boosting": GradientBoosting,
}
each_ensemble = pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)


def test_independent_voters():
    assert majority_accuracy([3, 11, 101], 0.6) == pytest.approx([0.648, 0.7535, 0.9791], abs=5e-5)
    assert majority_accuracy(2, 0.6) == pytest.approx(0.6)
    assert majority_accuracy(5, 0) == 0 and majority_accuracy(5, 1, 1) == 1


def test_correlated_voters():
    chance, k = right_votes(11, 0.6, 0.2), np.arange(12)
    assert chance == pytest.approx(stats.betabinom.pmf(k, 11, 0.6 * 4, 0.4 * 4))
    both_right = chance @ (k * (k - 1)) / (11 * 10)
    assert (both_right - 0.6**2) / (0.6 * 0.4) == pytest.approx(0.2)
    assert majority_accuracy(101, 0.6, 1) == pytest.approx(0.6)
    for bad in [(0, 0.6), (2.5, 0.6), (3, 60), (3, 0.6, -0.1)]:
        with pytest.raises(ValueError, match="must be"):
            majority_accuracy(*bad)


def test_adaboost_by_hand():
    X, y = np.arange(10)[:, None], [1, 1, 1, 0, 0, 0, 0, 1, 1, 1]
    first, third = AdaBoost(1).fit(X, y), AdaBoost(3).fit(X, y)
    assert first.weights_ == pytest.approx([1 / 14] * 7 + [1 / 6] * 3)
    assert third.errors_ == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert third.staged_score(X, y).tolist() == [0.7, 0.7, 1]
    loss = np.exp(-(2 * np.array(y) - 1) * third.decision_function(X))
    assert third.weights_ == pytest.approx(loss / loss.sum())


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_adaboost_matches_scikit_learn(classes, seed):
    X, y, new = noisy(seed, classes=classes)
    ours, theirs = AdaBoost(30).fit(X, y), ensemble.AdaBoostClassifier(n_estimators=30).fit(X, y)
    assert 2 * np.array(ours.alphas_) == pytest.approx(theirs.estimator_weights_)
    assert np.array_equal(ours.predict(new), theirs.predict(new))


def test_adaboost_stops_at_a_perfect_or_a_useless_stump():
    perfect = AdaBoost().fit([[0], [1]], [0, 1])
    assert perfect.grow(80).n_members_ == 1 and perfect.score([[0], [1]], [0, 1]) == 1
    useless = AdaBoost().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])
    assert useless.predict_proba([[0, 0]]).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_gradient_boosting_matches_scikit_learn(classes, seed):
    X, y, new = noisy(seed, classes=classes)  # large leaves, in which two splits seldom tie
    ours = GradientBoosting(15, max_depth=2, min_leaf=30).fit(X, y)
    theirs = ensemble.GradientBoostingClassifier(
        n_estimators=15, max_depth=2, min_samples_leaf=30
    ).fit(X, y)
    assert ours.predict_proba(new) == pytest.approx(theirs.predict_proba(new), abs=1e-9)


@pytest.mark.parametrize(
    "ours, theirs",
    [
        (RandomForest, ensemble.RandomForestClassifier),
        (lambda n, **seed: Bagging(None, n, **seed), ensemble.BaggingClassifier),
    ],
)
def test_random_ensembles_are_as_near_scikit_learn_as_it_is_to_itself(ours, theirs):
    X, y, new = noisy(0, n=200, p=9)
    a = [ours(60, random_state=seed).fit(X, y) for seed in range(4)]
    b = [theirs(n_estimators=60, oob_score=True, random_state=seed).fit(X, y) for seed in range(4)]
    p, q = (np.array([model.predict_proba(new)[:, 1] for model in side]) for side in (a, b))
    assert np.mean((p - q) ** 2) < 1.25 * 2 * q.var(axis=0, ddof=1).mean()
    assert abs(np.mean([m.oob_error_ for m in a]) - np.mean([1 - m.oob_score_ for m in b])) < 0.03


def test_bagged_trees_are_the_trees_of_their_bootstrap_samples():
    X, y = coarse(0)
    bag = Bagging(n_models=6).fit(X, y)
    votes = np.array([DecisionTree().fit(X, y, times).predict_proba(X) for times in bag.counts_])
    assert np.array(list(bag.votes(X))) == pytest.approx(votes)
    unseen = bag.counts_ == 0
    for i in np.flatnonzero(unseen.any(axis=0)):
        assert bag.oob_proba_[i] == pytest.approx(votes[unseen[:, i], i].mean(axis=0))


def test_a_bootstrap_sample_leaves_out_37_per_cent():
    counts = RandomForest(100, max_depth=1).fit(*noisy(0)[:2]).counts_
    assert (counts.sum(axis=1) == 400).all()
    assert np.mean(counts == 0) == pytest.approx(0.368, abs=0.005)


@pytest.mark.parametrize("model", [KNN(1), GaussianNB(), LinearSVC(), DecisionTreeClassifier()])
def test_bagging_takes_any_model_and_a_class_of_one(model):
    X = pd.DataFrame({"a": [0.0, 0.1, 0.2, 0.3, 5, 5.1, 9], "b": [1, 2, 3, 4, 5, 6, 7]})
    bag = Bagging(model, 40).fit(X, list("aaaabbc"))
    assert bag.predict_proba(X).sum(axis=1) == pytest.approx(1)
    assert bag.predict(X[["b", "a"]])[0] == "a" and bag.oob_proba_[6, 2] == 0
    assert not hasattr(model, "classes_")


@each_ensemble
@pytest.mark.parametrize("p", [4, 400])  # the wide table's trees are grown in several batches
def test_the_first_members_are_the_smaller_model(make, p):
    X, y, new = noisy(0, n=90, p=p, classes=3)
    stages = list(make(12).fit(X, y).staged_predict_proba(new))
    small = make(5).fit(X, y)
    assert np.array_equal(small.predict_proba(new), stages[4])
    assert np.array_equal(pickle.loads(pickle.dumps(small)).grow(12).predict_proba(new), stages[11])


@pytest.mark.parametrize("make", [AdaBoost, GradientBoosting])
@pytest.mark.parametrize("classes", [2, 3])
def test_boosting_ignores_row_order_and_spelling(make, classes):
    for seed in range(4):
        (X, y), (new, _) = coarse(seed, classes=classes), coarse(99)
        order = np.random.default_rng(seed).permutation(len(y))
        other = make(20).fit(X[order], np.array(list("zyx"))[y][order]).predict_proba(new)
        assert make(20).fit(X, y).predict_proba(new) == pytest.approx(other[:, ::-1])


@each_ensemble
def test_takes_the_heart_table_inside_scikit_learn(make):
    data = datasets.heart()
    assert cross_val_score(make(20), data.X, data.y, cv=3).mean() > 0.75


@each_ensemble
def test_awkward_input(make):
    for X, y in [(np.ones((5, 3)), [0, 0, 1, 1, 2]), (np.array([[0.0], [1]]), [0, 1])]:
        assert make(30).fit(X, y).predict_proba(X).sum(axis=1) == pytest.approx(1)
    for size in (0, 2.5, None):
        with pytest.raises(ValueError, match="n_(trees|models|rounds) must be"):
            make(size).fit([[0], [1]], [0, 1])
    with pytest.raises(ValueError, match="not fitted"):
        make(3).predict([[0]])


def test_a_forest_looks_past_constant_columns():
    X = np.zeros((40, 50))
    X[:, 17] = y = np.arange(40) % 2
    assert np.array_equal(RandomForest(10).fit(X, y).predict_proba(X)[:, 1], y)


def test_permutation_importance():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"noise": rng.random(300), "kind": rng.choice(list("abc"), 300), "flat": 1})
    importance = RandomForest(40, max_features=5).fit(X, X["kind"] == "a").permutation_importance()
    # After shuffling, the call is right when two independent draws agree: 1/9 + 4/9.
    assert importance.to_dict() == pytest.approx({"kind": 4 / 9, "noise": 0, "flat": 0}, abs=0.04)


@pytest.mark.parametrize("voting", ["hard", "soft"])
def test_vote_matches_scikit_learn(voting):
    X, y, new = noisy(0, classes=3)
    models = [KNN(), GaussianNB(), DecisionTree(max_depth=3)]
    theirs = ensemble.VotingClassifier(list(zip("abc", models)), voting=voting).fit(X, y)
    assert np.array_equal(
        Vote(models, voting == "soft").fit(X, y).predict(new), theirs.predict(new)
    )


def test_vote_has_defaults_and_refuses_what_cannot_vote():
    X, y, _ = noisy(0)
    assert Vote().fit(X, y).score(X, y) > 0.75
    for vote in (Vote([]), Vote(KNN()), Vote([("knn", KNN())]), Vote([LinearSVC()], soft=True)):
        with pytest.raises(ValueError, match="list of classifiers|soft=False"):
            vote.fit(X, y)


def test_a_boosted_tree_stops_where_the_residuals_agree():
    X = np.random.default_rng(0).normal(size=(40, 5))
    model = GradientBoosting(5).fit(X, X[:, 2] > 0)
    assert [len(member[1].leaves()) for member in model.models_] == [2] * 5


def test_a_forest_passes_over_constant_columns():
    X, y = np.zeros((30, 9)), np.arange(30) % 2
    X[:, 4] = y
    forest = RandomForest(20, max_features=1).fit(X, y)
    assert {tree.root_.question.feature for tree in forest.models_} == {4}
