"""A decision tree, split by split, beside the partition that it makes."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..evaluation.scores import positive_scores
from ..models.tree import DecisionTree
from ..models.tree_pruning import split_order, weighted_impurity
from ..models.tree_rules import condition
from ..plots.tree import draw_cuts, draw_tree, frame_tree
from .classifier import Training, classifier_explorer
from .engine.controls import choice, slider
from .engine.explorer import Explorer
from .points import Points


def tree(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: splits (to 40, or a larger `splits`), criterion, min_leaf, dataset. With
    `roc=True` there is a third panel, and a threshold."""
    most = max(40, first["splits"]) if isinstance(first.get("splits"), int) else 40

    def grown(training: Training, points: Points, criterion: str, min_leaf: int) -> DecisionTree:
        named = pd.DataFrame(training.X, columns=list(points.plane.names))
        return DecisionTree(criterion, min_leaf=min_leaf).fit(named, training.y)

    def model(grown: DecisionTree, splits: int) -> DecisionTree:
        return grown.first_splits(splits)

    def scores(model: DecisionTree, training: Training, queries: Array) -> Array:
        return positive_scores(model, queries, training.positive)

    def overlay(
        axes: list[Axes], model: DecisionTree, grown: DecisionTree, points: Points
    ) -> dict[str, Any]:
        root, impurity = model.root_, model.impurity_of
        newest = next(reversed(split_order(root, impurity)), None)
        draw_cuts(axes[0], points.plane, root, newest)
        draw_tree(axes[1], model, points.classes, newest)
        note = "No split yet."
        if newest is not None:
            question = " ".join(condition(model, newest, yes=True))
            note = f"Newest split, in gold: {question}? It divides {newest.size} samples."
        return {
            "leaves": model.n_leaves_,
            "impurity": sum(weighted_impurity(leaf, root, impurity) for leaf in root.leaves()),
            "note": note + " The tree is fully grown." * (model.n_leaves_ == grown.n_leaves_),
        }

    controls = {
        "splits": slider(0, most, 3),
        "criterion": choice(["gini", "entropy"]),
        "min_leaf": slider(1, 50, 1),
    }
    return classifier_explorer(
        X,
        y,
        positive,
        controls=controls,
        steps=[grown, model, scores],
        name="a decision tree, drawn next to them,",
        first={"roc": False} | first,
        scale="none",  # order is all that a tree uses, so its questions can keep their units
        overlay=overlay,
        side=frame_tree,
    )
