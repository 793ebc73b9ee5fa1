"""A network with one hidden layer: forwards to its output, and backwards to the gradient."""

from typing import NamedTuple

import numpy as np

from ..core.arrays import Array, sigmoid, softmax


class Weights(NamedTuple):
    """Everything that is learned."""

    W: Array  # a column for each unit: a sigmoid unit's weights, or an RBF unit's centre
    a: Array  # a sigmoid unit's intercept, or 1 / sigma of an RBF unit
    V: Array  # a row for each unit, a column for each output
    b: Array


class Sigmoid:
    """h(x) = 1 / (1 + exp(-(w.x + a))): a soft step across a straight line."""

    @staticmethod
    def forward(X: Array, W: Array, a: Array) -> Array:
        return sigmoid(X @ W + a)

    @staticmethod
    def backward(X: Array, W: Array, a: Array, H: Array, dH: Array) -> tuple[Array, Array]:
        dU = dH * H * (1 - H)  # H (1 - H) is the sigmoid's slope
        return X.T @ dU, dU.sum(axis=0)


class RBF:
    """h(x) = exp(-a^2 |x - w|^2 / 2): a bump with its centre at w."""

    @staticmethod
    def forward(X: Array, W: Array, a: Array) -> Array:
        return np.exp((_squared_distances(X, W) * (-(a**2) / 2)).clip(-200, 0))

    @staticmethod
    def backward(X: Array, W: Array, a: Array, H: Array, dH: Array) -> tuple[Array, Array]:
        dE = dH * H  # E is the exponent
        dW = a**2 * (X.T @ dE - W * dE.sum(axis=0))
        return dW, -a * np.sum(dE * _squared_distances(X, W), axis=0)


type Unit = type[Sigmoid | RBF]
UNITS: dict[str, Unit] = {"sigmoid": Sigmoid, "rbf": RBF}


def forward(weights: Weights, X: Array, unit: Unit) -> tuple[Array, Array]:
    """From the samples, through the hidden units, to the output."""
    W, a, V, b = weights
    H = unit.forward(X, W, a)  # the learned features: a row for each sample, a column for each unit
    F = H @ V + b  # a linear classifier on those features
    return H, F


def backward(weights: Weights, X: Array, unit: Unit, H: Array, error: Array) -> Weights:
    """Pass the error, probability minus truth, back through the layers.

    dV is short for the slope of the loss along V, and so on.
    """
    W, a, V, _ = weights
    dV, db = H.T @ error, error.sum(axis=0)
    dH = error @ V.T  # each unit is blamed in proportion to its say in the output
    dW, da = unit.backward(X, W, a, H, dH)
    return Weights(dW, da, dV, db)


def backpropagate(
    weights: Weights, X: Array, Y: Array, unit: Unit, decay: float
) -> tuple[float, Weights]:
    """The loss, -LL + decay x the squared weights, and its slope along every weight."""
    H, F = forward(weights, X, unit)
    loss, error = log_loss(F, Y)
    slope = backward(weights, X, unit, H, error)
    # Decay makes a step gentler and a bump wider. It leaves a bump's centre alone.
    for name in ("V", "W" if unit is Sigmoid else "a"):
        decaying = getattr(weights, name)
        loss += decay * np.vdot(decaying, decaying)
        getattr(slope, name)[:] += 2 * decay * decaying
    return loss, slope


def log_loss(F: Array, Y: Array) -> tuple[float, Array]:
    """-LL, and the error: probability minus truth. Y holds 1 for the true class."""
    if F.shape[1] == 1:  # two classes: f is the log-odds
        return np.sum(np.maximum(F, 0) - Y * F + np.log1p(np.exp(-np.abs(F)))), sigmoid(F) - Y
    P = softmax(F)
    return -np.vdot(Y, np.log(np.maximum(P, 1e-300))), P - Y


def _squared_distances(X: Array, W: Array) -> Array:
    return np.vecdot(X, X)[:, None] - 2 * X @ W + np.sum(W**2, axis=0)
