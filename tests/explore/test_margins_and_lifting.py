import numpy as np
import pytest
from driving import drive
from sklearn.svm import SVC

from mlbio_lab import SVM, LeaveOneOut, StandardScaler, cross_validate, datasets, explore
from mlbio_lab.explore.lift import C, raised
from mlbio_lab.explore.points import built_in
from mlbio_lab.models import kernels
from mlbio_lab.plots.space import camera, section, view_of_cube

FEW = datasets.blobs(n=16, noise=0.5)


def test_the_margin_of_two_points_is_their_distance():
    model = SVM(kernel="linear").fit([[0, 0], [3, 4]], [-1, 1])
    assert [*model.coef_, model.intercept_, model.margin_] == pytest.approx(
        [0.24, 0.32, -1, 5], 1e-5
    )


def test_srbct_published_split():
    data = datasets.srbct()
    train = data.samples["split"] == "train"
    for model, errors in [(SVM(kernel="linear"), 0), (SVC(kernel="linear"), 2)]:
        called = model.fit(data.X[train], data.y[train]).predict(data.X[~train])
        assert (len(called), (called != data.y[~train]).sum()) == (20, errors)


def test_leukaemia_leaving_one_out():
    data = datasets.leukemia()
    assert cross_validate(SVM(kernel="linear"), data.X, data.y, "AML", LeaveOneOut()).accuracy == 1


def test_the_widest_strip_found_by_turning_is_the_svms():
    explorer, widths = explore.margin(), {}
    for angle in (0, 45, 127, 128, 129, 180):
        explorer.set(angle=angle)
        widths[angle] = explorer.readout["margin"]
    Z = StandardScaler().fit_transform(FEW.X.to_numpy())
    best = SVM(1e4, "linear").fit(Z, FEW.y).margin_
    assert widths[128] == max(widths.values()) == pytest.approx(best, abs=0.002)
    assert widths[0] == pytest.approx(Z[1::2, 1].min() - Z[::2, 1].max())
    assert widths[180] == pytest.approx(widths[0]) and widths[45] == 0


def test_classes_that_overlap_have_no_margin():
    data = datasets.xor()
    explorer = explore.margin(data.X, data.y, data.positive)
    assert [explorer.readout["margin"] for _ in drive(explorer)] == [0] * 4


def test_the_answer_can_be_hidden_and_the_line_dragged():
    explorer = explore.margin(curve=False)
    assert [len(line.get_xdata()) for line in explorer.figure.axes[1].lines] == [1]
    explorer.set(curve=True)
    assert explorer.figure.axes[1].lines[0].get_ydata().argmax() == 128
    explorer.click(1, -1)
    assert explorer.controls["angle"].value == 135
    explorer.click(90, 0.5, panel=1)
    assert explorer.controls["angle"].value == 90


def test_only_a_point_that_reaches_the_margin_moves_it():
    explorer = explore.svm(FEW.X, FEW.y, "positive", kernel="linear", C=1e4, held_out=0)
    xy, margin = FEW.X.to_numpy(), explorer.readout["margin"]
    far, safe = xy[xy.sum(axis=1).argmax()], xy[1::2].mean(axis=0)
    explorer.drag(far, safe)
    assert explorer.readout["margin"] == pytest.approx(margin, 1e-4)
    explorer.drag(safe, (0, 0))
    assert explorer.readout["margin"] < 0.8 * margin


def test_slack_lines_end_on_the_edges_of_the_strip():
    data = datasets.blobs(n=40, noise=1.0)
    X = data.X.to_numpy() * [1000, 0.01]
    explorer = explore.svm(X, data.y, "positive", kernel="linear", held_out=0)
    path = explorer.figure.axes[0].lines[-1].get_xydata()
    scaler = StandardScaler().fit(X)
    model = SVM(1, "linear").fit(scaler.transform(X), data.y)
    f = model.decision_function(scaler.transform(path[1::3]))
    assert f == pytest.approx(np.sign(model.dual_coef_), abs=1e-4)


def test_the_products_lift_is_the_homogeneous_kernel():
    X = np.random.default_rng(0).normal(size=(6, 2))
    Z = raised(X, "products", 1)
    assert kernels.polynomial(X, X, 2, constant=0) == pytest.approx(Z @ Z.T)
    assert (raised(X, "products", 0) == np.c_[X, np.zeros(6)]).all()


def test_lift_follows_the_model():
    explorer = explore.lift()
    opening = {name: control.value for name, control in explorer.controls.items()}
    picture = explorer.png
    for name, value in drive(explorer):
        now = opening | {name: value}
        points = built_in(now["dataset"], 0)
        Z = raised(points.xy, now["mapping"], now["lift"])
        expected = SVC(C=C, kernel="linear").fit(Z, points.codes).score(Z, points.codes)
        assert explorer.readout["training_accuracy"] == pytest.approx(expected, abs=0.011)
        assert (explorer.png == picture) == (value == opening[name])


def test_the_lift_pays_on_fresh_points():
    explorer, fresh = explore.lift(), datasets.circles(4000, random_state=1)
    points = built_in("circles", 0)
    model = SVC(C=C, kernel="linear").fit(raised(points.xy, "bowl", 1), points.codes)
    expected = model.score(raised(fresh.X.to_numpy(), "bowl", 1), fresh.y == fresh.positive)
    assert explorer.readout["held_out_accuracy"] == pytest.approx(expected, abs=0.002)
    explorer.set(lift=0)
    assert explorer.readout["held_out_accuracy"] < expected - 0.25


def test_a_plane_cuts_the_cube_in_a_polygon():
    hexagon = section(np.ones(3), 0)
    assert hexagon.sum(axis=1) == pytest.approx(np.zeros(6))
    sides = np.linalg.norm(hexagon - np.roll(hexagon, 1, axis=0), axis=1)
    assert sides == pytest.approx(2**0.5)
    assert len(section(np.ones(3), 4)) == len(section(np.zeros(3), 1)) == 0


def test_the_camera_neither_shears_nor_mirrors():
    assert np.linalg.det(camera(70, 25)) == pytest.approx(1)
    view = view_of_cube(70, 25)
    assert view.T @ view == pytest.approx(np.linalg.det(view) ** (2 / 3) * np.eye(3))
