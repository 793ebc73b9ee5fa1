"""Models that hand their predictions to another model: pipelines and tuned models."""

from collections.abc import Callable
from typing import Any

lazy from sklearn.model_selection import StratifiedGroupKFold  # only for its own searches

from .arrays import Array, Labels, Table
from .estimator import Classifier, arguments, class_scores, takes_gaps


class Wrapper(Classifier):
    """Has `predict_proba` and `decision_function` only if the model inside has them."""

    def _inner(self) -> Any:
        """The model that predicts."""
        raise NotImplementedError

    def _outermost(self) -> Any:
        """The part that is handed the table."""
        return self._inner()

    def _prepare(self, X: Table) -> Table:
        """X as the inner model takes it."""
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

        def forwarded(X: Table) -> Array:
            return method(self._prepare(X))

        forwarded.__name__ = name  # by which scikit-learn knows what kind of score it has
        return forwarded

    @property
    def n_features_in_(self) -> int:
        return self._outermost().n_features_in_

    @property
    def feature_names_in_(self) -> Array:
        return self._outermost().feature_names_in_

    def _takes_gaps(self) -> bool:
        return takes_gaps(self._outermost())


def fit_with_groups(model: Any, X: Table, y: Labels, groups: Labels) -> Any:
    """Fit, and tell a model that makes folds of its own which samples belong together."""
    if groups is None:
        return model.fit(X, y)
    if takes_groups(model):
        return model.fit(X, y, groups=groups)
    if groups is not False:
        _group_their_folds(model, y, groups)
    return model.fit(X, y)


def takes_groups(model: Any) -> bool:
    return "groups" in arguments(type(model).fit) and not hasattr(model, "cv")


def _group_their_folds(model: Any, y: Labels, groups: Labels) -> None:
    """scikit-learn's searches ignore groups unless their `cv` is told, so give them the folds."""
    for step in getattr(model, "named_steps", {}).values():
        _group_their_folds(step, y, groups)
    if hasattr(model, "cv"):
        cv = 5 if model.cv is None else model.cv
        splitter = StratifiedGroupKFold(cv) if isinstance(cv, int) else cv
        if hasattr(splitter, "split"):
            model.cv = list(splitter.split(y, y, groups))


def predict_with_scores(model: Any, X: Table) -> tuple[Array, Array]:
    """`predict` and `class_scores` together, without doing the work twice where we can tell."""
    while isinstance(model, Wrapper):
        model, X = model._inner(), model._prepare(X)
    scores = class_scores(model, X)
    if type(model).predict is Classifier.predict:
        return model.classes_[scores.argmax(axis=1)], scores
    return model.predict(X), scores
