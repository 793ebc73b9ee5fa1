import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from .panels import GRID, classifier_panels, grid_of, points_of, ticks_of


def draw(angle: int, method: str, boundaries: bool, threshold: float, dataset: str) -> None:
    u = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    projected = FunctionTransformer(lambda X: X @ u[:, None])
    models = {
        "by hand": make_pipeline(projected, LinearDiscriminantAnalysis()),
        "logistic": LogisticRegression(),
        "LDA": LinearDiscriminantAnalysis(),
        # With equal priors, this solver averages the two covariances, as Fisher does.
        "Fisher": LinearDiscriminantAnalysis("lsqr", priors=[0.5, 0.5]),
        "naive Bayes": GaussianNB(),
    }
    (left, middle, _), fitted, _ = classifier_panels(models[method], dataset, threshold, side=True)
    points, scaler = points_of(dataset), fitted[0]
    xy, y = points.xy[~points.held_out], points.codes[~points.held_out]
    X, grid = scaler.transform(xy), scaler.transform(grid_of(points.plane))
    for i, name in enumerate(list(models)[1:] if boundaries else []):
        scores = models[name].fit(X, y).predict_proba(grid)[:, 1].reshape(GRID, GRID)
        left.contour(*ticks_of(points.plane), scores, [threshold], colors=f"C{i}")
        middle.plot([], [], color=f"C{i}", label=name)
    z, some = X @ u, slice(None, None, 1 + len(X) // 40)
    threads = np.stack([xy, scaler.inverse_transform(np.outer(z, u))])[:, some]
    left.plot(threads[..., 0], threads[..., 1], color="grey", linewidth=0.4)
    left.axline(scaler.mean_, scaler.mean_ + u * scaler.scale_, color="gold")
    for c in (0, 1):
        shares = np.full(np.sum(y == c), (2 * c - 1) / np.sum(y == c))
        middle.hist(z[y == c], 32, (-4, 4), weights=shares, histtype="stepfilled")
    middle.set(xlabel="position on the line", ylabel="share of class")
    if boundaries:
        middle.legend(loc="lower center", ncols=2)
    z0, z1 = z[y == 0], z[y == 1]
    print((z1.mean() - z0.mean()) ** 2 / (z1.var(ddof=1) + z0.var(ddof=1)))
