"""scikit-learn has no RBF units, so the peer's are always sigmoid."""

import math
import warnings

from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from .panels import GRID, classifier_panels, grid_of, points_of, ticks_of


def draw(
    hidden: int,
    unit: str,
    decay: float,
    steps: int,
    start: int,
    threshold: float,
    dataset: str,
    **_: object,
) -> None:
    model = MLPClassifier(
        (hidden,), "logistic", solver="lbfgs", alpha=2 * decay, max_iter=steps, random_state=start
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        axes, fitted, _grid = classifier_panels(model, dataset, threshold, side=True)
    plane, model = points_of(dataset).plane, fitted[-1]
    H = expit(fitted[0].transform(grid_of(plane)) @ model.coefs_[0] + model.intercepts_[0])
    v, across = model.coefs_[1][:, 0], math.ceil(hidden**0.5)
    for k, h in enumerate(H.T.reshape(-1, GRID, GRID)[:, ::3, ::3]):
        axes[0].contour(*ticks_of(plane)[:, ::3], h, [0.5], colors="grey", linewidths=0.8)
        x, y = k % across, -(k // across)
        colours, extent = "Oranges" if v[k] > 0 else "Blues", (x, x + 0.9, y - 0.8, y)
        axes[1].imshow(h, colours, vmin=0, vmax=1, origin="lower", extent=extent, aspect="auto")
        axes[1].plot([x + 0.45, x + 0.45 * (1 + v[k] / abs(v).max())], [y - 0.9] * 2, "k")
    axes[1].set(xlim=(0, across), ylim=(-across, 0), xticks=[], yticks=[], title="hidden units")
    print(model.loss_)
