"""What every model and transformer shares: scikit-learn's protocol, and the input checks."""

import copy
import inspect
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any, Self

import numpy as np
import pandas as pd
lazy from sklearn import utils as sklearn_utils  # only scikit-learn itself asks for its tags

from .arrays import Array, Labels, Table
from .checks import check_choice, check_order, encode_labels, labels_for, listing, training_labels
from .columns import Columns, as_table, with_names


def clone(model: Any) -> Any:
    """An unfitted model with the same settings."""
    _refuse_class(model)
    if isinstance(model, list | tuple):
        return type(model)(clone(item) for item in model)
    if hasattr(model, "__sklearn_clone__"):
        return model.__sklearn_clone__()
    return copy.deepcopy(model)


def check_classifier(model: Any) -> None:
    _refuse_class(model)
    if not any(hasattr(model, name) for name in ("predict", "predict_proba", "decision_function")):
        raise TypeError(
            f"The model comes first, and must be one classifier, such as KNN() or a Pipeline "
            f"that ends in one; got a {type(model).__name__}."
        )


def _refuse_class(model: Any) -> None:
    if isinstance(model, type):
        raise TypeError(f"Give a model, not its class: write {model.__name__}() with the brackets.")


@cache
def arguments(function: Callable[..., Any]) -> dict[str, Any]:
    """A function's argument names, with their defaults."""
    found = inspect.signature(function).parameters.values()
    return {p.name: p.default for p in found if p.name != "self" and p.kind != p.VAR_KEYWORD}


class Estimator:
    """The constructor only stores settings; `fit` learns names that end in an underscore."""

    accepts_categories = False
    accepts_missing = False
    columns_: Columns
    classes_: Array
    fitted_with_: Mapping[str, Any] = {}  # the settings at the time of `fit`

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        has_settings = type(self).__init__ is not object.__init__
        names = arguments(type(self).__init__) if has_settings else {}
        params = {name: getattr(self, name) for name in names}
        for name, part in self._parts().items() if deep else ():
            params |= {f"{name}__{key}": value for key, value in part.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Change settings. A part's setting is `knn__k`, or just `k` if no other has that name."""
        for name, value in params.items():
            known = self.get_params()
            inner = [key for key in known if key.endswith(f"__{name}")]
            name = inner[0] if name not in known and len(inner) == 1 else name
            check_choice(f"A setting of {type(self).__name__}", name, known)
            part, _, setting = name.partition("__")
            if setting:
                self._parts()[part].set_params(**{setting: value})
            else:
                setattr(self, name, value)
        return self

    def _parts(self) -> dict[str, Any]:
        return {k: v for k, v in self.get_params(deep=False).items() if hasattr(v, "get_params")}

    @property
    def n_features_in_(self) -> int:
        return len(self.columns_.names)

    @property
    def feature_names_in_(self) -> Array:
        """As in scikit-learn, there is no such attribute unless every name is a string."""
        if self.columns_.names.inferred_type != "string":
            raise AttributeError("The training table's columns had no names.")
        return self.columns_.names.to_numpy(dtype=object)

    @contextmanager
    def _draft(self, keep_learned: bool = False) -> Iterator[Self]:
        """A copy to work on, which replaces this model only if nothing fails or interrupts."""
        draft = copy.copy(self)
        draft.__dict__ = {k: v for k, v in vars(self).items() if keep_learned or k[-1] != "_"}
        yield draft
        settings = arguments(type(self).__init__)
        draft.fitted_with_ = {k: v for k, v in vars(draft).items() if k in settings}
        self.__dict__ = vars(draft)

    def _learn(self, X: Table, y: Labels = None, **more: Any) -> Self:
        """Check the input and the settings, then replace what was learned."""
        with self._draft() as draft:
            X = as_table(X)
            draft.columns_ = Columns.of(X)
            if draft.columns_.categories and not self.accepts_categories:
                names = listing([draft.columns_.name(j) for j in draft.columns_.categories], 3)
                raise ValueError(
                    f"{type(self).__name__} needs numbers, but column {names} holds text: "
                    "drop it, or put OneHotEncoder() before it in a Pipeline."
                )
            numbers = draft._read(X)
            if y is not None:
                draft.classes_, y = training_labels(y, numbers.shape)
            draft._check(numbers)
            draft._fit(numbers, y, **more)
        return self

    def _check(self, X: Array) -> None:
        """Refuse settings that make no sense, or none for this table."""

    def _fit(self, X: Array, y: Array) -> None:
        """Learn from checked numbers; y holds each sample's position in `classes_`."""
        raise NotImplementedError

    def _read(self, X: Table) -> Array:
        """New samples as checked numbers, in training's columns."""
        self._check_fitted()
        return self.columns_.encode(X, self.accepts_missing)

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise ValueError(f"This {type(self).__name__} is not fitted yet: call fit first.")
        for name, then in self.fitted_with_.items():
            if (now := getattr(self, name)) is not then and repr(now) != repr(then):
                raise ValueError(f"{name} was {then!r} in fitting and is now {now!r}: fit again.")

    def __repr__(self) -> str:
        defaults = arguments(type(self).__init__)
        settings = self.get_params(deep=False).items()
        shown = [f"{k}={v!r}" for k, v in settings if repr(v) != repr(defaults[k])]
        return f"{type(self).__name__}({', '.join(shown)})"

    def _takes_gaps(self) -> bool:
        return self.accepts_missing

    def __sklearn_tags__(self) -> Any:
        predicts = hasattr(self, "predict")
        gaps, pairwise = self._takes_gaps(), takes_kernel(self)
        return sklearn_utils.Tags(
            estimator_type="classifier" if predicts else None,
            target_tags=sklearn_utils.TargetTags(required=predicts),
            classifier_tags=sklearn_utils.ClassifierTags() if predicts else None,
            transformer_tags=None if predicts else sklearn_utils.TransformerTags(),
            input_tags=sklearn_utils.InputTags(allow_nan=gaps, pairwise=pairwise),
        )

    def __sklearn_clone__(self) -> Self:
        return type(self)(**{k: clone(v) for k, v in self.get_params(deep=False).items()})

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))


class Classifier(Estimator):
    """Subclasses write `_fit`, and `predict_proba` or `decision_function`."""

    def fit(self, X: Table, y: Labels) -> Self:
        return self._learn(X, labels_for(X, y))

    def predict(self, X: Table) -> Array:
        """The class with the highest score. An even vote goes to the one that sorts first."""
        winners = class_scores(self, X).argmax(axis=1)
        return self.classes_[winners]

    def score(self, X: Table, y: Labels) -> float:
        """Accuracy: the share of samples called correctly."""
        check_order(X, y)
        predicted = self.predict(X)
        classes, codes = encode_labels(y, n=len(predicted))
        if not set(classes.tolist()) & set(self.classes_.tolist()):
            raise ValueError(f"y holds {listing(classes)}, not {listing(self.classes_)}.")
        return float(np.mean(predicted == classes[codes]))


class Transformer(Estimator):
    """Subclasses write `_fit` and `transform`."""

    def fit(self, X: Table, y: Labels = None) -> Self:
        return self._learn(X)

    def transform(self, X: Table) -> Any:
        raise NotImplementedError

    def fit_transform(self, X: Table, y: Labels = None) -> Any:
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """The names of the columns that `transform` gives."""
        self._check_fitted()
        names = map(self.columns_.name, range(self.n_features_in_))
        names_in = np.array([*(names if input_features is None else input_features)], dtype=object)
        return np.asarray(self._names_out(names_in), dtype=object)

    def _names_out(self, names_in: Array) -> Any:
        return names_in

    def _like(self, X: Table, values: Array, names: Any = None) -> Any:
        """A DataFrame for a table with names, so that names and groups reach the next step."""
        if not isinstance(X := with_names(X), pd.DataFrame):
            return values
        columns = self.columns_.names if names is None else names
        table = pd.DataFrame(values, index=X.index, columns=columns, copy=False)
        table.attrs = X.attrs
        return table


def class_scores(model: Any, X: Table) -> Array:
    """A column for each of `classes_`, high where that class is likely."""
    check_classifier(model)
    if hasattr(model, "predict_proba"):
        return np.asarray(model.predict_proba(X))
    if not hasattr(model, "decision_function"):
        raise TypeError(f"{model!r} gives no scores: it needs predict_proba or decision_function.")
    f = np.asarray(model.decision_function(X))
    return np.column_stack([-f, f]) if f.ndim == 1 else f


def takes_kernel(model: Any) -> bool:
    """Whether X is a matrix of samples against training samples, to be cut both ways in a fold."""
    settings = model.get_params().items() if hasattr(model, "get_params") else ()
    return any(isinstance(value, str) and value == "precomputed" for _, value in settings)


def takes_gaps(model: Any) -> bool:
    """Whether one of our models, or one of scikit-learn's, accepts missing values."""
    if isinstance(model, Estimator):
        return model._takes_gaps()
    return hasattr(model, "__sklearn_tags__") and model.__sklearn_tags__().input_tags.allow_nan
