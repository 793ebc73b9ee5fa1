"""One Newton step s: minimise |R s|^2 / 2 - g.s + l1 sum|theta + s| + l2 sum (theta + s)^2."""

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.lapack import dposv
lazy from scipy.optimize import nnls  # slow to import, and only L1 needs it

from ..core.arrays import Array


def penalised_step(R: Array, g: Array, theta: Array, l1: float, l2: float) -> Array:
    """g is the log-likelihood's gradient, and R'R its curvature."""
    n, p = R.shape
    if p == 0:
        return theta
    if l1 and p > 2 * n and l2 > 1e-9 * np.einsum("ij,ij->", R, R):
        return _step_by_samples(R, g, theta, l1, l2)
    H = R.T @ R
    H.flat[:: p + 1] = H.diagonal() * (1 + 1e-11) + 2 * l2 + 1e-300  # copes with twin features
    sign = np.where(np.where(theta != 0, theta, g) > 0, 1.0, -1.0)
    downhill = g - l1 * sign - 2 * l2 * theta
    U, step, failed = dposv(H, downhill)  # H = U'U
    if failed:
        raise ValueError("Logistic regression cannot be solved: scale the features.")
    if l1 == 0 or (sign * (theta + step) >= 0).all():
        return step
    # Under L1 a weight stops at 0 and does not cross: hence the exact zeros.
    U = np.triu(U)
    goal = U @ theta + solve_triangular(U, downhill, trans="T", check_finite=False)
    unit = sign / np.sqrt(H.diagonal())
    return unit * nnls(U * unit, goal, maxiter=30 * p)[0] - theta


def _step_by_samples(R: Array, g: Array, theta: Array, l1: float, l2: float) -> Array:
    """An elastic net can use every gene, so solve for the n numbers u = R s instead."""
    f = R @ theta

    def weights(u: Array) -> Array:
        pull = g - u @ R
        return (pull - pull.clip(-l1, l1)) / (2 * l2)  # exactly 0 unless the pull exceeds l1

    def dual(u: Array, w: Array) -> float:
        return u @ u / 2 + u @ f + l2 * w @ w

    u = np.zeros(len(R))
    w = weights(u)
    for _ in range(200):
        used, before = R[:, w != 0], w
        move = np.linalg.solve(np.eye(len(R)) + used @ used.T / (2 * l2), R @ w - f - u)
        t, ceiling = 1.0, dual(u, w) + 1e-13 * (u @ u + l2 * w @ w)
        while dual(u + t * move, w := weights(u + t * move)) > ceiling and t > 1e-12:
            t /= 2
        u = u + t * move
        if t <= 1e-12 or (t == 1 and (np.sign(w) == np.sign(before)).all()):
            break
    return w - theta
