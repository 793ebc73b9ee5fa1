import numpy as np
from sklearn.feature_selection import SelectKBest, VarianceThreshold
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlbio_lab.explore.depth import control_cells

from .panels import subplots

CELLS = control_cells()


def draw(ratio: float, normalisation: str) -> None:
    _, (left, right) = subplots(2, width_ratios=[1.6, 1])
    rng, n, aucs = np.random.default_rng(0), len(CELLS), []
    X = np.vstack([CELLS, rng.binomial(CELLS, 1 / ratio)])
    depths = X.sum(axis=1, keepdims=True)
    if normalisation == "thinning":
        X = np.log2(1 + rng.binomial(X, depths.min() / depths))
    elif normalisation == "log CPM":
        X = np.log2(1 + 1e6 * X / depths)
    model = make_pipeline(
        VarianceThreshold(), SelectKBest(k=100), StandardScaler(), LogisticRegression()
    )
    for _ in range(5):
        shallow = rng.permutation(n) < n / 2
        rows = np.arange(n) + n * shallow
        train, test = train_test_split(rows, test_size=1 / 3, stratify=shallow, random_state=0)
        scores = model.fit(X[train], train >= n).decision_function(X[test])
        right.plot(*roc_curve(test >= n, scores)[:2], "k")
        aucs.append(roc_auc_score(test >= n, scores))
    seen = np.count_nonzero(X, axis=1)
    for name, half, marker in [("deep", rows[~shallow], "o"), ("shallow", rows[shallow], "^")]:
        left.semilogx(depths[half], seen[half], marker, markersize=4, label=f"{name} half")
    left.set(xlabel="depth of the cell, as sequenced", ylabel="genes that are not zero")
    left.minorticks_off()
    left.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
    right.plot([0, 1], [0, 1], "k:")
    right.set(xlabel="false positive rate", ylabel="true positive rate")
    print(seen[:n].mean(), seen[n:].mean(), np.mean(aucs))
