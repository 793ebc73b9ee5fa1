import numpy as np
from sklearn.preprocessing import StandardScaler

from mlbio_lab import datasets
from mlbio_lab.plots.style import COLOURS, MARKERS

from .panels import subplots

DATA = datasets.blobs(n=16, noise=0.5)
Z = StandardScaler().fit_transform(DATA.X)
Y = (DATA.y == DATA.positive).to_numpy()


def draw(angle: int, curve: bool) -> None:
    angles = np.radians(np.arange(181))
    normals = np.c_[-np.sin(angles), np.cos(angles)]
    a, b = Z[Y] @ normals.T, Z[~Y] @ normals.T
    near, far = np.minimum(a.max(axis=0), b.max(axis=0)), np.maximum(a.min(axis=0), b.min(axis=0))
    widths = np.maximum(far - near, 0)
    normal = normals[angle]
    ends = (near + far)[angle] / 2 * normal + np.outer([9, -9], [normal[1], -normal[0]])
    side = normal * widths[angle] / 2
    _, (left, right) = subplots(2, height=470, width_ratios=[1.6, 1])
    left.fill(*np.vstack([ends + side, ends[::-1] - side]).T, fc="0.87", ec="k", ls="--")
    left.plot(*ends.T, "k")
    for c, name in enumerate(["negative", "positive"]):
        left.scatter(*Z[c == Y].T, color=COLOURS[c], marker=MARKERS[c], label=name)
    left.set(xlim=(-2, 2), ylim=(-2, 2), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    left.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, frameon=False)
    right.plot(widths if curve else [])
    right.plot(angle, widths[angle], "o")
    right.set(xlabel="angle of the line (degrees)", ylabel="margin", xticks=range(0, 181, 45))
    print(widths[angle])
