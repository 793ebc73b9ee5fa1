"""A neural network: f(x) = sum of v_k h_k(x) + b, where the features h_k are learned too."""

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from ..core.arrays import Array, Table, blocks, softmax
from ..core.checks import check_choice, check_number, generator
from ..core.estimator import Classifier
from ..core.threads import one_thread
from ..features.scaling import StandardScaler
from .backpropagation import Weights, backpropagate, forward

UNITS = ["sigmoid", "rbf"]


class NeuralNetwork(Classifier):
    """One hidden layer. Minimises -LL + decay x the squared weights, in at most `steps` steps.

    The units work on z-scores, which the network makes itself. With sigmoid units, `decay` is half
    the `alpha` of scikit-learn's MLPClassifier.
    """

    def __init__(
        self,
        hidden: int = 10,
        unit: str = "sigmoid",
        decay: float = 0.01,
        steps: int = 200,
        random_state: int | None = 0,
    ) -> None:
        self.hidden = hidden
        self.unit = unit
        self.decay = decay
        self.steps = steps
        self.random_state = random_state

    def _fit(self, X: Array, y: Array) -> None:
        check_number("hidden", self.hidden, 1, whole=True)
        check_choice("unit", self.unit, UNITS)
        check_number("decay", self.decay, 0, 1e9)
        check_number("steps", self.steps, 1, whole=True)
        # Descent magnifies rounding, so rows and classes go in one order, however they were given.
        rows = np.column_stack([X, y]).copy(order="C")
        order = rows.view(f"V{rows[0].nbytes}")[:, 0].argsort()
        X, (y, met) = X[order], pd.factorize(y[order])
        self.scaler_ = StandardScaler().fit(X)
        X = self._scaled(X)
        Y = 1.0 * (y == np.arange(len(met) == 2, len(met))[:, None])  # two classes need one output
        with one_thread():
            start = self._start(X, len(Y))
            if X.shape[1] > len(X):  # more genes than samples: work in the space that they span
                span = _span(X)
                W, a, V, b = self._descend(start._replace(W=start.W @ span), X @ span, Y)
                W = W @ span.T
            else:
                W, a, V, b = self._descend(start, X, Y)
        back = np.eye(len(met))[:, met] if len(met) > 2 else np.array([[met[1] - met[0]]])
        self.weights_ = Weights(W, a, back @ V, back @ b)  # outputs in the order of `classes_`

    def _scaled(self, X: Array) -> Array:
        """z-scores. RBF units get them shrunk, so that distances stay near 1 whatever p is."""
        Z = self.scaler_.transform(X)
        return Z if self.unit == "sigmoid" else Z / Z.shape[1] ** 0.5

    def _start(self, X: Array, outputs: int) -> Weights:
        """Units that began alike would stay alike, so they begin at random."""
        rng, p = generator(self.random_state), X.shape[1]
        if self.unit == "sigmoid":
            W, a = rng.normal(0, 2 / p**0.5, (self.hidden, p)), rng.normal(0, 1, self.hidden)
        else:  # centres are training samples, drawn from a line-up that rounding cannot disturb
            line_up = np.argsort(X @ rng.normal(size=p))
            W = X[np.resize(rng.permutation(line_up), self.hidden)]
            a = rng.uniform(1, 2, self.hidden)
        return Weights(W, a, np.zeros((outputs, self.hidden)), np.zeros(outputs))

    def _descend(self, start: Weights, X: Array, Y: Array) -> Weights:
        """L-BFGS goes downhill, and uses its last few gradients to judge the curve of the hill."""

        def mean_loss(flat: Array) -> tuple[float, Array]:
            loss, gradient = backpropagate(start.refilled(flat), X, Y, self.unit, self.decay)
            return loss / len(X), gradient.flat() / len(X)

        options = {"maxiter": self.steps, "maxfun": 50 * self.steps, "gtol": 1e-4}
        result = minimize(mean_loss, start.flat(), jac=True, method="L-BFGS-B", options=options)
        self.loss_, self.steps_ = float(result.fun * len(X)), int(result.nit)
        return start.refilled(result.x)

    def hidden_features(self, X: Table) -> Array:
        """h_k(x): a row for each sample, and a column for each unit."""
        X = self._read(X)
        parts = (self._scaled(X[part]) for part in blocks(len(X), self.hidden))
        return np.hstack([forward(self.weights_, Z, self.unit)[1] for Z in parts]).T

    def decision_function(self, X: Table) -> Array:
        """f(x), which favours the class that sorts last; with more classes, a column for each."""
        F = self.hidden_features(X) @ self.weights_.V.T + self.weights_.b
        return F[:, 0] if len(self.classes_) == 2 else F

    def predict_proba(self, X: Table) -> Array:
        f = self.decision_function(X)
        return softmax(np.column_stack([-f / 2, f / 2]) if f.ndim == 1 else f)


def _span(X: Array) -> Array:
    """Perpendicular unit vectors, in columns, from which every row of X can be built."""
    size, mix = np.linalg.eigh(X @ X.T)
    keep = size > 1e-10 * size[-1]
    return X.T @ (mix[:, keep] / np.sqrt(size[keep]))
