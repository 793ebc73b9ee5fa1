"""A tree in words: its questions, and a rule for each leaf."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..core.report import Report


def rounded_threshold(tree: Any, node: int) -> str:
    """With as few digits as will still split the training samples in the same way."""
    exact, room = tree.nodes_.threshold[node], tree.nodes_.room[node]
    near = (float(f"{exact:.{digits}g}") for digits in range(4, 18))
    return repr(next(t for t in near if abs(t - exact) <= room / 2)).removesuffix(".0")


def condition(tree: Any, node: int, right: bool) -> tuple[str, str]:
    """The feature that a node asks about, and what holds of it on one side."""
    nodes, column = tree.nodes_, tree.nodes_.column[node]
    feature, category = tree.questions_.feature[column], tree.questions_.category[column]
    name, gaps_here = tree.columns_.name(feature), nodes.gap_right[node] == right
    if np.isinf(nodes.threshold[node]):
        return name, "is missing" if gaps_here else "is known"
    if category < 0:
        holds = f"{'>' if right else '≤'} {rounded_threshold(tree, node)}"
    else:
        holds = f"is {'' if right else 'not '}{tree.columns_.categories[feature][category]}"
    return name, holds + " (or is missing)" * bool(gaps_here and tree.has_gaps_[column])


@dataclass(frozen=True, repr=False, eq=False)
class Rules(Report):
    """Every sample meets the conditions of exactly one rule."""

    rows: list[tuple[str, Any, int, float]]

    @classmethod
    def of(cls, tree: Any) -> Rules:
        nodes, rows = tree.nodes_, []
        waiting: list[tuple[int, dict[Any, str]]] = [(0, {})]
        while waiting:
            node, path = waiting.pop()
            if nodes.left[node] == node:
                shares = nodes.value[node].round(12)
                said = tree.classes_[shares.argmax()], nodes.size[node], shares.max()
                rows.append((" and ".join(path.values()) or "always", *said))
                continue
            for right in (True, False):
                # A later bound on the same side of the same column replaces the earlier one.
                key, words = (nodes.column[node], right), condition(tree, node, right)
                if key in path and "missing" not in path[key]:
                    words = words[0], words[1].removesuffix(" (or is missing)")
                place = key if np.isfinite(nodes.threshold[node]) else node
                waiting.append((nodes.left[node] + right, path | {place: " ".join(words)}))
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
