"""Newton's method for logistic regression: how far to step, and when to stop.

theta[0] is the intercept, which no penalty touches, and X's first column is all ones.
"""

import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..core.arrays import Array, column_means
from .penalised_step import penalised_step
from .span import Span

SEPARABLE = (
    "The classes are separable, wholly or in part, so without a penalty the weights grow for ever "
    "and their size means nothing. Set l1 or l2 above 0."
)


class Problem(NamedTuple):
    X: Array
    y: Array  # -1 or +1
    weight: Array  # how many times each sample counts
    l1: float
    l2: float


class Centred:
    """A table made easy to climb: centred, with a column of ones, and without L1 no wider than
    it is long."""

    def __init__(self, X: Array, l1: bool) -> None:
        self.centre = column_means(X)
        self.span = None if l1 or X.shape[1] <= len(X) else Span(X - self.centre)
        columns = self.span.X if self.span else X
        self.X = np.ones((len(X), 1 + columns.shape[1]))
        np.subtract(columns, 0 if self.span else self.centre, out=self.X[:, 1:])

    def start(self, y: Array, weight: Array) -> Array:
        """The best theta that uses no feature."""
        theta = np.zeros(self.X.shape[1])
        theta[0] = np.log(weight[y > 0].sum() / weight[y < 0].sum())
        return theta

    def theta(self, coef: Array, intercept: float) -> Array:
        """From the table's own features to these columns."""
        rest = self.span.shrink(coef) if self.span else coef
        return np.append(intercept + coef @ self.centre, rest)

    def coefficients(self, theta: Array) -> tuple[Array, float]:
        """And back: a weight for each feature, and the intercept."""
        coef = self.span.expand(theta[1:]) if self.span else theta[1:]
        return coef, float(theta[0] - coef @ self.centre)


def newton_step(problem: Problem, theta: Array, slope: Array) -> Array:
    """The step to the top of the parabola that has the log-likelihood's slope and curvature."""
    X, _, weight, l1, l2 = problem
    odds = np.exp(-np.abs(X @ theta))
    curvature = weight * (odds / (1 + odds) ** 2 + 1e-100)
    active = 1 + _worth_moving(theta[1:], slope[1:], l1) if l1 else slice(1, None)
    # Centring on the curvature separates the intercept's step from the others.
    mean = curvature @ (A := X[:, active]) / curvature.sum()
    root = A - mean
    root *= np.sqrt(curvature)[:, None]
    step = np.zeros_like(theta)
    step[active] = penalised_step(root, slope[active] - slope[0] * mean, theta[active], l1, l2)
    step[0] = slope[0] / curvature.sum() - mean @ step[active]
    return step


def _worth_moving(theta: Array, slope: Array, l1: float) -> Array:
    """The weights in use, and the zeros whose slope most exceeds the penalty."""
    used = np.flatnonzero(theta)
    waiting = np.flatnonzero((theta == 0) & (np.abs(slope) > l1))
    best = np.argsort(-np.abs(slope[waiting]))[: max(30, len(used))]
    return np.concatenate([used, waiting[best]])


def is_lower(new: float, old: float) -> bool:
    """By more than rounding."""
    return new < old - 1e-13 * abs(old)


def stopping_rule(problem: Problem) -> Callable[[Array, float], bool]:
    """A function that is shown each theta and its objective, and says when the top is reached."""
    X, y, _, l1, l2 = problem
    before, height_before, stalled, steps = np.zeros(X.shape[1]), -np.inf, 0, 0

    def at_the_top(theta: Array, height: float) -> bool:
        nonlocal before, height_before, stalled, steps
        stalled = stalled + 1 if height - height_before < 1e-7 * abs(height) else 0
        last, before, height_before, steps = before, theta, height, steps + 1
        if steps > 1000:
            raise ValueError(
                "Logistic regression did not converge: scale the features or raise l1 or l2."
            )
        if not stalled and (l1 or l2):
            return False
        f = X @ theta
        # A small gain is not enough: one wild value can hold a weight back for dozens of steps,
        # and a weight that L1 has just stopped at 0 may want to go on through it.
        stopped = l1 and ((last != 0) & (theta == 0)).any()
        settled = stalled and not stopped and (np.abs(f - X @ last) < 1e-3 * (1 + np.abs(f))).all()
        separated = l1 == l2 == 0 and (y * f).min() > 15
        done = bool(settled or separated or stalled > 50)
        if done and l1 == l2 == 0 and (separated or stalled > 12):
            warnings.warn(SEPARABLE, skip_file_prefixes=(str(Path(__file__).parents[1]),))
        return done

    return at_the_top
