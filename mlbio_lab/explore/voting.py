"""What a majority gains over one voter, and what shared mistakes take back."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..models.majority import majority_accuracy, right_votes
from ..plots.curves import draw_operating_point
from ..plots.picture import Picture
from ..plots.voting import draw_majority, draw_right_votes, draw_shares, frame_voting
from .engine.controls import slider
from .engine.explorer import Explorer

ODD = np.arange(1, 102, 2)


def voting(**first: Any) -> Explorer:
    """Controls: voters, accuracy (of each), correlation (of being right, between any two)."""

    def independent(accuracy: float) -> Array:
        return correlated(accuracy, 0.0)

    def correlated(accuracy: float, correlation: float) -> Array:
        return majority_accuracy(ODD, accuracy, correlation)

    def frame(figure: Picture) -> list[Axes]:
        axes = figure.panels(2)
        frame_voting(axes[0], axes[1], ODD[-1])
        return axes

    def curves(axes: list[Axes], independent: Array, correlated: Array) -> None:
        draw_majority(axes[1], ODD, independent, correlated)

    def vote(axes: list[Axes], voters: int, accuracy: float, correlation: float) -> dict[str, Any]:
        majority = majority_accuracy(voters, accuracy, correlation)
        draw_right_votes(axes[0], right_votes(voters, accuracy, correlation))
        draw_shares(axes[0], majority)
        draw_operating_point(axes[1], voters, majority)
        return {
            "one_voter": accuracy,
            "majority": majority,
            "if_independent": majority_accuracy(voters, accuracy),
        }

    controls = {
        "voters": slider(1, int(ODD[-1]), 11, 2),
        "accuracy": slider(0.0, 1.0, 0.6, 0.01),
        "correlation": slider(0.0, 1.0, 0.0, 0.01),
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[curves, vote],
        steps=[independent, correlated],
        first=first,
        alt="How many voters are right, beside the majority's accuracy against their number.",
    )
