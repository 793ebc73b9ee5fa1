"""Checks on labels, scores and settings. Each message says what to change."""

import inspect
import math
from collections.abc import Callable, Collection, Sequence
from functools import wraps
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from .arrays import Array, Labels


def listing(values: Any, most: int = 6) -> str:
    """The first few values, for a message."""
    values = np.asarray(list(values), dtype=object).tolist()
    shown = [repr(v.item() if isinstance(v, np.generic) else v) for v in values[:most]]
    return ", ".join(shown) + (f" and {len(values) - most} more" if len(values) > most else "")


def check_number(
    name: str,
    value: Any,
    low: float = -math.inf,
    high: float = math.inf,
    *,
    above: float = -math.inf,
    whole: bool = False,
) -> None:
    """Refuse a setting unless low <= value <= high and value > above."""
    is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not (is_number and math.isfinite(value) and low <= value <= high and value > above):
        limits = [("at least", low), ("above", above), ("at most", high)]
        wanted = " and ".join(f"{word} {n:g}" for word, n in limits if math.isfinite(n))
        kind = "a whole number" if whole else "a number"
        raise ValueError(f"{name} must be {kind}{wanted and ', '}{wanted}; got {value!r}.")


def check_choice(name: str, value: Any, choices: Collection[Any]) -> None:
    if value not in list(choices):
        raise ValueError(f"{name} must be one of {listing(choices, 12)}; got {value!r}.")


def check_kind(name: str, value: Any, kind: Any, wanted: str) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be {wanted}; got a {type(value).__name__}.")


def checked_by[**P, R](
    check: Callable[..., dict[str, Any] | None],
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep a formula free of checks: `check` gets its arguments first, and may replace some."""

    def decorate(formula: Callable[P, R]) -> Callable[P, R]:
        signature = inspect.signature(formula)

        @wraps(formula)
        def checked(*args: P.args, **kwargs: P.kwargs) -> R:
            given = signature.bind(*args, **kwargs)
            given.apply_defaults()
            given.arguments.update(check(**given.arguments) or {})
            return formula(*given.args, **given.kwargs)

        return checked

    return decorate


def generator(random_state: int | None) -> np.random.Generator:
    """Random numbers from a checked seed."""
    if random_state is not None:
        check_number("random_state", random_state, 0, whole=True)
    return np.random.default_rng(random_state)


def check_order(first: Any, second: Any) -> None:
    """Rows pair up by position, so refuse pandas objects of which only one has been reordered."""
    if all(isinstance(table, pd.Series | pd.DataFrame) for table in (first, second)):
        a, b = first.index, second.index
        if len(a) == len(b) and not a.equals(b) and a.isin(b).all() and b.isin(a).all():
            raise ValueError(
                "The indexes list the same samples in different orders. Line them up, as in "
                "y.loc[X.index], or give y.to_numpy() to pair them by position."
            )


def labels_for(X: Any, y: Labels) -> Array:
    """y as a vector, in the order of the rows of X."""
    check_order(X, y)
    return as_vector(y, "y")


def as_vector(values: Any, name: str, n: int | None = None) -> Array:
    """One value for each sample, as a 1-D array."""
    if values is None and name == "y":
        raise ValueError("y is missing: give both X and y, the samples and their classes.")
    vector = np.asarray(values)
    if vector.ndim == 0:
        raise ValueError(
            f"{name} must hold one value for each sample, as data.y or table['name'] does; "
            f"got a {type(values).__name__}."
        )
    if vector.ndim == 1 and vector.dtype.kind == "U" and isinstance(values, Sequence):
        vector = np.array(values, dtype=object)  # or NumPy would turn a NaN into the word "nan"
    if vector.ndim == 2 and vector.shape[1] == 1:
        vector = vector[:, 0]
    if vector.ndim != 1:
        raise ValueError(f"{name} must hold one value for each sample; got shape {vector.shape}.")
    if len(vector) == 0:
        raise ValueError(f"{name} is empty: there must be at least one sample.")
    if n is not None and len(vector) != n:
        raise ValueError(
            f"{name} has {len(vector)} values for {n} samples: the lengths must match."
        )
    return vector


def as_scores(scores: Any, n: int | None = None, name: str = "scores") -> Array:
    """One finite number for each sample."""
    vector = as_vector(scores, name, n)
    try:
        vector = vector.astype(float, copy=False)
    except TypeError, ValueError:
        raise ValueError(f"{name} must be numbers; got {listing(vector, 3)}.") from None
    if not np.isfinite(vector).all():
        raise ValueError(f"{name} holds NaN or infinity: remove those samples or fill them in.")
    return vector


def encode_labels(y: Labels, name: str = "y", n: int | None = None) -> tuple[Array, Array]:
    """The sorted classes, and each sample's position among them."""
    vector = as_vector(y, name, n)
    if vector.dtype.kind in "biu":  # these have no gaps to look for
        classes = np.sort(pd.unique(vector))
        return classes, classes.searchsorted(vector)
    codes, classes = pd.factorize(vector, sort=True)
    if codes.min() < 0:
        raise ValueError(f"{name} is missing for {(codes < 0).sum()} sample(s): remove them.")
    return np.asarray(classes), codes


def training_labels(y: Labels, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """As `encode_labels`, for labels that a model is to learn from a table of this shape."""
    classes, codes = encode_labels(y)
    if len(codes) != shape[0]:
        turned = " Samples belong in rows: try X.T." if len(codes) == shape[1] else ""
        raise ValueError(f"X has {shape[0]} rows but y has {len(codes)} labels.{turned}")
    if len(classes) < 2:
        raise ValueError(f"y holds one class, {listing(classes)}: at least two are needed.")
    if classes.dtype.kind == "f" and len(classes) > max(10, len(codes) / 2):
        raise ValueError("y looks like measurements, not classes: group the values into classes.")
    if np.sum(np.bincount(codes) == 1) > max(10, len(codes) / 2):
        raise ValueError(
            f"y looks like sample names or measurements, not classes: it has {len(classes)} values "
            f"for {len(codes)} samples ({listing(classes, 3)}). Give the column of classes."
        )
    return classes, codes


def choose_positive(classes: Any, positive: Any) -> Any:
    """The positive class. It is implied for 0/1, -1/+1 and booleans, and never guessed."""
    known = np.asarray(classes).tolist()
    if positive is None:
        if not (set(known) <= {0, 1} or set(known) <= {-1, 1}):
            raise ValueError(f"Say which class is positive: positive= one of {listing(known)}.")
        return known[known.index(1)] if 1 in known else 1
    if np.ndim(positive) or positive not in known:
        raise ValueError(f"positive={positive!r} is not among the classes: {listing(known)}.")
    return positive


def positive_mask(y: Labels, positive: Any, n: int | None = None) -> Array:
    """True for the samples of the positive class. Both kinds of sample must be present."""
    classes, codes = encode_labels(y, n=n)
    if len(classes) < 2:
        raise ValueError(f"y holds one class, {listing(classes)}: positives and negatives needed.")
    fractions = classes.dtype.kind == "f" and len(classes) > 2 and (classes % 1).any()
    if fractions and positive not in classes.tolist():
        raise ValueError("y looks like scores, not classes: the true classes come first.")
    return codes == classes.tolist().index(choose_positive(classes, positive))
