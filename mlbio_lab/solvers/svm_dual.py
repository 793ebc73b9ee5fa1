"""Solve the SVM's dual quadratic programme.

With a = alpha y: minimise a.K.a / 2 - y.a, where sum(a) = 0 and 0 <= alpha <= C.
"""

from collections.abc import Callable

import numpy as np
from scipy.linalg.lapack import dposv
lazy from scipy.optimize import brentq

from ..core.arrays import Array, blocks
from ..core.progress import progress
from .svm_pairs import move_pairs

TOLERANCE = 1e-6  # on f(x), whose margins are at -1 and +1
CROWD = 200  # with more samples on the margin, Newton's method gives way to steps in pairs
CROWD_GAP = 1e-3  # and those stop where LIBSVM's do
BATCH = 300  # samples that join the working set at a time
SIDE = 800  # a crowded working set takes this many samples from each side
UNSOLVED = (
    "The SVM cannot be solved accurately. Scale the features (StandardScaler in a Pipeline) or "
    "lower C or the degree; a kernel of your own must be positive semi-definite."
)


def solve_dual(
    kernel: Callable[[Array, Array, Array], Array], X: Array, y: Array, C: Array
) -> tuple[Array, float, Array]:
    """Return alpha, b and f on the training set. `kernel(X[i], X[j], j)` gives that part of K.

    Most samples end at alpha = 0 or C. So we solve for the undecided ones and some
    offenders, hold the others still, and repeat: the whole of K is never stored.
    """
    n = len(y)
    low, high = np.minimum(0, y * C), np.maximum(0, y * C)
    a, Ka, b, tolerance = np.zeros(n), np.zeros(n), 0.0, TOLERANCE
    pair_steps = 40 * n if n > 2 * BATCH else 0  # after which Newton's method carries on
    for _ in progress(iter(range(100 + n // 10)), "Fitting the SVM"):
        # At the optimum, wants_b <= b wherever a can rise, and >= b wherever it can fall.
        wants_b = y - Ka
        crumb = 1e-12 * np.abs(a).max()
        can_rise, can_fall = a < high - crumb, a > low + crumb
        rise, fall = np.where(can_rise, wants_b, -np.inf), np.where(can_fall, wants_b, np.inf)
        gap = rise.max() - fall.min()
        undecided = can_rise & can_fall
        crowded = pair_steps > 0 and undecided.sum() > CROWD
        if gap <= (CROWD_GAP if crowded else 4 * tolerance):
            b = float(rise.max() + fall.min()) / 2
            return np.abs(np.select([~can_rise, ~can_fall], [high, low], a)), b, Ka + b
        chosen = _worst(rise, fall) if crowded else _working_set(rise - b, b - fall, undecided)
        W, rest = np.flatnonzero(chosen), np.flatnonzero(~chosen)
        X_W = X[W] if len(rest) else X
        K = kernel(X_W, X_W, W)
        rough = 3e-2 * min(gap, 1) if len(rest) else 0  # more rounds will follow anyway
        if crowded:
            goal = max(0.9 * CROWD_GAP, 5 * rough)
            new, steps = move_pairs(K, wants_b[W], low[W], high[W], a[W], goal, pair_steps)
            pair_steps -= steps
        else:
            y_W = wants_b[W] + K @ a[W]
            new, b, tolerance = _solve(K, y_W, low[W], high[W], a[W], b, gap, rough)
        change, a[W] = new - a[W], new
        Ka[W] += K @ change
        if len(rest) and change.any():
            moved, change = W[change != 0], change[change != 0]
            X_moved = X[moved]
            for part in blocks(len(rest), len(moved) // 4):
                Ka[rest[part]] += kernel(X[rest[part]], X_moved, moved) @ change
    raise ValueError(UNSOLVED)


def _worst(rise: Array, fall: Array) -> Array:
    """The samples that pull b hardest, up and down."""
    chosen = np.zeros(len(rise), dtype=bool)
    chosen[np.argsort(-rise)[:SIDE]] = chosen[np.argsort(fall)[:SIDE]] = True
    return chosen


def _working_set(too_low: Array, too_high: Array, undecided: Array) -> Array:
    """The undecided samples, those nearest to the margin, and a fair share of the offenders."""
    size = max(BATCH, 2 * undecided.sum())
    if len(undecided) <= 2 * size:
        return np.ones_like(undecided)
    offence = np.maximum(too_low, too_high)
    chosen = undecided.copy()
    chosen[np.argsort(np.abs(offence))[: undecided.sum() + size // 3]] = True
    # The worst offenders alone lie far on the wrong side, and would only undo the last round.
    every = 1 + (offence > 0).sum() // size
    for kind in (too_low, too_high):
        chosen[np.argsort(-kind)[: max(1, (kind > 0).sum()) : every]] = True
    return chosen


def _solve(
    K: Array, y: Array, low: Array, high: Array, a: Array, b: float, gap: float, rough: float
) -> tuple[Array, float, float]:
    """The proximal method: round off the hinge's corner, solve, sharpen it, and solve again."""
    size = np.abs(K.diagonal())  # no entry exceeds the geometric mean of two of these
    least = 1e-14 * len(K) * size  # any sharper, and rounding would take over
    band = min(gap / 2, 1) * max(0.25 / (high - low).max(), 0.01 * size.mean())  # found by trial
    for _ in range(100):
        softness, previous = np.maximum(band, least), a
        if (found := _newton(K, y, low, high, a, b, softness)) is None:
            band *= 32  # too sharp a corner to reach from here
            continue
        a, b = found
        rounding = 4e-16 * np.sqrt(size.max() * size) @ np.abs(a)  # f is known no better than this
        if rounding > 1e-2:
            break
        # This is by how much f still misses the optimality conditions.
        miss = np.abs(softness * (a - previous)).max()
        if miss <= max(TOLERANCE, rounding, rough):
            return a, b, max(TOLERANCE, rounding)
        band /= 4
    raise ValueError(UNSOLVED)


def _newton(
    K: Array, y: Array, low: Array, high: Array, start: Array, b: float, softness: Array
) -> tuple[Array, float] | None:
    """Find a = clip(start + (y - Ka - b) / softness) with the same sum as `start`, or give up."""
    a, total, side = start, start.sum(), None
    pull = start + (y - K @ a - b) / softness
    for turn in range(40):
        target = np.minimum(np.maximum(pull, low), high)
        before, side = side, np.sign(pull - target)
        if before is not None and (side == before).all():
            return np.where(side == 0, a.clip(low, high), target), b
        if turn == 0:  # those on the margin last time are the best guess at who stays there
            side[(low < start) & (start < high)] = 0
        # Suppose that the same samples stay on the margin: the rest is a linear system.
        free = np.flatnonzero(side == 0)
        step, rows = target - a, K.take(free, axis=0)
        step[free] = 0
        right = np.array([(softness * (pull - a))[free] - rows @ step, np.ones(len(free))]).T
        if len(free):
            system = rows.take(free, axis=1)
            system.flat[:: len(free) + 1] += softness[free]
            _, right, failed = dposv(system.T, right, lower=True, overwrite_a=True)
            if failed:
                raise ValueError(UNSOLVED)
        excess = (a + step).sum() + right[:, 0].sum() - total
        step_b = excess / (right[:, 1].sum() if len(free) else 1e-3 / softness.min())
        step[free] = right[:, 0] - step_b * right[:, 1]
        K_step = K @ step
        step_f = K_step + step_b
        t = _step_length(
            a @ K_step + total * step_b, step @ K_step, pull, step_f, softness, low, high
        )
        a, b, pull = a + t * step, b + t * step_b, pull - t * step_f / softness
        if t < 1 or (len(free) == 0 and abs(excess) > 1e-12 * np.abs(a).sum()):
            side = None
    return None


def _step_length(
    slope: float, curve: float, pull: Array, step_f: Array, softness: Array, low: Array, high: Array
) -> float:
    """The whole Newton step, or as much of it as still lowers the primal objective."""
    move = step_f / softness

    def derivative(t: float) -> float:
        return slope + t * curve - np.minimum(np.maximum(pull - t * move, low), high) @ step_f

    start = derivative(0)
    if start >= 0 or derivative(1) <= -1e-6 * start:
        return 1.0
    return brentq(derivative, 0, 1, rtol=1e-2, disp=False)
