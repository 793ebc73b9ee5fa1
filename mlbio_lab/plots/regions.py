"""A still picture of fitted models' decision regions."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_order, choose_positive
from ..evaluation.scores import positive_scores
from .landscape import (
    DECISION_VALUES,
    PROBABILITIES,
    draw_landscape,
    has_square_regions,
)
from .picture import picture
from .plane import Plane, draw_samples, sample_key, two_classes
from .style import plain
from .survey import Lattice, Survey, with_hairlines


def boundary(models: Any, X: Table, y: Labels, positive: Any = None) -> Any:
    """The decision regions of a fitted model, or a panel for each in a dict from title to model."""
    titled = models if isinstance(models, dict) else {"": models}
    check_order(X, y)
    plane, xy = Plane.around(X)
    classes, codes = two_classes(y, positive, xy.shape)
    plane = plane.closer(xy, codes)
    which = f": {', '.join(map(str, titled))}" if isinstance(models, dict) else ""
    alt = f"Decision regions by {plane.names[0]} and {plane.names[1]}{which}."
    figure, _ = picture(alt, len(titled), sharey=True)
    for ax, (title, model) in zip(figure.axes, titled.items()):
        plane.frame(ax)
        draw_regions(ax, plane, model, X, positive)
        draw_samples(ax, plane, xy, codes)
        ax.set_title(plain(title, 90 // len(titled)), fontsize=10, loc="left")
        ax.label_outer()
    key = sample_key(plane, classes, xy)
    place: dict[str, Any] = {"loc": "outside upper left", "ncols": len(key), "handletextpad": 0.3}
    figure.legend(list(key.values()), list(key), frameon=False, fontsize=9, **place)
    figure.supxlabel("The deeper the shade, the surer the model.", fontsize=9, x=0.99, ha="right")
    return figure


def draw_regions(ax: Axes, plane: Plane, model: Any, X: Table, positive: Any = None) -> None:
    """Shade a panel that `plane` has framed. The samples X are sure to sit in their own call."""
    xy, columns = Plane.around(X)[1], getattr(X, "columns", None)
    lattice = Lattice(
        plane, *1.3 * np.array(ax.bbox.size)
    )  # the panel may grow when it is laid out
    relief = PROBABILITIES if hasattr(model, "predict_proba") else DECISION_VALUES
    cut = (relief.low + relief.high) / 2

    def score(places: Array) -> Array:
        table = places if columns is None else pd.DataFrame(places, columns=columns)
        scores = positive_scores(model, table, positive)
        # `predict` has the last word: with several classes, no one threshold decides.
        called = model.predict(table) == choose_positive(model.classes_, positive)
        return np.where(called, scores.clip(min=cut), scores.clip(max=cut - 1e-9))

    survey, square = Survey(lattice, lambda at: score(lattice.xy[at])), has_square_regions(model)
    called = score(xy) >= cut
    scores = survey.refined(cut, relief.cliff(square), xy, called)
    scores = with_hairlines(lattice, scores, cut, xy, called, score)
    draw_landscape(ax, lattice, scores, cut, relief, square)
