from functools import cache
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler

from mlbio_lab import datasets
from mlbio_lab.explore.regularisation import FOLDS, L1_SHARE, STRENGTHS

from .panels import subplots


@cache
def tables() -> tuple[Any, list[Any]]:
    """All the samples, and each fold's training and test sets."""
    data = datasets.alzheimer()
    X, y = data.X.to_numpy(), (data.y == data.positive).to_numpy()
    folds = []
    for split in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(X, y):
        scaler = StandardScaler().fit(X[split[0]])
        folds.append([(scaler.transform(X[rows]), y[rows]) for rows in split])
    return (StandardScaler().fit_transform(X), y), folds


def fit(penalty: str, strength: float, X: Any, y: Any) -> Any:
    l1, l2 = strength * L1_SHARE[penalty], strength * (1 - L1_SHARE[penalty])
    solver = {"L1": "liblinear", "elastic net": "saga", "L2": "lbfgs"}[penalty]
    model = LogisticRegression(alpha=l1 + 2 * l2, l1_ratio=l1 / (l1 + 2 * l2), solver=solver)
    return model.set_params(max_iter=10_000, random_state=0).fit(X, y)


def errors(model: Any, sets: list[Any], measure: str) -> list[float]:
    if measure == "log loss":
        return [log_loss(y, model.predict_proba(X)) for X, y in sets]
    return [1 - model.score(X, y) for X, y in sets]


@cache  # a lecturer would work the path out once, in the cell above, and look the slider up in it
def path(penalty: str, measure: str) -> tuple[Any, Any]:
    whole, folds = tables()
    theta = np.vstack([fit(penalty, strength, *whole).coef_ for strength in STRENGTHS])
    curves = [
        [errors(fit(penalty, strength, *sets[0]), sets, measure) for strength in STRENGTHS]
        for sets in folds
    ]
    return theta, np.mean(curves, axis=0)


def draw(penalty: str, strength: float, measure: str) -> None:
    (theta, curves), row = path(penalty, measure), np.abs(np.log(STRENGTHS / strength)).argmin()
    order = np.argsort(-np.abs(theta).sum(axis=0))[:100]
    _, (left, right) = subplots(2, width_ratios=[1.2, 1])
    left.semilogx(STRENGTHS, theta[:, order[4:]], color="grey", linewidth=0.5)
    left.semilogx(STRENGTHS, theta[:, order[:4]], label=[f"feature {j}" for j in order[:4]])
    right.semilogx(STRENGTHS, curves, label=["training", "held out"])
    now = curves[row]
    for ax, values, name in [(left, theta[row, order], "weight w"), (right, now, measure)]:
        ax.axvline(strength, color="k")
        ax.plot([strength] * len(values), values, "o")
        ax.set(xlabel="penalty strength λ", ylabel=name)
        ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
    print(np.count_nonzero(theta[row]), np.abs(theta[row]).max(), *now)
