"""What each threshold would cost, when a miss and a false alarm have their own prices."""

from dataclasses import dataclass
from typing import Any

from ..core.arrays import Array, Labels
from ..core.checks import check_number
from .curves import ROC, roc


@dataclass(frozen=True, eq=False)
class Costs:
    """`fn` is the cost of one miss, and `fp` of one false alarm. A right call is free."""

    curve: ROC
    fn: float
    fp: float
    prevalence: float

    def __post_init__(self) -> None:
        check_number("fn, the cost of a miss,", self.fn, above=0)
        check_number("fp, the cost of a false alarm,", self.fp, above=0)
        check_number("prevalence", self.prevalence, 0, 1)

    @property
    def per_sample(self) -> Array:
        """The average cost of a sample, at each of the curve's thresholds."""
        misses = self.prevalence * (1 - self.curve.tpr)
        false_alarms = (1 - self.prevalence) * self.curve.fpr
        return self.fn * misses + self.fp * false_alarms

    @property
    def cheapest_threshold(self) -> float:
        cost = self.per_sample
        cheapest = cost <= cost.min() * (1 + 1e-9)  # equal, apart from rounding
        return float(self.curve.thresholds[cheapest].max())


def cheapest_threshold(
    y: Labels,
    scores: Any,
    positive: Any = None,
    *,
    fn: float = 1,
    fp: float = 1,
    prevalence: float | None = None,
) -> float:
    """The t for which calling `scores >= t` positive costs least; of equals, the highest.

    It is infinity if calling nothing is cheapest. Give `prevalence` if positives will be rarer or
    commoner in use than they are in y.
    """
    curve = roc(y, scores, positive)
    share = curve.prevalence if prevalence is None else prevalence
    return Costs(curve, fn, fp, share).cheapest_threshold
