"""Models that hand their predictions to another model: pipelines and tuned models."""

from collections.abc import Callable
from typing import Any

from .arrays import Array, Labels, Table
from .estimator import Classifier, arguments, class_scores


class Wrapper(Classifier):
    """Has `predict_proba` and `decision_function` only if the model inside has them."""

    def _inner(self) -> Any:
        """The model that predicts."""
        raise NotImplementedError

    def _prepare(self, X: Table) -> Table:
        """X as that model takes it."""
        self._check_fitted()
        return X

    def predict(self, X: Table) -> Array:
        return self._forward("predict")(X)

    @property
    def predict_proba(self) -> Callable[[Table], Array]:
        return self._forward("predict_proba")

    @property
    def decision_function(self) -> Callable[[Table], Array]:
        return self._forward("decision_function")

    def _forward(self, name: str) -> Callable[[Table], Array]:
        method = getattr(self._inner(), name)
        return lambda X: method(self._prepare(X))


def fit_with_groups(model: Any, X: Table, y: Labels, groups: Labels) -> Any:
    """Fit, and tell a model that makes folds of its own which samples belong together."""
    if groups is not None and "groups" in arguments(type(model).fit):
        return model.fit(X, y, groups=groups)
    return model.fit(X, y)


def predict_with_scores(model: Any, X: Table) -> tuple[Array, Array]:
    """`predict` and `class_scores` together, without doing the work twice where we can tell."""
    while isinstance(model, Wrapper):
        model, X = model._inner(), model._prepare(X)
    scores = class_scores(model, X)
    if type(model).predict is Classifier.predict:
        return model.classes_[scores.argmax(axis=1)], scores
    return model.predict(X), scores
