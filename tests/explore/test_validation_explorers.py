"""The explorers of validation and of leakage show what the library computes."""

import tracemalloc
from itertools import product

import numpy as np
import pandas as pd
import pytest

from mlbio_lab import (
    KNN,
    Bootstrap,
    Holdout,
    LeaveOneOut,
    Pipeline,
    SelectByT,
    StratifiedKFold,
    cross_validate,
    explore,
    plots,
)
from mlbio_lab.explore.leakage import LABELS, fresh_samples
from mlbio_lab.explore.validation import pilot_study
from mlbio_lab.plots.validation import USES


def all_in_view(ax):
    (left, right), (bottom, top) = sorted(ax.get_xlim()), sorted(ax.get_ylim())
    x, y = np.vstack([line.get_xydata() for line in ax.lines if line.get_linestyle() == "None"]).T
    return ((left <= x) & (x <= right) & (bottom <= y) & (y <= top)).all()


ENDS = {
    "holdout": [{"test_share": 0.1}, {"test_share": 0.8, "repeats": 10}],
    "k-fold": [{"folds": 2}, {"folds": 10}],
    "leave-one-out": [{}],
    "bootstrap": [{"repeats": 1}, {"repeats": 10}],
}


@pytest.mark.parametrize("method", ENDS)
def test_validation_follows_cross_validate(method):
    explorer, (X, y, _) = explore.validation(method=method), pilot_study()
    for ends, seed in product(ENDS[method], (0, 14)):
        explorer.set(seed=seed, **ends)
        now = {name: control.value for name, control in explorer.controls.items()}
        splitter = {
            "holdout": Holdout(now["test_share"], now["repeats"], now["seed"]),
            "k-fold": StratifiedKFold(now["folds"], 1, now["seed"]),
            "leave-one-out": LeaveOneOut(),
            "bootstrap": Bootstrap(now["repeats"], now["seed"]),
        }[now["method"]]
        result = cross_validate(KNN(), X, y, "malignant", splitter)
        assert explorer.readout["estimate"] == pytest.approx(result.accuracy)
        (left, right), tests = explorer.figure.axes, result.held_out
        cells = left.collections[0].get_facecolor().reshape(-1, len(X), 4)[::2]
        tested = np.argwhere((cells == USES[0]).all(axis=-1))
        np.testing.assert_array_equal(tested, tests[["fold", "row"]] - [1, 0])
        wrong = tests["row"][tests["truth"] != tests["predicted"]]
        np.testing.assert_array_equal(left.lines[0].get_xdata(), wrong + 0.5)
        assert all_in_view(right)


@pytest.mark.parametrize(
    ("n_selected", "n_features"), [(1, 100), (100, 100), (20, 5000), (100, 100_000)]
)
def test_leakage_follows_the_pipeline(n_selected, n_features):
    explorer = explore.leakage(seed=1)
    explorer.set(n_selected=n_selected, n_features=n_features)
    X = np.random.default_rng(1).standard_normal((n_features, 100)).T.copy()
    best = SelectByT(n_selected).fit_transform(X, LABELS)
    fresh = fresh_samples(1)[:, :n_selected]
    expected = {
        "leaky": cross_validate(KNN(), best, LABELS).accuracy,
        "honest": cross_validate(Pipeline(SelectByT(n_selected), KNN()), X, LABELS).accuracy,
        "fresh": KNN().fit(best, LABELS).score(fresh, np.tile(LABELS, 20)),
    }
    assert explorer.readout == pytest.approx(expected)
    bars = [line.get_ydata()[0] for line in explorer.figure.axes[1].lines[2::2]]
    assert bars == pytest.approx(list(expected.values()))
    assert all(map(all_in_view, explorer.figure.axes))


def test_leakage_never_holds_the_whole_table():
    tracemalloc.start()
    try:
        readout = explore.leakage().readout
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 40e6
    assert readout["leaky"] > 0.85 and readout["honest"] < 0.7 and readout["fresh"] < 0.55


def test_strips_show_every_value_under_awkward_names():
    figure = plots.strips(pd.DataFrame({"$a_$": [3, 9], "<b>": [-4, 0]}), "$_$", chance=0.5)
    figure.canvas.draw()
    assert all_in_view(figure.axes[0])
