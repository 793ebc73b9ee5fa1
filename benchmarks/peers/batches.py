import numpy as np
from scipy.spatial import ConvexHull
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from mlbio_lab.explore.batches import ILL, TESTS, simulate

from .panels import subplots

NOISE = np.random.default_rng(0).normal(size=(10, 3, len(ILL), 2))


def study(noise: np.ndarray, overlap: float, *sizes: float) -> tuple:
    train, test, new = (simulate(n, o, *sizes) for n, o in zip(noise, (overlap, overlap, 0)))
    model = LogisticRegression().fit(train.X, ILL)
    scores, within = model.decision_function(test.X), np.nan
    if overlap < 1:
        within = np.mean([roc_auc_score(ILL[b], scores[b]) for b in (test.second, ~test.second)])
    later = roc_auc_score(ILL, model.decision_function(new.X))
    return train, model, [roc_auc_score(ILL, scores), within, later]


def draw(overlap: float, biology: float, batch_effect: float) -> None:
    _, (left, right) = subplots(2, width_ratios=[1.15, 1])
    studies = [study(noise, overlap, biology, batch_effect) for noise in NOISE]
    (X, second), model, _ = studies[0]
    left.plot(*X[~ILL].T, "o", label="healthy")
    left.plot(*X[ILL].T, "^", label="ill")
    for rows in (second, ~second):
        left.fill(*X[rows][ConvexHull(X[rows]).vertices].T, fill=False, linestyle="--")
    w, b = model.coef_[0], model.intercept_[0]
    left.axline(-b * w / (w @ w), slope=-w[0] / w[1], color="k")
    left.set(xlim=(-5.5, 5.5), ylim=(-6, 6), xlabel="a gene that the disease raises")
    left.set_ylabel("a gene that batch 2 raises")
    left.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
    aucs = np.array([figures for _, _, figures in studies])
    for place, values in enumerate(aucs.T):
        right.plot(place + np.linspace(-0.2, 0.2, len(values)), values, "o")
        right.plot([place - 0.33, place + 0.33], [values.mean()] * 2, "k")
    right.axhline(0.5, color="k", linestyle=":")
    right.set(xticks=range(3), xticklabels=TESTS, ylabel="AUC", ylim=(0.2, 1.03))
    print(aucs.mean(axis=0))
