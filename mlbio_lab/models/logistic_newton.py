"""Maximise the penalised log-likelihood by Newton's method."""

import warnings

import numpy as np
from scipy.special import expit, log_expit

from ..core.arrays import Array
from .logistic_step import newton_step

SEPARABLE = (
    "The classes are separable, wholly or in part, so without a penalty the weights grow for ever "
    "and their size means nothing. Set l1 or l2 above 0."
)


def maximise(
    X: Array,
    y: Array,
    weight: Array,
    l1: float,
    l2: float,
    start: Array | None = None,
    start_b: float | None = None,
) -> tuple[Array, float]:
    """Return theta and b, for centred X and y = -1 or +1. `start` and `start_b` are guesses."""
    n, p = X.shape
    theta = np.zeros(p) if start is None else start
    b = np.log(weight[y > 0].sum() / weight[y < 0].sum()) if start_b is None else start_b
    if l1 or p <= n:
        return _newton(X, y, weight, l1, l2, theta, b)
    # theta lies in the span of the samples, so n coordinates do the work of p. Features on a far
    # larger scale keep their own, since in X X' they would drown the others in rounding error.
    size = np.einsum("ij,ij->j", X, X)
    large = size > 1e6 * np.partition(size, -n)[-n]
    rest = X * ~large if large.any() else X
    values, U = np.linalg.eigh(rest @ rest.T)
    keep = values > 1e-14 * values[-1]
    U, length = U[:, keep], np.sqrt(values[keep])
    guess = np.append(rest @ theta @ U / length, theta[large])
    found, b = _newton(np.c_[U * length, X[:, large]], y, weight, 0, l2, guess, b)
    theta = U @ (found[: len(length)] / length) @ rest
    theta[large] = found[len(length) :]
    return theta, b


def _newton(
    X: Array, y: Array, weight: Array, l1: float, l2: float, theta: Array, b: float
) -> tuple[Array, float]:
    def loss(f: Array, theta: Array) -> float:
        return l1 * np.abs(theta).sum() + l2 * theta @ theta - weight @ log_expit(y * f)

    f = X @ theta + b
    current, stalled = loss(f, theta), 0
    for _ in range(1000):
        wrong = expit(-y * f)  # the probability given to the other class
        residual, curvature = weight * y * wrong, weight * (wrong * (1 - wrong) + 1e-100)
        gradient = residual @ X
        active = worth_moving(theta, gradient, l1) if l1 else slice(None)
        # Centring on the curvature separates b's step from theta's.
        A = X[:, active]
        mean = curvature @ A / curvature.sum()
        root = A - mean
        root *= np.sqrt(curvature)[:, None]
        slope, step = gradient[active] - residual.sum() * mean, np.zeros_like(theta)
        step[active] = newton_step(root, slope, theta[active], l1, l2)
        step_b = residual.sum() / curvature.sum() - mean @ step[active]
        step_f = A @ step[active] + step_b
        t = 1.0
        while (new := loss(f + t * step_f, theta + t * step)) > current * (1 + 1e-13) and t > 1e-15:
            t /= 2
        # A weight that has just stopped at 0 may want to go on through it.
        stopped = l1 and ((theta != 0) & (theta + step == 0)).any()
        theta, b, f = theta + t * step, b + t * step_b, f + t * step_f
        stalled, current = stalled + 1 if current - new < 1e-7 * current else 0, new
        # A small gain is not enough: one wild value can hold a weight back for dozens of steps.
        settled = stalled and not stopped and (np.abs(step_f) < 1e-3 * (1 + np.abs(f))).all()
        separated = l1 == l2 == 0 and (y * f).min() > 15
        if settled or separated or stalled > 50:
            if separated or (l1 == l2 == 0 and stalled > 12):
                warnings.warn(SEPARABLE, stacklevel=7)
            return theta, float(b)
    raise ValueError("Logistic regression did not converge: scale the features or raise l1 or l2.")


def worth_moving(theta: Array, gradient: Array, l1: float) -> Array:
    """The weights in use, and the zeros whose gradient most exceeds the penalty."""
    used = np.flatnonzero(theta)
    waiting = np.flatnonzero((theta == 0) & (np.abs(gradient) > l1))
    best = np.argsort(-np.abs(gradient[waiting]))[: max(30, len(used))]
    return np.concatenate([used, waiting[best]])
