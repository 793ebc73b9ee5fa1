"""Graph kernels and label propagation, by hand and on the protein network."""

import tracemalloc

import numpy as np
import pytest
from driving import drive, pixels
from pytest import approx
from scipy.linalg import expm
from scipy.sparse import csgraph
from scipy.spatial.distance import pdist
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC

from mlbio_lab import (
    SVM,
    cross_validate,
    datasets,
    diffusion_kernel,
    explore,
    laplacian,
    laplacian_kernel,
    neighbour_vote,
    network_auc,
    propagate,
    rank_candidates,
    reached,
)
from mlbio_lab.datasets.network import Network
from mlbio_lab.explore.network import GENES
from mlbio_lab.plots.network_layout import ROOM, lay_out

PATH = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
NETWORK = datasets.protein_network()
SMALL = NETWORK.subnetwork(GENES.split())


def test_three_nodes_by_hand():
    L = laplacian(PATH).toarray()
    assert L.tolist() == [[1, -1, 0], [-1, 2, -1], [0, -1, 1]]
    assert propagate(PATH, [1, 0, 0], 0.5, unlabelled=0) == approx([1.048, 0.571, 0.381], abs=5e-4)
    assert np.linalg.eigvalsh(laplacian_kernel(PATH, 0.5)) == approx([2 / 7, 2 / 3, 2])
    assert np.linalg.eigvalsh(np.linalg.inv(0.5 * np.eye(3) - L)) == approx([-2, -0.4, 2])
    assert neighbour_vote(PATH, [1, 0, -1]).tolist() == [0.5, 0.5, 0.5]
    assert neighbour_vote(PATH, [1, 1, -1]).tolist() == [1, 0.5, 1]


@pytest.mark.parametrize("lam", [1e-4, 1, 1e4])
@pytest.mark.parametrize("seed", range(3))
def test_sparse_solve_equals_the_kernel_in_any_order(lam, seed):
    rng = np.random.default_rng(seed)
    W = np.triu(rng.random((40, 40)) * (rng.random((40, 40)) < 0.07), 1)
    W, y, order = W + W.T, rng.choice([-1, -1, 0, 0, 1], 40), rng.permutation(40)
    f = propagate(W, y, lam)
    start = np.where(y == 0, y[y != 0].mean(), y)
    assert f == approx(laplacian_kernel(W, lam) @ start)
    assert propagate(W[order][:, order], -y[order], lam) == approx(-f[order])
    assert f[~reached(W, y)] == approx(y[y != 0].mean() / lam)
    assert diffusion_kernel(W, 0.7) == approx(expm(-0.7 * csgraph.laplacian(W)), abs=1e-12)


def test_unreached_nodes_are_not_candidates():
    graph = Network.from_edges([("a", "b"), ("b", "c"), ("d", "e")], [("a", "p")])
    assert reached(graph.W, [1, 0, 0, 0, 0]).tolist() == [True] * 3 + [False] * 2
    table = rank_candidates(graph.W, graph.labels("p"))
    assert table.index.tolist() == ["b", "c"]
    assert table[["partners", "positive partners"]].to_numpy().tolist() == [[2, 1], [1, 0]]


def test_repeated_edges_and_self_loops_are_dropped():
    graph = Network.from_edges([("b", "a"), ("a", "b"), ("a", "b"), ("c", "b"), ("c", "c")])
    assert (graph.W.toarray() == PATH).all()
    assert graph.partners("b") == ["a", "c"] and graph.partners("c") == ["b"]
    assert "3 genes; 2 edges" in repr(graph)
    assert graph.subnetwork(["c", "a"]).W.nnz == 0


def test_protein_network():
    assert "6,407 genes; 35,068 edges" in repr(NETWORK) and "STRING" in NETWORK.description
    assert NETWORK.functions.shape == (6407, 10)
    assert csgraph.connected_components(NETWORK.W)[0] == 1


@pytest.mark.parametrize(
    ("method", "settings", "expected"),
    [(propagate, {}, 0.908), (neighbour_vote, {}, 0.859), (propagate, {"unlabelled": 0}, 0.804)],
)
def test_reference_figures(method, settings, expected):
    labels = map(NETWORK.labels, NETWORK.functions)
    aucs = [network_auc(method, NETWORK.W, y, FOLDS, **settings) for y in labels]
    assert np.mean(aucs) == approx(expected, abs=1e-3)


def test_hidden_labels_never_reach_the_method():
    y = NETWORK.labels("autophagy")
    assert network_auc(lambda W, shown: shown, NETWORK.W, y) == 0.5


def test_whole_network_stays_sparse():
    tracemalloc.start()
    table = rank_candidates(NETWORK.W, NETWORK.labels("cilium assembly"), lam=0.01)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6 and len(table) == 6407 - 104
    with pytest.raises(ValueError, match="subnetwork"):
        laplacian_kernel(NETWORK.W)


def test_kernel_in_an_svm_agrees_with_scikit_learn():
    functions = NETWORK.functions
    part = NETWORK.subnetwork(
        NETWORK.genes[functions["DNA repair"] != functions["chromosome segregation"]]
    )
    K, y = laplacian_kernel(part.W), part.labels("DNA repair")
    expected = cross_val_score(SVC(kernel="precomputed"), K, y, cv=FOLDS, scoring="roc_auc").mean()
    assert cross_validate(SVM(kernel="precomputed"), K, y, folds=FOLDS).auc == approx(
        expected, abs=0.005
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: laplacian(PATH[:2]), "a row and a column"),
        (lambda: laplacian(np.triu(PATH)), "symmetric"),
        (lambda: laplacian(-PATH), "negative"),
        (lambda: laplacian(PATH * np.nan), "NaN"),
        (lambda: laplacian(SMALL), "network.W"),
        (lambda: propagate(PATH, [1, 0, 0]), "unlabelled=0"),
        (lambda: propagate(PATH, [1, -1]), "lengths"),
        (lambda: propagate(PATH, [1, 2, -1]), "no label"),
        (lambda: propagate(PATH, [1, 0, -1], lam=0), "lam"),
        (lambda: network_auc(propagate, SMALL.W, [1, 1] + [-1] * 28), "fewer folds"),
        (lambda: NETWORK.subnetwork(["TP53", "p53"]), "'p53'"),
        (lambda: NETWORK.labels("cilia"), "cilium assembly"),
        (lambda: Network.from_edges([("a", None)]), "no gaps"),
        (lambda: explore.network(NETWORK), "subnetwork"),
    ],
)
def test_bad_input_says_what_to_change(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_layout_leaves_room_for_names_and_shrugs_off_rounding(monkeypatch):
    xy = lay_out(SMALL.W)
    assert pdist(xy / ROOM).min() > 0.95
    inverse, rng = np.linalg.inv, np.random.default_rng(0)
    monkeypatch.setattr(np.linalg, "inv", lambda A: inverse(A) * rng.normal(1, 1e-13, A.shape))
    assert lay_out(SMALL.W) == approx(xy, abs=2e-4)


def test_explorer_follows_the_model_and_the_clicks():
    explorer, xy = explore.network(), lay_out(SMALL.W)
    ulk1, casp3, atg5, atg7, mlh1 = SMALL.rows(["ULK1", "CASP3", "ATG5", "ATG7", "MLH1"])
    pictures = set()
    for name, value in drive(explorer):
        pictures.add(pixels(explorer).tobytes())
        assert explorer.readout["no_verdict"] == (21 if value == "neighbour voting" else 3)
        if name == "lam":
            f = propagate(SMALL.W, explorer.state["y"], value, unlabelled=0)
            assert explorer.readout["best_score"] == approx(np.delete(f, ulk1).max() / abs(f).max())
    assert len(pictures) == 4
    assert propagate(SMALL.W, explorer.state["y"], unlabelled=0)[atg5] < 0
    explorer.click(*xy[atg7])
    assert propagate(SMALL.W, explorer.state["y"], unlabelled=0)[atg5] > 0
    explorer.click(*xy[mlh1])
    assert explorer.readout["no_verdict"] == 0
    explorer.set(tool="unlabel")
    for row in (ulk1, casp3, atg7, mlh1):
        explorer.click(*xy[row])
    assert explorer.readout["no_verdict"] == 30
    explorer.reset()
    assert explorer.readout["labelled"] == 2


@pytest.mark.parametrize(
    "edges", [[("$a$", "$a$")], [("$a$", "<b>")], [("$a$", "$a$"), ("b", "b")]]
)
def test_explorer_takes_tiny_networks(edges):
    explorer = explore.network(Network.from_edges(edges), {"$a$": 1})
    assert list(drive(explorer)) and explorer.readout["labelled"] == 1
