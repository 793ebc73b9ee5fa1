import numpy as np
import pytest
from driving import drive_and_watch
from sklearn.neural_network import MLPClassifier

from mlbio_lab import NeuralNetwork, StandardScaler, cross_validate, datasets, explore
from mlbio_lab.explore.points import built_in
from mlbio_lab.models.backpropagation import UNITS, Weights, backpropagate, forward

each_unit = pytest.mark.parametrize("unit", ["sigmoid", "rbf"])
CORNERS, XOR = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]), [0, 1, 1, 0]


def table(n=60, p=4, classes=2):
    y = np.arange(n) % classes
    return np.random.default_rng(0).normal(size=(n, p)) + 2 * np.eye(p)[y], y


def test_xor_by_hand():
    weights = Weights(np.full((2, 2), 20), np.array([-10, -30]), np.array([[10], [-10]]), np.r_[-5])
    assert forward(weights, CORNERS, UNITS["sigmoid"])[1][:, 0] == pytest.approx(
        [-5, 5, 5, -5], abs=1e-3
    )


def test_an_rbf_unit_one_width_from_its_centre():
    weights = Weights(np.array([[1.0], [1]]), np.r_[1 / 5], np.ones((1, 1)), np.r_[0])
    assert forward(weights, np.array([[4.0, 5]]), UNITS["rbf"])[0].item() == pytest.approx(
        np.exp(-0.5)
    )


@each_unit
@pytest.mark.parametrize("outputs", [1, 3])
def test_gradient_matches_finite_differences(unit, outputs):
    rng = np.random.default_rng(0)
    X, y = table(12, 3, max(2, outputs))
    Y = np.eye(max(2, outputs))[y, -outputs:]
    weights = Weights(*(rng.normal(size=s) for s in [(3, 4), 4, (4, outputs), outputs]))

    def loss(name, place, change):
        moved = getattr(weights, name).copy()
        moved[place] += change
        return backpropagate(weights._replace(**{name: moved}), X, Y, UNITS[unit], 0.3)[0]

    for name, slope in backpropagate(weights, X, Y, UNITS[unit], 0.3)[1]._asdict().items():
        slow = [
            (loss(name, i, 1e-6) - loss(name, i, -1e-6)) / 2e-6 for i in np.ndindex(slope.shape)
        ]
        assert slope.ravel() == pytest.approx(slow, abs=1e-6)


@each_unit
def test_defaults_learn_xor_from_nearly_every_start(unit):
    fits = [NeuralNetwork(unit=unit, random_state=s).fit(CORNERS, XOR) for s in range(20)]
    assert sum(fit.score(CORNERS, XOR) == 1 for fit in fits) >= 19


@each_unit
@pytest.mark.parametrize(("name", "least"), [("breast_cancer", 0.94), ("srbct", 0.85)])
def test_defaults_learn_real_tables(unit, name, least):
    data = getattr(datasets, name)()
    result = cross_validate(NeuralNetwork(unit=unit), data.X, data.y, data.positive, folds=3)
    assert result.accuracy > least


@pytest.mark.parametrize("shape", [(60, 4, 2), (60, 4, 3), (20, 50, 2)])
def test_reaches_the_same_optimum_as_scikit_learn(shape):
    X, y = table(*shape)
    X = StandardScaler().fit_transform(X)
    ours = NeuralNetwork(3, decay=0.5, steps=1000)
    theirs = MLPClassifier((3,), "logistic", solver="lbfgs", alpha=1, max_iter=1000)
    ours = min((clone.fit(X, y) for clone in starts(ours)), key=lambda fit: fit.loss_)
    theirs = min((clone.fit(X, y) for clone in starts(theirs)), key=lambda fit: fit.loss_)
    assert ours.loss_ / len(X) == pytest.approx(theirs.loss_, abs=1e-4)
    assert ours.predict_proba(X) == pytest.approx(theirs.predict_proba(X), abs=0.01)


def starts(model):
    return [type(model)(**model.get_params() | {"random_state": s}) for s in range(8)]


@each_unit
@pytest.mark.parametrize("shape", [(60, 4, 2), (60, 4, 3), (12, 30, 3)])
def test_row_order_and_spelling_do_not_matter(unit, shape):
    X, y = table(*shape)
    before, order = X.copy(), np.random.default_rng(1).permutation(len(y))
    model = NeuralNetwork(unit=unit).fit(X, y)
    names = np.array(["c", "a", "b"])[: shape[2]]
    other = NeuralNetwork(unit=unit).fit(X[order], names[y][order])
    P = model.predict_proba(X)
    assert other.predict_proba(X) == pytest.approx(P[:, np.argsort(names)], abs=1e-12)
    assert P.sum(axis=1) == pytest.approx(1)
    assert (model.predict(X) == P.argmax(axis=1)).all() and model.score(X, y) > 0.9
    assert (before == X).all()


@each_unit
@pytest.mark.filterwarnings("error::UserWarning")
def test_awkward_tables(unit):
    X, y = table()
    model = NeuralNetwork(unit=unit, steps=10)
    expected = model.fit(X, y).predict_proba(X)
    assert np.isfinite(model.predict_proba(X * 1e100)).all()
    for changed in (X * 1e-9, X * 1e9, X + 1e9):
        assert model.fit(changed, y).predict_proba(changed) == pytest.approx(expected, abs=1e-3)
    for p in (2, 9):
        flat = np.ones((4, p))
        assert model.fit(flat, [0, 1, 1, 1]).predict_proba(flat)[0, 1] == pytest.approx(0.75, 0.01)


def test_more_steps_lower_the_loss_and_more_decay_shrinks_the_weights():
    X, y = table()
    losses = [NeuralNetwork(steps=steps).fit(X, y).loss_ for steps in (1, 5, 25)]
    sizes = [np.sum(NeuralNetwork(decay=d).fit(X, y).weights_.V ** 2) for d in (0.01, 0.1, 1)]
    assert (np.diff(losses) < 0).all() and (np.diff(sizes) < 0).all()


@pytest.mark.parametrize(
    "setting",
    [{"hidden": 0}, {"hidden": (5, 5)}, {"unit": "relu"}, {"decay": -1}, {"steps": 2.5}],
)
def test_bad_settings_are_named(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))} must be"):
        NeuralNetwork(**setting).fit(CORNERS, XOR)


def test_explorer_follows_the_model():
    explorer = explore.neural_network(dataset="moons")
    opening = {name: control.value for name, control in explorer.controls.items()}
    picture = explorer.png
    for name, value in drive_and_watch(explorer):
        now = {name: control.value for name, control in explorer.controls.items()}
        points = built_in(now["dataset"], 1 / 3)
        X, y = points.xy[~points.held_out], points.codes[~points.held_out]
        X = StandardScaler().fit_transform(X)
        model = NeuralNetwork(*(now[key] for key in ["hidden", "unit", "decay", "steps", "start"]))
        assert explorer.readout["loss"] == pytest.approx(model.fit(X, y).loss_)
        already_converged = name == "steps" and value > opening[name]
        assert already_converged or (explorer.png == picture) == (value == opening[name])


def test_units_take_the_colour_of_the_class_that_they_vote_for():
    X, y = table(p=2)
    tiles = []
    for labels in (np.where(y, "z", "m"), np.where(y, "a", "m")):
        explorer = explore.neural_network(X, labels, labels[1], held_out=0)
        tiles.append(explorer.figure.axes[1].images[0].get_array())
    assert (tiles[0] == tiles[1]).all()
