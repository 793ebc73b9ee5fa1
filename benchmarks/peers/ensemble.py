import numpy as np
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.preprocessing import FunctionTransformer

from .panels import classifier_panels, points_of

METHODS = {
    "random forest": RandomForestClassifier,
    "bagging": BaggingClassifier,
    "AdaBoost": AdaBoostClassifier,
    "gradient boosting": GradientBoostingClassifier,
}


def draw(method: str, size: int, threshold: float, dataset: str, **_: object) -> None:
    model = METHODS[method](n_estimators=size, random_state=0)
    curves = [("n_estimators", [1, 2, 5, 10, 20, 50, 100, 200], size)]
    axes = classifier_panels(model, dataset, threshold, FunctionTransformer(), curves=curves)[0]
    points = points_of(dataset)
    X, y = points.xy[~points.held_out], points.codes[~points.held_out]
    if method == "AdaBoost":
        margin = (2 * y - 1) * model.decision_function(X) * model.estimator_weights_.sum() / 4
        weights = np.exp(-margin)
    elif method == "gradient boosting":
        weights = np.abs(y - model.predict_proba(X)[:, 1])
    else:
        return
    heavy = weights > weights.mean()
    axes[0].scatter(*X[heavy].T, s=6400 * weights[heavy] / weights.sum(), c=y[heavy], alpha=0.3)
