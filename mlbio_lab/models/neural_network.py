"""A neural network: f(x) = sum of v_k h_k(x) + b, where the features h_k are learned too."""

from functools import partial

import numpy as np
import pandas as pd

from ..core.arrays import Array, Table, in_blocks, one_hot, softmax
from ..core.checks import check_choice, check_number, generator
from ..core.estimator import Classifier
from ..features.scaling import StandardScaler
from ..solvers.descent import descend
from ..solvers.span import Span
from .backpropagation import UNITS, Weights, backpropagate, forward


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
        X, y, met = _in_one_order(X, y)
        self.scaler_ = StandardScaler().fit(X)
        X, Y = self._scaled(X), one_hot(y, len(met))
        Y = Y[:, 1:] if len(met) == 2 else Y  # two classes need one output
        start = self._start(X, Y.shape[1])
        if X.shape[1] > len(X):  # more genes than samples: work in the space that they span
            span = Span(X)
            W, a, V, b = self._descend(start._replace(W=span.shrink(start.W)), span.X, Y)
            W = span.expand(W)
        else:
            W, a, V, b = self._descend(start, X, Y)
        back = one_hot(met, len(met)) if len(met) > 2 else np.array([[met[1] - met[0]]])
        self.weights_ = Weights(W, a, V @ back, b @ back)  # outputs in the order of `classes_`

    def _descend(self, start: Weights, X: Array, Y: Array) -> Weights:
        loss_and_slope = partial(backpropagate, X=X, Y=Y, unit=UNITS[self.unit], decay=self.decay)
        weights, self.loss_, self.steps_ = descend(loss_and_slope, start, self.steps, len(X))
        return weights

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
        return Weights(W.T, a, np.zeros((self.hidden, outputs)), np.zeros(outputs))

    def hidden_features(self, X: Table) -> Array:
        """h_k(x): a row for each sample, and a column for each unit."""

        def features(X: Array) -> Array:
            return forward(self.weights_, self._scaled(X), UNITS[self.unit])[0]

        return in_blocks(features, self._read(X), self.hidden)

    def decision_function(self, X: Table) -> Array:
        """f(x), which favours the class that sorts last; with more classes, a column for each."""
        F = self.hidden_features(X) @ self.weights_.V + self.weights_.b
        return F[:, 0] if len(self.classes_) == 2 else F

    def predict_proba(self, X: Table) -> Array:
        return softmax(self.decision_function(X))

    def _check(self, X: Array) -> None:
        check_number("hidden", self.hidden, 1, whole=True)
        check_choice("unit", self.unit, UNITS)
        check_number("decay", self.decay, 0, 1e9)
        check_number("steps", self.steps, 1, whole=True)


def _in_one_order(X: Array, y: Array) -> tuple[Array, Array, Array]:
    """Descent magnifies rounding, so rows and classes go in one order, however they were given."""
    rows = np.column_stack([X, y]).copy(order="C")
    order = rows.view(f"V{rows[0].nbytes}")[:, 0].argsort()
    y, met = pd.factorize(y[order])
    return X[order], y, met
