"""A tree in words: its questions, and a rule for each leaf."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core.report import Report
from ..solvers.splits import Question
from .tree_nodes import Node


def rounded_threshold(question: Question) -> str:
    """With as few digits as will still split the training samples in the same way."""
    exact = question.threshold
    near = (float(f"{exact:.{digits}g}") for digits in range(4, 18))
    return repr(next(t for t in near if abs(t - exact) <= question.room / 2)).removesuffix(".0")


def condition(tree: Any, node: Node, yes: bool) -> tuple[str, str]:
    """The feature that a node asks about, and what holds of it on one side."""
    feature, threshold, category, gaps_say_yes, _ = node.question
    name, gaps_here = tree.columns_.name(feature), gaps_say_yes == yes
    if np.isinf(threshold):
        return name, "is missing" if gaps_here else "is known"
    if category is None:
        holds = f"{'>' if yes else '≤'} {rounded_threshold(node.question)}"
    else:
        holds = f"is {'' if yes else 'not '}{tree.columns_.categories[feature][category]}"
    return name, holds + " (or is missing)" * bool(gaps_here and tree.has_gaps_[feature])


@dataclass(frozen=True, repr=False, eq=False)
class Rules(Report):
    """Every sample meets the conditions of exactly one rule."""

    rows: list[tuple[str, Any, int, float]]

    @classmethod
    def of(cls, tree: Any) -> Rules:
        rows = []
        waiting: list[tuple[Node, dict[Any, str]]] = [(tree.root_, {})]
        while waiting:
            node, path = waiting.pop()
            if node.is_leaf:
                shares = node.shares.round(12)
                said = tree.classes_[shares.argmax()], node.size, shares.max()
                rows.append((" and ".join(path.values()) or "always", *said))
                continue
            for yes, half in ((True, node.yes), (False, node.no)):
                # A later bound on the same side of the same column replaces the earlier one.
                key = node.question.feature, node.question.category, yes
                words = condition(tree, node, yes)
                if key in path and "missing" not in path[key]:
                    words = words[0], words[1].removesuffix(" (or is missing)")
                place = key if np.isfinite(node.question.threshold) else node
                waiting.append((half, path | {place: " ".join(words)}))
        return cls(rows)

    def table(self) -> pd.DataFrame:
        columns, index = ["if", "then", "samples", "share right"], range(1, len(self.rows) + 1)
        return pd.DataFrame(self.rows, index, columns)

    def __repr__(self) -> str:
        return "\n".join(
            f"if {path}\n    then {label} ({share:.0%} of {size})"
            for path, label, size, share in self.rows
        )

    def _repr_html_(self) -> str:
        with pd.option_context("display.max_colwidth", None):
            return super()._repr_html_().replace("<td>", '<td style="text-align: left">')
