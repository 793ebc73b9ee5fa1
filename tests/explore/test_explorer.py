"""The engine, and the explorers of kNN, the SVM and any model."""

import gc
import inspect
import io

import numpy as np
import pandas as pd
import pytest
from driving import drive, drive_and_watch
from PIL import Image
from regions import tint_at
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC

from mlbio_lab import (
    KNN,
    SVM,
    MinMaxScaler,
    Pipeline,
    StandardScaler,
    datasets,
    explore,
    positive_scores,
)
from mlbio_lab.explore.engine.stage import Stage
from mlbio_lab.explore.points import built_in

SIX = pd.DataFrame({"u": [0, 1, 0, 4, 5, 5.0], "v": [0, 0, 1, 4, 5, 4.0]}), list("aaabbb")


def on_six(function=None, **first):
    return (function or explore.knn)(*SIX, "b", held_out=0, **first)


def assert_follows(explorer, model):
    settings = {name: control.value for name, control in explorer.controls.items()}
    points = built_in(settings["dataset"], 1 / 3)
    xy, truth, test = points.places, points.truth.astype(int), points.tested
    model.fit(xy[~test], np.array(points.classes)[truth[~test]])
    threshold = settings["threshold"] * (np.inf if abs(settings["threshold"]) > 3 else 1)

    def called(xy):
        if settings["threshold"] == (0.5 if hasattr(model, "predict_proba") else 0):
            return model.predict(xy) == points.classes[1]
        return positive_scores(model, xy, points.classes[1]) >= threshold

    calls = called(xy)
    scores = positive_scores(model, xy[test], points.classes[1])
    expected = {
        "training_accuracy": np.mean((calls == truth)[~test]),
        "held_out_accuracy": np.mean((calls == truth)[test]),
        "auc": roc_auc_score(truth[test], scores),
        "tpr": calls[test & (truth == 1)].mean(),
        "fpr": calls[test & (truth == 0)].mean(),
    }
    assert {key: explorer.readout[key] for key in expected} == pytest.approx(expected, abs=1e-3)
    places = np.random.default_rng(0).uniform(points.plane.low, points.plane.high, (1000, 2))
    shown = tint_at(explorer, places)
    assert np.mean(shown >= 0) > 0.5
    pixel = (points.plane.high - points.plane.low) / explorer.figure.axes[0].bbox.size
    nearby = np.linspace(-2, 2, 41)[:, None] * pixel  # where regions are only pixels wide
    for place in places[(shown >= 0) & (shown != called(places))]:
        assert len(set(called(place + nearby))) == 2


# These are watched in the tests that hold them to their models.
FOLLOWED = {"knn", "svm", "tree", "linear", "regularisation", "neural_network"}


@pytest.mark.parametrize("name", sorted(set(explore.__all__) - FOLLOWED))
def test_every_explorer_answers_every_control(name):
    first = {"curve": False} if name == "ensemble" else {}  # or each data set grows 200 trees
    assert list(drive_and_watch(getattr(explore, name)(**first)))


def test_knn_follows_the_model():
    explorer = explore.knn(k=4)
    scalers = {"min-max": [MinMaxScaler()], "z-score": [StandardScaler()], "none": []}
    for _ in drive_and_watch(explorer):
        k, weights, scaling = (explorer.controls[c].value for c in ("k", "weights", "scaling"))
        assert_follows(explorer, Pipeline(*scalers[scaling], KNN(k, weights)))


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf"])
def test_svm_follows_the_model(kernel):
    if kernel == "rbf":
        moves = drive_and_watch(explorer := explore.svm())
    else:
        explorer = explore.svm(kernel=kernel, dataset="moons", curve=False)
        moves = drive(explorer, skip=["kernel", "width", "curve"])
    for _ in moves:
        settings = (explorer.controls[c].value for c in ("C", "kernel", "width", "degree"))
        assert_follows(explorer, Pipeline(StandardScaler(), SVM(*settings)))


def test_boundary_gives_sliders_to_scikit_learn():
    explorer = explore.boundary(SVC(), C=(0.01, 100), kernel=["rbf", "linear"], gamma=0.5)
    assert list(explorer.controls) == ["C", "kernel", "threshold", "dataset", "curve"]
    for _ in drive(explorer):
        model = SVC(gamma=0.5, **{c: explorer.controls[c].value for c in ("C", "kernel")})
        assert_follows(explorer, Pipeline(StandardScaler(), model))


def test_boundary_reaches_inside_a_pipeline_and_leaves_it_alone():
    model = Pipeline(MinMaxScaler(), KNN(7))
    explorer = explore.boundary(model, k=(1, 30))
    assert explorer.controls["k"].value == 7
    explorer.set(k=1)
    assert explorer.readout["training_accuracy"] == 1 and model[-1].k == 7


def test_a_positive_class_that_sorts_first_gets_its_auc():
    data = datasets.blobs()
    y = data.y.map({"positive": "cancer", "negative": "normal"})
    for function in (explore.knn, explore.svm):
        assert function(data.X, y, positive="cancer").readout["auc"] > 0.9


def test_a_threshold_refits_nothing_and_set_redraws_once(monkeypatch):
    explorer, fits, fit = explore.svm(curve=False), [], SVM.fit
    monkeypatch.setattr(SVM, "fit", lambda *given: fits.append(1) or fit(*given))
    before = explorer.png
    explorer.controls["threshold"].value = 1
    assert not fits and explorer.png != before
    explorer.set(C=10, width=2, threshold=0)
    assert len(fits) == 1


def test_points_can_be_dragged_added_relabelled_removed_and_reset():
    explorer = on_six(k=1)
    opening = explorer.png
    corner = [[0.6, 4.4]]
    explorer.drag((4, 4), (2, 2), (0, 4))
    assert tint_at(explorer, corner) == 1
    for tool, place, tint in [("relabel", (0, 4), 0), ("add ▲", (1, 5), 1), ("remove", (1, 5), 0)]:
        explorer.set(tool=tool)
        explorer.click(*place)
        assert tint_at(explorer, [[1.2, 4.6]]) == tint
    explorer.reset()
    assert explorer.png == opening
    assert SIX[0].loc[3].tolist() == [4, 4]


def test_dragging_a_point_outside_the_margin_moves_nothing():
    explorer = on_six(explore.svm, kernel="linear", C=100)
    before = explorer.readout
    explorer.drag((5, 5), (5.2, 4.6))
    assert explorer.readout == pytest.approx(before)
    explorer.drag((5.2, 4.6), (3, 3))
    assert explorer.readout["margin"] < 0.8 * before["margin"]


def test_deleting_a_class_shows_why_and_no_stale_regions():
    explorer = on_six(k=1, tool="remove")
    for place in [(4, 4), (5, 5), (5, 4)]:
        explorer.click(*place)
    assert "No training point of class 'b'" in explorer.error and explorer.readout == {}
    assert tint_at(explorer, [[4.5, 4.5]]) != 1
    explorer.set(tool="add ▲")
    explorer.click(5, 5)
    assert explorer.error is None and tint_at(explorer, [[4.5, 4.5]]) == 1


def test_explorers_never_affect_each_other():
    first, second = explore.knn(), explore.knn()
    opening = first.png
    second.set(k=1, tool="add ●")
    second.click(1800, 0.1)
    first.set(k=5)
    assert first.png == opening == explore.knn().png != second.png


def test_old_explorers_give_up_their_memory_and_still_work():
    oldest = on_six(k=1)
    oldest.drag((4, 4), (0, 4))
    edited = oldest.png
    for _ in range(8):
        on_six(k=1)
    gc.collect()
    assert sum(isinstance(thing, Stage) for thing in gc.get_objects()) <= 5
    oldest.set(k=1)
    assert oldest.png == edited


def test_moves_leave_nothing_behind():
    explorer = explore.svm()
    count = len(explorer.figure.findobj())
    for threshold in (1, -1, 0):
        explorer.set(threshold=threshold)
    assert len(explorer.figure.findobj()) == count


def test_names_stay_text():
    X = SIX[0].set_axis(["$\\nonsense$", "<b>"], axis=1)
    explorer = explore.knn(X, ["_a$^$"] * 3 + ["<i>"] * 3, "<i>", held_out=0, k=1, tool="remove")
    assert len(explorer.figure.legends[0].get_texts()) == 3
    for place in [(4, 4), (5, 5), (5, 4)]:
        explorer.click(*place)
    assert "&lt;i&gt;" in explorer.html


TAKE_A_TABLE = [
    n for n in explore.__all__ if "X" in inspect.signature(getattr(explore, n)).parameters
]


@pytest.mark.parametrize("name", TAKE_A_TABLE)
def test_bad_tables_are_refused_by_name(name):
    data = datasets.moons(60)
    X, y = data.X, data.y
    cases = {
        "infinity": (X.replace(X.iloc[0, 0], np.inf), y, "positive"),
        "one class": (X, ["positive"] * 60, "positive"),
        "60 rows but y has 59": (X, y[1:], "positive"),
        "2-D table": (X["feature 1"], y, "positive"),
        "'Positive'": (X, y, "Positive"),
        "empty": (X[:0], y[:0], "positive"),
    }
    for message, (table, labels, positive) in cases.items():
        with pytest.raises(ValueError, match=message):
            getattr(explore, name)(X=table, y=labels, positive=positive)


@pytest.mark.parametrize("name", TAKE_A_TABLE)
@pytest.mark.parametrize(("scale", "offset"), [([1e-9, 1e9], 0), (1, 1e9), ([1, 0], 0)])
def test_odd_units_are_drawn(name, scale, offset):
    data = datasets.blobs(60)
    explorer = getattr(explore, name)(X=data.X * scale + offset, y=data.y, positive="positive")
    assert explorer.readout.get("training_accuracy", 1) > 0.8
    assert np.isfinite(list(explorer.readout.values())).all()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"k": 0}, "at least 1"),
        ({"k": 2.5}, "whole"),
        ({"K": 3}, "'k'"),
        ({"weights": "x"}, "uniform"),
    ],
)
def test_a_value_that_a_control_cannot_show_is_refused(values, message):
    with pytest.raises(ValueError, match=message):
        explore.knn(**values)


def test_three_features_are_refused_with_advice(cancer):
    with pytest.raises(ValueError, match="choose two"):
        explore.svm(cancer.X, cancer.y, "malignant")


def test_a_picture_can_be_saved_and_shown_without_a_kernel(tmp_path):
    explorer = explore.knn()
    before = explorer.png
    for ending in ("png", "pdf", "svg"):
        explorer.save(tmp_path / f"handout.{ending}")
    assert Image.open(tmp_path / "handout.png").width == 3 * Image.open(io.BytesIO(before)).width
    assert (tmp_path / "handout.pdf").read_bytes().startswith(b"%PDF")
    data, metadata = explorer._repr_mimebundle_()
    assert data["image/png"] and "ROC" in metadata["image/png"]["alt"]
    explorer.set(k=5)
    assert explorer.png == before
