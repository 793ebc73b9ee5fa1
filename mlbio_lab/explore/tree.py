"""A decision tree, split by split, beside the partition that it makes."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from ..core.arrays import Array, Labels, Table
from ..models.tree import DecisionTree
from ..models.tree_pruning import weighted_impurity
from ..models.tree_rules import condition
from ..plots.plane import Plane
from ..plots.style import shorten
from ..plots.tree import CUT, HIGHLIGHT, Route, draw_cuts, draw_tree, frame_tree, nodes_of
from .classifier import classifier_explorer, given_points
from .engine.controls import choice, slider
from .engine.explorer import Explorer
from .layers import Spot
from .layout import Panels, Side
from .points import Points
from .training import Sweep, Training, Trial


def tree(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: splits (to 40, or a larger `splits`), criterion, min_leaf, dataset, curve. With
    `roc=True` there is a third panel, and a threshold."""
    most = max(40, first["splits"]) if isinstance(first.get("splits"), int) else 40
    controls = {
        "splits": slider(0, most, 3),
        "criterion": choice(["gini", "entropy"]),
        "min_leaf": slider(1, 50, 1),
    }
    return classifier_explorer(
        given_points(X, y, positive, first),
        controls=controls,
        steps=[grown, model, trial, square, own_key],
        name="a decision tree, drawn next to them,",
        first={"roc": False, "curve": False} | first,
        scale="none",  # order is all that a tree uses, so its questions can keep their units
        sweeps=[Sweep("splits", [*range(0, most, 1 + most // 50), most])],
        splits=10,
        draw=[diagram],
        side=Side(frame_diagram, 560, foot=6),
    )


def grown(training: Training, original: Points, criterion: str, min_leaf: int) -> DecisionTree:
    named = pd.DataFrame(training.X, columns=list(original.plane.names))
    return DecisionTree(criterion, min_leaf=min_leaf).fit(named, training.y)


def model(grown: DecisionTree, splits: int) -> DecisionTree:
    return grown.first_splits(splits)


def trial(original: Points, criterion: str, min_leaf: int) -> Trial:
    def on(training: Training, places: Array) -> Any:
        whole = grown(training, original, criterion, min_leaf)
        return lambda splits: training.scores(whole.first_splits(splits), places)

    return on


def square() -> bool:
    return True


def own_key() -> dict[str, Any]:
    return {
        "split": Line2D([], [], **CUT),
        "newest split, or path to ★": Line2D([], [], **HIGHLIGHT),
    }


def frame_diagram(ax: Axes) -> None:
    frame_tree(ax)
    ax.set_title("leaves count training points; x is across, y up", fontsize=8.5)


def diagram(
    axes: Panels,
    model: DecisionTree,
    grown: DecisionTree,
    plane: Plane,
    points: Points,
    spot: Spot | None,
) -> dict[str, Any]:
    lit, note = _path(model, spot) if spot else _newest(model, grown)
    draw_cuts(axes.plane, plane, model.root_, lit)
    draw_tree(axes.side, model, points.classes, lit, letters="xy")
    leaves = [node for _, node in nodes_of(model.root_) if node.is_leaf]
    left = sum(weighted_impurity(leaf, model.root_, model.impurity_of) for leaf in leaves)
    return {"leaves": len(leaves), "impurity": left, "reason": note}


def _newest(model: DecisionTree, grown: DecisionTree) -> tuple[list[Route], str]:
    """The two branches that the last split made."""
    if model.root_.is_leaf:
        return [], "No split yet."
    nodes = dict(nodes_of(model.root_))
    before = dict(nodes_of(grown.first_splits(model.n_leaves_ - 2).root_))
    new = [route for route in nodes if route not in before]
    node = nodes[new[0][:-1]]
    note = f"Newest split: {_words(model, node, True)}? It divides {node.size:,.0f} samples."
    return new, note + " The tree is fully grown." * (model.n_leaves_ == grown.n_leaves_)


def _path(model: DecisionTree, spot: Spot) -> tuple[list[Route], str]:
    """The branches that the star takes. A later bound on the same side replaces an earlier one."""
    node, answers, bounds = model.root_, list[bool](), {}
    while not node.is_leaf:
        answers.append(yes := bool(spot.xy[node.question.feature] > node.question.threshold))
        bounds[node.question.feature, not yes] = _words(model, node, yes)
        node = node.yes if yes else node.no
    because = ", ".join(bounds[side] for side in sorted(bounds)) or "no question is asked"
    size = node.size
    leaf = f"{spot.score * size:,.0f} of the leaf's {size:,.0f} training points are ▲"
    routes = [tuple(answers[: n + 1]) for n in range(len(answers))]
    return routes, f"{spot.verdict} Its path: {because}; {leaf}."


def _words(model: DecisionTree, node: Any, yes: bool) -> str:
    name, holds = condition(model, node, yes)
    return f"{shorten(name, 30)} {holds}"
