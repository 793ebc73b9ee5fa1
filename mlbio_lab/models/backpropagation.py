"""A network with one hidden layer: forwards to the loss, and backwards to its gradient."""

from typing import NamedTuple

import numpy as np

from ..core.arrays import Array


class Weights(NamedTuple):
    """Everything that is learned. W and a have an entry for each unit, V and b for each output."""

    W: Array  # a sigmoid unit's weights, or an RBF unit's centre
    a: Array  # a sigmoid unit's intercept, or 1 / sigma of an RBF unit
    V: Array
    b: Array

    def flat(self) -> Array:
        return np.concatenate(self, axis=None)

    def refilled(self, flat: Array) -> Weights:
        """Undo `flat`: these numbers, in the same shapes as ours."""
        i, j, k = self.W.size, self.W.size + len(self.a), len(flat) - len(self.b)
        W, V = flat[:i].reshape(self.W.shape), flat[j:k].reshape(self.V.shape)
        return Weights(W, flat[i:j], V, flat[k:])


def forward(weights: Weights, X: Array, unit: str) -> tuple[Array, Array, Array]:
    """What each unit receives (U), what it gives (H), and the outputs (F): a column a sample."""
    W, a, V, b = weights
    if unit == "sigmoid":
        U = W @ X.T + a[:, None]
        H = 0.5 + 0.5 * np.tanh(U / 2)  # 1 / (1 + exp(-U)), in a form that cannot overflow
    else:  # U is the squared distance to the centre
        U = np.einsum("ij,ij->i", X, X) - 2 * W @ X.T + (W * W).sum(axis=1)[:, None]
        H = np.exp((U * (-(a[:, None] ** 2) / 2)).clip(-200, 0))
    return U, H, V @ H + b[:, None]


def backpropagate(
    weights: Weights, X: Array, Y: Array, unit: str, decay: float
) -> tuple[float, Weights]:
    """The loss, -LL + decay x the squared weights, and its slope along every weight."""
    W, a, V, _ = weights
    U, H, F = forward(weights, X, unit)
    loss, dF = log_loss(F, Y)  # dF is short for d loss / d F, and so on
    dV, db = dF @ H.T + 2 * decay * V, dF.sum(axis=1)
    dH = V.T.dot(dF)  # each unit is blamed in proportion to its say in the output
    if unit == "sigmoid":
        dU = dH * H * (1 - H)
        dW, da = dU @ X + 2 * decay * W, dU.sum(axis=1)
        steepness = W
    else:  # decay makes a bump wider, and leaves its centre alone
        dE = dH * H  # E is the exponent
        dW = a[:, None] ** 2 * (dE @ X - dE.sum(axis=1)[:, None] * W)
        da = a * (2 * decay - (dE * U).sum(axis=1))
        steepness = a
    return loss + decay * (np.vdot(steepness, steepness) + np.vdot(V, V)), Weights(dW, da, dV, db)


def log_loss(F: Array, Y: Array) -> tuple[float, Array]:
    """-LL and its slope, which is the probability minus the truth. Y holds 1 for the true class."""
    if len(F) == 1:  # two classes: f is the log-odds
        loss = (np.maximum(F, 0) - Y * F + np.log1p(np.exp(-np.abs(F)))).sum()
        return loss, 0.5 + 0.5 * np.tanh(F / 2) - Y
    F = F - F.max(axis=0)
    odds = np.exp(F)
    total = odds.sum(axis=0)
    return np.log(total).sum() - np.vdot(Y, F), odds / total - Y
