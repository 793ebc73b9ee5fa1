"""The explorers of trees, ensembles and votes follow their models."""

import numpy as np
import pytest
from driving import drive, drive_and_watch, pixels
from regions import words_on

from mlbio_lab import DecisionTree, explore, majority_accuracy, metrics
from mlbio_lab.explore.ensemble import METHODS
from mlbio_lab.explore.points import built_in


def follows(explorer, model, refine=lambda model: model):
    points = built_in(explorer.controls["dataset"].value, 1 / 3)
    X, y, test = points.places, points.truth, points.tested
    scores = refine(model.fit(X[~test], y[~test])).predict_proba(X)[:, 1]
    right = (scores > 0.5) == y
    expected = {"training_accuracy": right[~test].mean(), "held_out_accuracy": right[test].mean()}
    if "auc" in explorer.readout:
        expected["auc"] = metrics.roc(y[test], scores[test]).auc
    assert {name: explorer.readout[name] for name in expected} == pytest.approx(expected)


def test_tree_follows_its_model():
    explorer, seen = explore.tree(), set()
    for name, _ in drive_and_watch(explorer):
        now = {key: control.value for key, control in explorer.controls.items()}
        if name != "threshold":
            tree = DecisionTree(now["criterion"], min_leaf=now["min_leaf"])
            follows(explorer, tree, lambda tree, n=now["splits"]: tree.first_splits(n))
            seen.add(explorer.png)
    assert len(seen) >= 9
    explorer.set(splits=1)
    assert "worst area\n> 888.9?" in words_on(explorer.figure.axes[1])
    explorer.set(splits=40)
    assert explorer.readout["impurity"] == 0


@pytest.mark.parametrize("method", METHODS)
def test_ensemble_follows_its_model_and_fits_each_member_once(method, monkeypatch):
    kind, added = METHODS[method], []
    add = kind._add_members
    monkeypatch.setattr(kind, "_add_members", lambda self, n: (added.extend([1] * n), add(self, n)))
    explorer = explore.ensemble(method=method, size=5, dataset="moons")
    first = pixels(explorer)
    for size in (1, 200, 60, 5):
        explorer.set(size=size, threshold=0.5 if size == 5 else 0.3)
        assert np.array_equal(pixels(explorer), first) == (size == 5)
    assert len(added) == 200
    explorer.set(curve=False, tool="add ▲")
    explorer.click(0, 0)
    assert len(added) == 205
    explorer.reset()
    for size in (1, 200, 60):
        explorer.set(size=size)
        model = kind()
        follows(explorer, model.set_params(**{model.size_setting: size}))
        if method == "AdaBoost":
            assert explorer.readout["largest_weight"] == pytest.approx(model.weights_.max())


def test_boosting_that_stops_early_keeps_its_picture():
    X, y = np.column_stack([np.arange(12), np.arange(12) % 3]), np.arange(12) > 5
    explorer = explore.ensemble(X, y, method="AdaBoost", held_out=0)
    assert list(drive(explorer)) and explorer.readout["training_accuracy"] == 1


def test_voting_follows_the_calculation():
    explorer, seen = explore.voting(), set()
    assert explorer.readout["majority"] == pytest.approx(0.7535, abs=5e-5)
    for _ in drive(explorer):
        now = {name: control.value for name, control in explorer.controls.items()}
        assert explorer.readout["majority"] == majority_accuracy(**now)
        seen.add(explorer.png)
    assert len(seen) == 6
