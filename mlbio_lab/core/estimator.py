"""What every model and transformer shares: scikit-learn's protocol, and the input checks."""

import copy
import inspect
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Self

import numpy as np
import pandas as pd

from .arrays import Array, Labels, Table
from .checks import (
    check_choice,
    check_order,
    encode_labels,
    labels_for,
    listing,
    training_labels,
)
from .columns import Columns, as_table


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

    def _learn(self, X: Table, y: Labels = None, **more: Any) -> Self:
        """Check the input, then replace what was learned. A fit that fails changes nothing."""
        fresh = copy.copy(self)
        fresh.__dict__ = {k: v for k, v in vars(self).items() if not k.endswith("_")}
        X = as_table(X)
        fresh.columns_ = Columns.of(X)
        if fresh.columns_.categories and not self.accepts_categories:
            names = listing([fresh.columns_.name(j) for j in fresh.columns_.categories], 3)
            raise ValueError(
                f"{type(self).__name__} needs numbers, but column {names} holds text: "
                "drop it, or put OneHotEncoder() before it in a Pipeline."
            )
        numbers = fresh._read(X)
        if y is not None:
            fresh.classes_, y = training_labels(y, numbers.shape)
        fresh._fit(numbers, y, **more)
        settings = arguments(type(self).__init__)
        fresh.fitted_with_ = {k: v for k, v in vars(fresh).items() if k in settings}
        self.__dict__ = vars(fresh)
        return self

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

    # Only scikit-learn asks for tags, so it is never needed at run time.
    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags, TransformerTags

        predicts = hasattr(self, "predict")
        return Tags(
            estimator_type="classifier" if predicts else None,
            target_tags=TargetTags(required=predicts),
            classifier_tags=ClassifierTags() if predicts else None,
            transformer_tags=None if predicts else TransformerTags(),
            input_tags=InputTags(allow_nan=self.accepts_missing, pairwise=takes_kernel(self)),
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

    def _like(self, X: Table, values: Array, names: Any = None) -> Any:
        """A DataFrame for a DataFrame, so that names reach the next step."""
        if not isinstance(X, pd.DataFrame):
            return values
        columns = self.columns_.names if names is None else names
        return pd.DataFrame(values, index=X.index, columns=columns, copy=False)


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
