"""Edges, distances and noise in many dimensions, and the solid with three shadows."""

import numpy as np
import pytest
from driving import drive, pixels
from pytest import approx
from scipy.spatial import ConvexHull
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from mlbio_lab import datasets, edge_length, explore, nearest_and_farthest
from mlbio_lab.plots.solid import areas, chisel, shadow, turned


def test_edge_length():
    assert edge_length(0.1, 15) == approx(0.858, abs=5e-4)
    assert edge_length(0.25, 2) == 0.5
    with pytest.raises(ValueError, match="share"):
        edge_length(10, 15)


def test_nearest_and_farthest():
    assert nearest_and_farthest([[0, 0]], [[3, 4], [6, 8]]).tolist() == approx([5, 10, 0.5])
    assert nearest_and_farthest([[1]], [[1], [1]]).tolist() == [0, 0, 1]
    with pytest.raises(ValueError, match="missing"):
        nearest_and_farthest([[np.nan]], [[1]])


def test_noise_features_are_added_to_a_copy():
    X = datasets.heart().X
    few, many = (datasets.with_noise_features(X, n) for n in (3, 50))
    assert many.shape == (303, 63) and X.shape == (303, 13)
    assert many.iloc[:, :16].equals(few) and few.iloc[:, :13].equals(X)
    assert many.iloc[:, 13:].to_numpy().std() == approx(1, abs=0.03)


@pytest.mark.parametrize("seed", range(2))
def test_curse_explorer_agrees_with_scikit_learn_and_decays(seed):
    explorer, seen = explore.curse(seed), []
    X = np.random.default_rng(seed).random((2300, 200))
    y = X[:, 0] > 0.5
    for p in (1, 15, 200):
        explorer.set(dimensions=p)
        known, new = X[:300, :p], X[300:, :p]
        accuracy = KNeighborsClassifier(15).fit(known, y[:300]).score(new, y[300:])
        assert explorer.readout["held_out_accuracy"] == approx(accuracy)
        assert explorer.readout["nearest"] == approx(cdist(new[:200], known).min(axis=1).mean())
        assert explorer.readout["edge"] == approx(0.1 ** (1 / p))
        seen.append((accuracy, -explorer.readout["ratio"]))
    assert (np.diff(seen, axis=0) < -0.03).all()


def test_curse_picture_moves_with_each_control():
    explorer = explore.curse()
    assert len({pixels(explorer).tobytes() for _ in drive(explorer)}) == 4


SHAPES = {
    (0, 90): (np.pi, lambda x, y: np.hypot(x, y)),
    (0, 0): (4, lambda x, y: np.maximum(abs(x), abs(y))),
    (90, 0): (2, lambda x, y: np.maximum(2 * abs(x) + y, -y)),
}


@pytest.mark.parametrize(("turn", "tilt"), SHAPES)
def test_the_shadows_on_screen_are_a_circle_a_square_and_a_triangle(turn, tilt):
    area, size = SHAPES[turn, tilt]  # size is below 1 inside the shape, and above 1 outside
    explorer = explore.shadows(turn=turn, tilt=tilt)
    assert explorer.readout["area_of_shadow"] == approx(area, rel=2e-3)
    places = np.random.default_rng(0).uniform(-1.6, 1.6, (4000, 2))
    places = places[abs(size(*places.T) - 1) > 0.06]
    column, row = explorer.figure.axes[1].transData.transform(places).astype(int).T
    dark = pixels(explorer)[::-1][row, column].mean(axis=1) < 128
    assert (dark == (size(*places.T) < 1)).all()


@pytest.mark.parametrize("turn", [0, 33, 90, 141, 180])
def test_it_is_one_rigid_closed_solid(turn):
    faces = turned(chisel(), turn, turn / 3)
    corners, upright = faces.reshape(-1, 3), chisel().reshape(-1, 3)
    assert np.allclose(cdist(corners, corners), cdist(upright, upright))
    assert areas(faces).sum(axis=0) == approx([0, 0, 0], abs=1e-9)
    assert shadow(faces)[1] == approx(ConvexHull(corners[:, :2]).volume)


def test_half_a_turn_gives_the_same_shadow():
    assert shadow(turned(chisel(), 210, 0))[1] == approx(shadow(turned(chisel(), 30, 0))[1])
