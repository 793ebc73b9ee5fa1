from sklearn.svm import SVC

from .panels import classifier_panels, points_of, ticks_of

OPENING = {"degree": {"kernel": "polynomial"}}


def draw(
    C: float, kernel: str, width: float, degree: int, threshold: float, dataset: str, **_: object
) -> None:
    gamma = 1 / (2 * width**2) if kernel == "rbf" else 1
    model = SVC(C=C, kernel=kernel.removesuffix("nomial"), gamma=gamma, degree=degree, coef0=1)
    curves = [("C", [10.0**power for power in range(-2, 5)], C)]
    if kernel == "rbf":
        curves.append(("gamma", [10 ** (power / 2) / 2 for power in range(-4, 5)], gamma))
    axes, fitted, grid = classifier_panels(model, dataset, threshold, curves=curves)
    points = points_of(dataset)
    axes[0].contour(*ticks_of(points.plane), grid, [-1, 1], colors="k", linestyles="--")
    support = points.xy[~points.held_out][fitted[-1].support_]
    axes[0].scatter(*support.T, facecolors="none", edgecolors="k")
