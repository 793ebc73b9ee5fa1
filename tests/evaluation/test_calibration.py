import numpy as np
import pytest
from scipy.stats import norm
from sklearn import metrics as theirs
from sklearn.calibration import calibration_curve

from mlbio_lab import metrics, plots


def test_calibration_agrees_with_scikit_learn():
    rng = np.random.default_rng(0)
    p = rng.random(300).round(1)
    y = np.where(rng.random(300) < p**2, "cancer", "normal")
    curve = metrics.calibration(y, p, "cancer")
    observed, predicted = calibration_curve(y, p, pos_label="cancer", n_bins=10, strategy="uniform")
    assert curve.observed == pytest.approx(observed) and curve.predicted == pytest.approx(predicted)
    assert curve.brier == pytest.approx(theirs.brier_score_loss(y, p, pos_label="cancer"))
    assert plots.calibration(curve).axes[0].lines[1].get_ydata() == pytest.approx(observed)
    with pytest.raises(ValueError, match="between 0 and 1"):
        metrics.calibration(y, p - 0.5, "cancer")


def test_risk_is_bayes_theorem():
    assert metrics.risk(0.9, prevalence=0.01) == pytest.approx(9 / (9 + 99))
    assert metrics.risk([0, 0.2, 1], 0.05, trained_at=0.2) == pytest.approx([0, 0.05, 1])


def test_a_confusion_matrix_of_several_classes():
    y, said = list("aabbcc"), list("abbbad")
    table = metrics.confusion_matrix(y, said)
    assert table.to_numpy().tolist() == theirs.confusion_matrix(y, said).tolist()
    assert table.loc["c", "a"] == 1
    with pytest.raises(ValueError, match="not scores"):
        metrics.confusion_matrix([0, 1, 1], [0.2, 0.7, 0.9])


@pytest.mark.parametrize(("true", "n"), [(0.5, 15), (0.8, 15), (0.9, 60)])
def test_the_interval_covers_the_truth(true, n):
    rng, y, covered = np.random.default_rng(0), np.repeat([0, 1], n), []
    for _ in range(400):
        auc = metrics.roc(y, rng.normal(y * np.sqrt(2) * norm.ppf(true))).auc
        low, high = metrics.auc_interval(auc, n, n)
        covered.append(low <= true <= high)
    assert 0.92 < np.mean(covered) < 0.99


def test_a_perfect_score_on_few_samples_is_not_certain():
    low, high = metrics.auc_interval(1, 5, 5)
    assert 0.6 < low < 0.7 and high == 1
