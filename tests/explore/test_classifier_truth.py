"""A classifier's picture, figures and reasons say what the model does."""

import io
import tracemalloc
import warnings

import numpy as np
import pytest
from PIL import Image
from regions import tint_at, tint_in, words_on
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler as TheirScaler

from mlbio_lab import KNN, SVM, DecisionTree, RandomForest, datasets, explore, plots
from mlbio_lab.explore.ensemble import METHODS
from mlbio_lab.explore.points import Points, built_in
from mlbio_lab.explore.svm import ALONG_C
from mlbio_lab.explore.tally import Growing, tally_over
from mlbio_lab.explore.training import training
from mlbio_lab.plots import style
from mlbio_lab.plots.plane import Plane
from mlbio_lab.plots.survey import Lattice, Survey

BIOPSIES, MOONS = built_in("breast cancer", 1 / 3), built_in("moons", 1 / 3)
SIX = np.array([[0, 0], [1, 0], [0, 1], [4, 4], [5, 5], [5, 4.0]]), list("aaabbb"), "b"


def line_on(ax, **look):
    (line,) = [x for x in ax.lines if all(getattr(x, f"get_{k}")() == v for k, v in look.items())]
    return line.get_xydata()


@pytest.mark.parametrize(
    ("points", "model", "scaled"),
    [
        (BIOPSIES, KNN(1), False),  # stripes
        (BIOPSIES, KNN(1), True),  # islands
        (BIOPSIES, DecisionTree(), False),  # slivers
        (MOONS, SVM(100, width=0.05), True),
    ],
)
def test_a_survey_makes_the_calls_of_the_whole_lattice_for_much_less(points, model, scaled):
    unit = np.ptp(points.xy, axis=0) if scaled else 1
    trained, lattice, asked = ~points.held_out, Lattice(points.plane, 600, 350), []
    model.fit(points.xy[trained] / unit, points.codes[trained])
    survey = Survey(lattice, lambda at: asked.extend(at) or model.predict(lattice.xy[at] / unit))
    found = survey.refined(0.5, 1, points.xy, model.predict(points.xy / unit) == 1)
    assert len(set(asked)) == len(asked) < 0.4 * len(lattice.xy)
    assert np.mean((found.ravel() >= 0.5) != model.predict(lattice.xy / unit)) < 0.0002


def test_unscaled_neighbours_show_their_stripes():
    explorer = explore.knn(k=1, scaling="none", roc=False, curve=False)
    boundary = line_on(explorer.figure.axes[0], zorder=2.7)
    above = boundary[:, 1] > 0.1
    crossings = (above[:-1] != above[1:]) & np.isfinite(boundary[:-1, 0] + boundary[1:, 0])
    trained = ~BIOPSIES.held_out
    model = KNN(1).fit(BIOPSIES.xy[trained], BIOPSIES.codes[trained])
    calls = model.predict(np.c_[np.linspace(200, 2000, 20_000), np.full(20_000, 0.1)])
    assert 1 >= crossings.sum() / np.count_nonzero(np.diff(calls)) > 0.6  # the rest lie too close


@pytest.mark.parametrize("model", [KNN(1), DecisionTree()])
def test_a_region_thinner_than_a_pixel_is_drawn_if_it_holds_a_sample(model):
    xy = np.c_[[0, 500.2, 500.3, 500.4, 1000], [0.004, 0.002, 0.002, 0.002, 0]]
    y = [0, 0, 1, 0, 0]
    x, up = line_on(plots.boundary(model.fit(xy, y), xy, y).axes[0], zorder=2.7).T
    assert np.nanmax(np.abs(x - 500.3)) < 4 and np.nanmin(up) < 0 and np.nanmax(up) > 0.004


def test_a_point_added_deep_in_the_other_class_gets_a_territory():
    explorer = explore.knn(k=1, tool="add ▲", curve=False)
    explorer.click(430, 0.145)
    ax = explorer.figure.axes[0]
    away = ax.transData.transform(line_on(ax, zorder=2.7)) - ax.transData.transform((430, 0.145))
    round_it = away[np.hypot(*away.T) < 25]
    assert {*map(tuple, round_it > 0)} == {(x, y) for x in (False, True) for y in (False, True)}


@pytest.mark.parametrize("kind", ["tree", "ensemble", "boundary", "still"])
def test_trees_have_square_corners(kind):
    forest = RandomForest(5).fit(MOONS.xy, MOONS.codes)
    figure = {
        "tree": lambda: explore.tree(dataset="moons", splits=9).figure,
        "ensemble": lambda: explore.ensemble(dataset="moons", size=5, curve=False).figure,
        "boundary": lambda: explore.boundary(forest, dataset="moons").figure,
        "still": lambda: plots.boundary(forest, MOONS.xy, MOONS.codes),
    }[kind]()
    moves = np.abs(np.diff(line_on(figure.axes[0], zorder=2.7), axis=0)).min(axis=1)
    assert len(moves) > 100 and np.nanmax(moves) < 1e-12


@pytest.mark.parametrize("method", METHODS)
def test_an_ensemble_asked_once_a_strip_scores_as_if_asked_everywhere(method):
    trained, lattice = training(MOONS, np.asarray), Lattice(MOONS.plane, 120, 80)
    kind = METHODS[method]
    tally = tally_over(Growing(kind, trained), lattice)
    for size in (20, 3, 17):
        model = kind().set_params(**{kind.size_setting: size}).fit(trained.X, trained.y)
        assert (tally.scores(size) == trained.scores(model, lattice.xy)).all()


@pytest.mark.parametrize("method", ["AdaBoost", "gradient boosting"])
def test_an_interrupted_ensemble_gives_the_usual_picture_afterwards(method, monkeypatch):
    options = {"method": method, "dataset": "moons", "curve": False}
    explorer, add = explore.ensemble(size=1, **options), METHODS[method]._add_member

    def interrupted(model):
        add(model)
        if model.n_members_ == 5:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(METHODS[method], "_add_member", interrupted)
        explorer.set(size=12)
    explorer.set(size=12)
    assert explorer.png == explore.ensemble(size=12, **options).png


def test_a_still_of_several_classes_follows_predict():
    xy = np.random.default_rng(0).normal(size=(60, 2)) + np.repeat(np.eye(3, 2), 20, axis=0)
    model = KNN(9).fit(xy, y := np.repeat(list("abc"), 20))
    figure = plots.boundary(model, xy, y, "b")
    figure.savefig(file := io.BytesIO())
    places = np.random.default_rng(1).uniform(-1, 2, (500, 2))
    shown = tint_in(np.asarray(Image.open(file)), figure.axes[0], places)
    assert np.mean(shown >= 0) > 0.6
    assert (shown == (model.predict(places) == "b"))[shown >= 0].all()


def test_the_held_out_figures_show_what_is_taught():
    def gain(explorer, figure="held_out_accuracy", **better):
        before = explorer.readout[figure]
        explorer.set(**better)
        return explorer.readout[figure] - before

    moons = {"dataset": "moons", "curve": False}
    assert gain(explore.ensemble(size=1, **moons), size=200) > 0.02
    assert gain(explore.svm(width=0.1, **moons), width=0.4) > 0.02
    assert gain(explore.knn(k=1, curve=False), "mean_held_out_accuracy", k=9) > 0.005


def test_the_mean_over_splits_agrees_with_scikit_learn_and_is_on_the_curve():
    explorer, splits = (
        explore.knn(k=15),
        StratifiedShuffleSplit(60, test_size=1 / 3, random_state=0),
    )
    theirs = make_pipeline(TheirScaler(), KNeighborsClassifier(15))
    expected = cross_val_score(theirs, BIOPSIES.xy, BIOPSIES.codes, cv=splits).mean()
    mean = explorer.readout["mean_held_out_accuracy"]
    assert mean == pytest.approx(expected, abs=0.01)
    assert line_on(explorer.figure.axes[-1], color=style.GREEN)[14].tolist() == [15, mean]


def test_the_curve_follows_the_threshold_and_the_points():
    explorer = explore.knn(dataset="moons", k=9, threshold=0.8, tool="relabel")
    for _ in range(2):
        for colour, name in [(style.GREEN, "held_out_accuracy"), (style.GREY, "training_accuracy")]:
            on_curve = line_on(explorer.figure.axes[-1], color=colour)[8, 1]
            assert on_curve == pytest.approx(explorer.readout[name])
        explorer.click(*MOONS.xy[~MOONS.held_out][0])
    panels = len(explorer.figure.axes)
    explorer.set(curve=False)
    assert len(explorer.figure.axes) == panels - 1


@pytest.mark.parametrize("name", ["knn", "svm"])
def test_the_threshold_runs_from_corner_to_corner_with_its_counts_and_crosses(name):
    explorer = getattr(explore, name)(curve=False)
    slider = explorer.controls["threshold"]
    for threshold, counts in [(slider.max, [0, 71, 0, 119]), (slider.min, [71, 0, 119, 0])]:
        explorer.set(threshold=threshold)
        assert [explorer.readout[count] for count in ("tp", "fn", "fp", "tn")] == counts
        assert words_on(explorer.figure.axes[2])[-1].split() == [str(n) for n in counts]
        assert len(line_on(explorer.figure.axes[0], marker="x")) == counts[1] + counts[2]
        assert tint_at(explorer, [[1900, 0.075]]) == (threshold == slider.min)


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("knn", {"k": 5}, "its 5 nearest: 3 ▲ and 2 ●"),
        ("tree", {}, "0 &gt; 2.5; 3 of the leaf&#x27;s 3 training points are ▲"),
        ("ensemble", {"method": "AdaBoost"}, "1 for ▲, 0 for ●"),
        ("svm", {"kernel": "linear"}, "Support vectors pull"),
        ("linear", {"angle": 0}, "which is 0.90"),  # (4.5 - 2.5) / the standard deviation, 2.217
        ("neural_network", {}, "log-odds +"),
        ("boundary", {}, ""),
    ],
)
def test_why_gives_the_reason_and_moves_no_point(name, settings, words):
    explorer = getattr(explore, name)(
        X=SIX[0], y=SIX[1], positive="b", held_out=0, tool="why?", **settings
    )
    opening, accuracy = explorer.png, explorer.readout["training_accuracy"]
    explorer.drag((0, 0), (4.5, 4.5))
    assert "★ is called b." in explorer.html and words in explorer.html
    assert explorer.readout["training_accuracy"] == accuracy
    explorer.hover(0.5, 0.5)
    assert "★ is called a." in explorer.html
    explorer.reset()
    assert explorer.png == opening


def test_the_pulls_of_the_support_vectors_add_up_to_f():
    explorer, trained = explore.svm(dataset="moons", why=(0, 0.1), curve=False), ~MOONS.held_out
    xy = MOONS.xy[trained]
    model = SVM(1, "rbf", 1).fit((xy - xy.mean(axis=0)) / xy.std(axis=0), MOONS.codes[trained])
    assert f"b adds {model.b_:+.2f}" in explorer.html


def test_every_node_of_a_grown_tree_is_labelled():
    explorer = explore.tree(dataset="moons", splits=15)
    labels = [text for text in words_on(explorer.figure.axes[1]) if text not in ("yes", "no")]
    assert len(labels) == 31 and sum(">" in text for text in labels) == 15


def test_outliers_wait_at_the_edge_where_they_can_be_taken_but_a_rare_class_stays():
    assert BIOPSIES.plane.high[0] < 2200 and BIOPSIES.plane.holds(BIOPSIES.xy).mean() > 0.93
    explorer, far = explore.knn(tool="remove", curve=False), BIOPSIES.xy[:, 0].argmax()
    explorer.click(*BIOPSIES.plane.pinned(BIOPSIES.xy)[far])
    assert len(explorer.state["edits"]["breast cancer"].xy) == 568
    xy, rare = np.random.default_rng(0).normal(size=(200, 2)), np.arange(200) < 6
    xy[rare] += 30
    assert Plane.around(xy)[0].closer(xy, rare * 1).holds(xy).all()


def test_fresh_samples_count_and_must_match():
    data, fresh = datasets.moons(30), datasets.moons(500, random_state=1)
    figures = explore.knn(data.X, data.y, "positive", fresh=fresh).readout
    assert sum(figures[count] for count in ("tp", "fn", "fp", "tn")) == 510
    with pytest.raises(ValueError, match="must match"):
        explore.knn(*SIX, fresh=fresh)


def test_reset_puts_the_data_back():
    explorer = explore.linear()
    explorer.set(dataset="XOR")
    explorer.reset()
    assert explorer.controls["dataset"].value == "breast cancer"


def test_many_tied_points_take_little_memory_and_show_a_sign_of_work(capsys, monkeypatch):
    data, made, of = datasets.moons(10_000), [], Points.of
    monkeypatch.setattr(Points, "of", lambda *given: made.append(1) or of(*given))
    tracemalloc.start()
    explore.knn((data.X > 0) * 1, data.y, "positive").set(k=7)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6 and made == [1]
    assert "Fitting to 6,66" in capsys.readouterr().out


def test_long_names_leave_the_room_and_missing_letters_get_one_message():
    data = datasets.moons(40)
    X, y = data.X.set_axis(["长" * 150, "y" * 150], axis=1), np.tile(["良性", "恶性"], 20)
    style._box.cache_clear()
    with warnings.catch_warnings(record=True, action="always") as said:
        figures = [explore.tree(X, y, "恶性").figure, plots.boundary(KNN().fit(X, y), X, y, "恶性")]
        figures[1].draw_without_rendering()
    assert len(said) == 1 and "font" in str(said[0].message)
    assert all(figure.axes[0].bbox.width > 400 for figure in figures)
    assert len({text.get_text() for text in figures[1].legends[0].texts}) == 2


def test_a_hurried_frame_fits_no_new_curve(monkeypatch):
    explorer, fits, fit = explore.svm(kernel="polynomial", dataset="blobs"), [], SVM.fit
    monkeypatch.setattr(SVM, "fit", lambda *given: fits.append(1) or fit(*given))
    explorer._live.move({"degree": 1}, hurry=True)
    assert len(fits) == 1
    assert explorer.png and len(fits) == 1 + len(ALONG_C.values)
