"""Samples on their first two principal components, to see what sets them apart."""

from typing import Any

from matplotlib.axes import Axes

from ..core.arrays import Labels, Table
from ..core.checks import check_order, encode_labels
from ..core.dataset import Dataset
from ..features.pca import PCA
from .picture import legend, panel, picture
from .style import COLOURS, MARKERS, plain


def pca(X: Table | Dataset, by: Labels = None, ax: Axes | None = None) -> Any:
    """Each value of `by` gets a colour and a shape. A Dataset is drawn by class, and by batch.

    The values are used as they are: normalise counts, and scale features of mixed units, first.
    """
    if isinstance(X, Dataset):
        if by is None and ax is None and X.batches is not None:
            figure, axes = picture("Two principal components, marked by class and by batch.", 2)
            pca(X.X, X.y, axes[0])
            pca(X.X, X.batches, axes[1])
            return figure
        X, by = X.X, X.y if by is None else by
    check_order(X, by)
    model = PCA(2).fit(X)
    places = model.transform(X)
    across, up = getattr(places, "values", places).T
    values, codes = encode_labels([""] * len(up) if by is None else by, "by", len(up))
    name = getattr(by, "name", None) or "class"
    figure, ax = panel(ax, f"Samples on two principal components, marked by {name}.")
    entries = {}
    for i, value in enumerate(values):
        n = len(COLOURS)
        look: Any = {"color": COLOURS[i % n], "marker": MARKERS[(i + i // n) % len(MARKERS)]}
        size = 36 if len(up) < 200 else 12
        entries[value] = ax.scatter(across[codes == i], up[codes == i], size, alpha=0.8, **look)
    first, second = model.explained_variance_ratio_
    ax.set(xlabel=f"PC1 ({first:.0%} of variance)", ylabel=f"PC2 ({second:.0%})")
    if 1 < len(values) <= 12:
        legend(ax, entries, above=True, ncols=3, most=20)
    elif by is not None:
        ax.set_title(plain(f"{name}: {len(values)} values", 40))
    return figure
