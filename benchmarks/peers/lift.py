from functools import cache

import numpy as np
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from sklearn.svm import SVC

from mlbio_lab.core.dataset import Dataset
from mlbio_lab.explore.lift import MAPPINGS, N_FRESH, C, raised
from mlbio_lab.explore.points import SHAPES, built_in
from mlbio_lab.plots.space import section
from mlbio_lab.plots.style import COLOURS, MARKERS, TINTS

from .panels import GRID, grid_of, subplots, ticks_of


@cache
def fresh(dataset: str) -> Dataset:
    return SHAPES[dataset](N_FRESH, random_state=1)


def draw(lift: float, turn: int, tilt: int, mapping: str, dataset: str) -> None:
    points = built_in(dataset, 0)
    Z, y = raised(points.xy, mapping, lift), points.codes
    model = SVC(C=C, kernel="linear").fit(Z, y)
    grid = model.decision_function(raised(grid_of(points.plane), mapping, lift)).reshape(GRID, GRID)
    figure, (left, right) = subplots(2, width_ratios=[1, 1.55])
    right.remove()
    right = figure.add_subplot(1, 2, 2, projection="3d", proj_type="ortho")
    left.contourf(*ticks_of(points.plane), grid, [-1e9, 0, 1e9], colors=TINTS)
    left.contour(*ticks_of(points.plane), grid, [0], colors="k")
    for c, name in enumerate(points.classes):
        look = {"color": COLOURS[c], "marker": MARKERS[c], "s": 14}
        left.scatter(*points.xy[y == c].T, label=name, **look)
        right.scatter(*Z[y == c].T, **look)
    left.set(xlabel="x₁", ylabel="x₂")
    left.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
    middle, half = (Z.max(axis=0) + Z.min(axis=0)) / 2, np.ptp(Z, axis=0) / 2 + 0.01
    w, b = model.coef_[0], model.intercept_[0]
    if len(corners := section(w * half, b + w @ middle)):
        right.add_collection3d(Poly3DCollection([middle + half * corners], alpha=0.4))
    right.set(**dict(zip(["xlabel", "ylabel", "zlabel"], MAPPINGS[mapping][0])))
    right.set(xticks=[], yticks=[], zticks=[])
    right.view_init(tilt, turn - 90)
    new = fresh(dataset)
    print(
        model.score(Z, y),
        model.score(raised(new.X.to_numpy(), mapping, lift), new.y == new.positive),
    )
