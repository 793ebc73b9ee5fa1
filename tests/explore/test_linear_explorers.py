"""explore.linear shows what the models say."""

import numpy as np
import pytest
from driving import drive_and_watch

from mlbio_lab import (
    LDA,
    FisherDiscriminant,
    LogisticRegression,
    NaiveBayes,
    Pipeline,
    StandardScaler,
    explore,
    fisher_criterion,
)

MODELS = {
    "logistic": LogisticRegression(),
    "LDA": LDA(),
    "Fisher": FisherDiscriminant(),
    "naive Bayes": NaiveBayes(),
}


@pytest.fixture
def two(cancer):
    return cancer.X[["worst area", "worst smoothness"]].to_numpy(), cancer.y.to_numpy()


@pytest.mark.parametrize("name", ["linear", "regularisation"])
def test_every_control_changes_the_picture(name):
    explorer, seen = getattr(explore, name)(), {}
    for control, _ in drive_and_watch(explorer):
        seen.setdefault(control, set()).add(explorer.png)
        assert np.isfinite(list(explorer.readout.values())).all()
    del seen["angle" if name == "linear" else "measure"]  # a full turn ends where it began
    assert all(len(pictures) > 1 for pictures in seen.values())


@pytest.mark.parametrize("positive", ["malignant", "benign"])
def test_linear_follows_the_models(two, positive):
    X, y = two
    explorer = explore.linear(X, y, positive, held_out=0)
    for method, model in MODELS.items():
        explorer.set(method=method)
        expected = Pipeline(StandardScaler(), model).fit(X, y).score(X, y)
        assert explorer.readout["training_accuracy"] == pytest.approx(expected)
    for angle, x in [(0, X[:, :1]), (90, X[:, 1:]), (180, X[:, :1])]:
        explorer.set(method="by hand", angle=angle)
        model = FisherDiscriminant().fit(x, y)
        assert explorer.readout["training_accuracy"] == pytest.approx(model.score(x, y))
        J = fisher_criterion(x[y == positive], x[y != positive])
        assert explorer.readout["J"] == pytest.approx(J) and explorer.readout["Fisher's J"] > J


@pytest.mark.parametrize("positive", ["malignant", "benign"])
def test_the_cut_on_the_histograms_makes_the_same_calls(two, positive):
    X, y = two
    explorer = explore.linear(X, y, positive, held_out=0, angle=0, threshold=0.8)
    cut = explorer.figure.axes[1].lines[-1].get_xdata()[0]
    large = StandardScaler().fit_transform(X)[:, 0] > cut
    assert explorer.readout["training_accuracy"] == np.mean(large == (y == "malignant"))


def test_the_handle_turns_the_line_and_points_still_move(two):
    X, y = two
    explorer = explore.linear(X, y, "malignant", held_out=0)
    (handle,) = [line for line in explorer.figure.axes[0].lines if line.get_markersize() == 11]
    best = explorer.readout["Fisher's J"]
    explorer.drag(handle.get_xydata()[0], X.mean(axis=0) + X.std(axis=0))
    assert explorer.controls["angle"].value == 45 and explorer.readout["Fisher's J"] == best
    explorer.drag(X[X[:, 0].argmax()], (1500, 0.15))
    assert explorer.controls["angle"].value == 45 and explorer.readout["Fisher's J"] > best


def test_a_far_point_moves_lda_but_hardly_logistic_regression(two):
    X, y = two
    moved = X.copy()
    moved[np.hypot(X[:, 0] - 1600, (X[:, 1] - 0.15) * 25_000).argmin(), 0] = 4400

    def area_at_boundary(model, X):
        w, b = model.fit(X, y).coef_, model.intercept_
        return -(b + w[1] * 0.13) / w[0]

    models = [LogisticRegression(l2=0), LDA(), FisherDiscriminant()]
    shifts = [area_at_boundary(model, moved) - area_at_boundary(model, X) for model in models]
    assert abs(shifts[0]) < 0.1 and min(shifts[1:]) > 10


def test_naive_bayes_is_linear_only_with_shared_variances():
    cloud, y = np.random.default_rng(0).normal(size=(20, 2)), np.repeat([0, 1], 20)
    along = np.outer([-1, 0, 1], [1, 0.5])
    for stretch in (1, 2):
        p = NaiveBayes().fit(np.vstack([cloud, stretch * cloud + 1]), y).predict_proba(along)
        assert (abs(np.diff(np.log(p[:, 1] / p[:, 0]), 2)[0]) < 1e-9) == (stretch == 1)
