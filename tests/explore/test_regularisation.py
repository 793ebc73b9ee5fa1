"""explore.regularisation shows what the models say."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss

from mlbio_lab import (
    LogisticRegression,
    Pipeline,
    StandardScaler,
    StratifiedKFold,
    datasets,
    explore,
)

DATA = datasets.leukemia()
X, Y = DATA.X.iloc[:, 800:860], DATA.y


@pytest.mark.parametrize(("penalty", "share"), [("L1", 1), ("elastic net", 0.5), ("L2", 0)])
def test_weights_are_of_all_samples_and_errors_are_means_of_folds(penalty, share):
    explorer, y = explore.regularisation(X, Y, "ALL", penalty=penalty), (Y == "ALL").to_numpy()
    for strength in (0.01, 0.37, 1000):  # the slider does not stop at 0.37
        model = LogisticRegression(strength * share, strength * (1 - share))
        model, by_fold = Pipeline(StandardScaler(), model), []
        for train, test in StratifiedKFold(5).split(X, y):
            p = model.fit(X.iloc[train], y[train]).predict_proba(X.iloc[test])[:, 1]
            by_fold.append([log_loss(y[test], p), np.mean((p > 0.5) != y[test])])
        loss, error = np.mean(by_fold, axis=0)
        explorer.set(strength=strength, measure="log loss")
        assert explorer.readout["features_used"] == np.count_nonzero(model.fit(X, y)[-1].coef_)
        assert explorer.readout["held_out_log_loss"] == pytest.approx(loss, abs=1e-3)
        explorer.set(measure="error rate")
        assert explorer.readout["held_out_error_rate"] == pytest.approx(error)
    explorer.click(11, 0.2, panel=1)
    assert explorer.controls["strength"].value == pytest.approx(10)


def test_probes_are_shown_by_their_genes():
    explorer = explore.regularisation(X, Y, "AML", names=datasets.leukemia_probes())
    key = [text.get_text() for text in explorer.figure.axes[0].get_legend().texts]
    assert key[0].startswith("CST3 Cystatin C") and "CST3 Cystatin C" in explorer.html
    assert not any(name.endswith("_at") for name in key)


def test_long_names_that_begin_alike_leave_room_for_the_panels():
    long = pd.DataFrame(X.to_numpy()[:, 26:32], columns=["W" * 150 + c for c in "abcdef"])
    left, right = explore.regularisation(long, Y, "AML").figure.axes
    assert len(left.get_legend().texts) == 5
    assert min(left.bbox.width, right.bbox.width) > 250


def test_it_says_what_is_wrong_with_its_input():
    with pytest.raises(ValueError, match="both X and y"):
        explore.regularisation(X)
    with pytest.raises(ValueError, match="at least two"):
        explore.regularisation(X[:9], [1] + [0] * 8)
    with pytest.raises(TypeError, match="names"):
        explore.regularisation(X, Y, "AML", names=["CST3"])
    assert explore.regularisation(np.ones((9, 2)), [1, 1] + [0] * 7).readout["features_used"] == 0
