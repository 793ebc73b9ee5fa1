"""Decision trees: by hand, against scikit-learn, and against a search that tries everything."""

import pickle
import re
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from mlbio_lab import DecisionTree, datasets, plots
from mlbio_lab.models.impurity import IMPURITIES, entropy, gini

each_criterion = pytest.mark.parametrize("criterion", ["gini", "entropy"])


def noisy(seed, n=400, p=5, classes=2):
    """Values that scikit-learn, which keeps 32 bits, reads exactly."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(2 * n, p)).astype(np.float32).astype(float)
    y = np.digitize(X[:, 0] + X[:, 1] * X[:, 2] + rng.normal(size=2 * n), range(classes - 1))
    return X[:n], y[:n], X[n:]


def coarse(seed, n=80, p=4, classes=3):
    """Ties everywhere, and gaps."""
    rng = np.random.default_rng(seed)
    X = rng.integers(4, size=(n, p)).astype(float)
    X[:, :2][rng.random((n, 2)) < 0.15] = np.nan
    return X, rng.integers(classes, size=n)


def test_impurities_by_hand():
    assert gini([0.8, 0.2]) == pytest.approx(0.32)
    assert entropy([0.25, 0.75]) == pytest.approx(0.8113, abs=1e-4)
    assert entropy([0.5, 0.5]) == 1 and str(entropy([1.0, 0.0])) == "0.0"


def test_the_tax_table_needs_three_questions_at_most():
    data = datasets.tax_evasion()
    tree = DecisionTree().fit(data.X, data.y)
    assert ("marital status is not married and refund is not yes and income > 77.5", "yes") in [
        row[:2] for row in tree.rules().rows
    ]
    assert (tree.n_leaves_, tree.depth_) == (4, 3)


@each_criterion
@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("leaf_cost", [0, 0.01])
def test_matches_scikit_learn_with_weights_and_pruning(criterion, classes, leaf_cost):
    for seed in range(3):
        X, y, new = noisy(seed, classes=classes)
        w = np.random.default_rng(seed).random(len(y))
        ours = DecisionTree(criterion, 4, 15, leaf_cost).fit(X, y, w)
        theirs = DecisionTreeClassifier(
            criterion=criterion, max_depth=4, min_samples_leaf=15, ccp_alpha=leaf_cost
        ).fit(X, y, w)
        assert ours.predict_proba(new) == pytest.approx(theirs.predict_proba(new), abs=1e-9)


def test_gaps_match_scikit_learn():
    X, y, new = noisy(0)
    X[(y == 1) & (X[:, 3] > 0.5), 0] = X[(y == 0) & (X[:, 4] > 0.8), 1] = np.nan
    new[np.random.default_rng(0).random(new.shape) < 0.2] = np.nan
    ours = DecisionTree(max_depth=3, min_leaf=15).fit(X, y)
    theirs = DecisionTreeClassifier(max_depth=3, min_samples_leaf=15).fit(X, y)
    assert ours.predict_proba(new) == pytest.approx(theirs.predict_proba(new), abs=1e-9)


def test_first_splits_are_scikit_learns_best_first_tree():
    X, y, new = noisy(1)
    tree = DecisionTree(min_leaf=10).fit(X, y)
    assert tree.first_splits(0).predict_proba(new[:1])[0, 1] == pytest.approx(y.mean())
    for n in (1, 2, 5, 8):
        theirs = DecisionTreeClassifier(min_samples_leaf=10, max_leaf_nodes=n + 1).fit(X, y)
        assert tree.first_splits(n).predict_proba(new) == pytest.approx(theirs.predict_proba(new))


@each_criterion
@pytest.mark.parametrize("seed", range(4))
def test_every_split_is_the_best_there_is(criterion, seed):
    X, y = coarse(seed)
    w, min_leaf = np.random.default_rng(seed).integers(1, 4, len(y)) ** (seed % 2), 1 + seed // 2
    root = DecisionTree(criterion, min_leaf=min_leaf).fit(X, y, w).root_

    def cost(*sides):
        counts = [np.bincount(y[side], w[side]) for side in sides]
        return sum(c.sum() * IMPURITIES[criterion](c / c.sum()) for c in counts)

    waiting = [(root, np.ones(len(y), bool))]
    for node, here in waiting:
        rights = [
            (x > t) | (np.isnan(x) & gaps) for x in X.T for t in range(4) for gaps in (False, True)
        ]
        pairs = [(here & ~right, here & right) for right in rights]
        costs = [cost(*pair) for pair in pairs if min(map(np.sum, pair)) >= min_leaf]
        assert node.size == here.sum()
        if node.is_leaf:
            assert not costs or len(set(y[here])) == 1
            continue
        x = X[:, node.question.feature]
        right = (x > node.question.threshold) | (np.isnan(x) & node.question.gaps_say_yes)
        assert cost(here & ~right, here & right) == pytest.approx(min(costs))
        waiting += [(node.no, here & ~right), (node.yes, here & right)]


@each_criterion
@pytest.mark.parametrize("seed", range(5))
def test_ties_do_not_depend_on_row_order_or_spelling(criterion, seed):
    (X, y), (new, _), rng = coarse(seed), coarse(99), np.random.default_rng(seed)
    w, order = rng.choice([0.1, 0.2, 0.3], len(y)), rng.permutation(len(y))
    one = DecisionTree(criterion).fit(X, y, w).predict_proba(new)
    other = DecisionTree(criterion).fit(X[order], np.array(list("zyx"))[y][order], w[order])
    assert np.array_equal(one, other.predict_proba(new)[:, ::-1])


def test_a_weight_is_a_number_of_copies():
    X, y, new = noisy(2, n=100)
    times = np.random.default_rng(0).integers(3, size=len(y))
    copied = DecisionTree().fit(X.repeat(times, axis=0), y.repeat(times)).predict_proba(new)
    for scale in (1, 1e-200, 1e200):
        assert np.array_equal(DecisionTree().fit(X, y, times * scale).predict_proba(new), copied)


def test_a_wide_table_is_searched_to_its_end_and_the_first_of_equal_columns_wins():
    X, y, _ = noisy(0, n=100, p=3000)
    X[:, 1500] = X[:, 2999] = y
    assert DecisionTree().fit(X, y).rules().rows[0][0] == "x1500 ≤ 0.5"


def test_a_long_table_is_grown_to_purity():
    X, y, _ = noisy(0, n=20_000, p=3)  # its sorting keys need 64 bits
    assert DecisionTree().fit(X, y).score(X, y) == 1


@pytest.mark.parametrize("scale, offset", [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_units_do_not_matter_and_rules_keep_enough_digits(scale, offset):
    X, y, _ = noisy(3, n=100)
    moved = X * scale + offset
    plain, tree = (DecisionTree(max_depth=4).fit(table, y) for table in (X, moved))
    assert np.array_equal(plain.predict_proba(X), tree.predict_proba(moved))
    for rule, _, size, _ in tree.rules().rows:
        parts = re.findall(r"x(\d) (.) (\S+)", rule)
        met = [(moved[:, int(j)] > float(t)) == (sign == ">") for j, sign, t in parts]
        assert np.all(met, axis=0).sum() == size


def test_awkward_tables():
    assert DecisionTree().fit(np.ones((4, 2)), [0, 1, 1, 1]).predict_proba([[1, 5]])[0, 1] == 0.75
    xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    close = [[1.0], [np.nextafter(1, 2)], [np.nextafter(np.nextafter(1, 2), 2)]], [0, 1, 0]
    gaps = [[1, np.nan], [2, np.nan], [np.nan, np.nan]], [0, 0, 1]
    for X, y in (xor, close, gaps):
        assert DecisionTree().fit(X, y).score(X, y) == 1
    assert [row[0] for row in DecisionTree().fit(*gaps).rules().rows] == [
        "x0 is known",
        "x0 is missing",
    ]


def test_takes_the_heart_table_as_it_is():
    data = datasets.heart()
    before = data.X.copy()
    tree = pickle.loads(pickle.dumps(DecisionTree().fit(data.X, data.y)))
    assert tree.score(data.X[data.X.columns[::-1]], data.y) == 1 and data.X.equals(before)
    assert tree.rules().table()["samples"].sum() == 303
    stump = tree.first_splits(1)
    assert [row[:3] for row in stump.rules().rows] == [
        ("thal is not normal (or is missing)", "disease", 137),
        ("thal is normal", "healthy", 166),
    ]
    assert set(stump.predict(data.X.assign(thal="never seen"))) == {"disease"}
    search = GridSearchCV(DecisionTree(), {"min_leaf": [10, 200]}, cv=3).fit(data.X, data.y)
    assert search.best_params_ == {"min_leaf": 10}


def test_names_are_shown_as_they_are_written(monkeypatch):
    tree = DecisionTree().fit(pd.DataFrame({"<b>$a_$": [1, 2]}), ["$x^$", "y"])
    assert "&lt;b&gt;$a_$" in tree.rules()._repr_html_()
    drawing, written = sys.modules[plots.tree.__module__], []
    write = drawing.write
    monkeypatch.setattr(drawing, "write", lambda *a, **k: (written.append(a[2]), write(*a, **k)))
    plots.tree(tree, positive="y").canvas.draw()  # as mathematics, neither name could be drawn
    assert written[:2] == ["<b>$a_$\n> 1.5?", "$x^$\n1●"]


@pytest.mark.parametrize(
    "setting", [{"criterion": "x"}, {"max_depth": 0}, {"min_leaf": 0.5}, {"leaf_cost": -1}]
)
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        DecisionTree(**setting).fit([[0], [1]], [0, 1])


def test_bad_use_is_refused():
    for weights in ([0, 0], [-1, 2], [1], [1, np.nan]):
        with pytest.raises(ValueError, match="sample_weight"):
            DecisionTree().fit([[0], [1]], [0, 1], weights)
    with pytest.raises(ValueError, match="1,200 categories"):
        DecisionTree().fit(pd.DataFrame({"id": [f"s{i}" for i in range(1200)]}), [0, 1] * 600)
    for use in (DecisionTree.rules, plots.tree, lambda tree: tree.predict([[0]])):
        with pytest.raises(ValueError, match="not fitted"):
            use(DecisionTree())
