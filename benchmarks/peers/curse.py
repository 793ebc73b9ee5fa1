import numpy as np
from matplotlib.patches import Rectangle
from sklearn.metrics import pairwise_distances
from sklearn.neighbors import KNeighborsClassifier

from mlbio_lab.explore.curse import MOST_DIMENSIONS, N_DRAWN, N_HELD_OUT, N_TRAINING, K
from mlbio_lab.plots.style import COLOURS, MARKERS

from .panels import subplots

X = np.random.default_rng(0).random((N_TRAINING + N_HELD_OUT, MOST_DIMENSIONS))
y = X[:, 0] > 0.5


def draw(dimensions: int, share: float) -> None:
    known, new = X[:N_TRAINING, :dimensions], X[N_TRAINING:, :dimensions]
    score = KNeighborsClassifier(K).fit(known, y[:N_TRAINING]).predict_proba(new)[:, 1]
    distances, edge = pairwise_distances(new[:N_DRAWN], known), share ** (1 / dimensions)
    _, (box, spread, votes) = subplots(3)
    box.scatter(*X[:N_TRAINING, :2].T, s=4, color="grey")
    box.scatter(*X[:N_TRAINING][known.max(axis=1) <= edge, :2].T, s=10, color="k")
    box.add_patch(Rectangle((0, 0), edge, edge if dimensions > 1 else 1, alpha=0.25))
    box.set(xlabel="feature 1", ylabel="feature 2", title="the neighbourhood")
    spread.hist(distances.ravel() / distances.mean(), 120, (0, 3), histtype="step")
    spread.set(xlabel="distance / mean", ylabel="pairs of points", title="the distances", yticks=[])
    for c in (0, 1):
        rows = np.flatnonzero(y[N_TRAINING:][:N_DRAWN] == c)
        votes.scatter(new[rows, 0], score[rows], s=14, color=COLOURS[c], marker=MARKERS[c])
    votes.axhline(0.5, linestyle=":")
    votes.set(xlabel="feature 1", ylabel="score", title="held-out points")
    accuracy = np.mean((score > 0.5) == y[N_TRAINING:])
    print(edge, distances.min(axis=1).mean(), distances.max(axis=1).mean(), accuracy)
