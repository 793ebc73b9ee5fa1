"""The models that `compare` tries, each with a few settings to choose among."""

from typing import Any, NamedTuple

import numpy as np

from ..core.arrays import Array, Table
from ..core.checks import check_choice
from ..core.estimator import Classifier, clone
from ..models.adaboost import AdaBoost
from ..models.forest import RandomForest
from ..models.gradient_boosting import GradientBoosting
from ..models.knn import KNN
from ..models.lda import LDA
from ..models.logistic import LogisticRegression
from ..models.naive_bayes import NaiveBayes
from ..models.neural_network import NeuralNetwork
from ..models.svm import SVM
from ..models.tree import DecisionTree

BEST, BASELINE = "best, chosen in each fold", "majority class"
BATCH = "batch alone"


class Candidate(NamedTuple):
    name: str
    model: Any
    size: int | None  # how many features it is handed; None for the table as it was read


class EqualPriors(Classifier):
    """A model's probabilities as they would be if all classes were equally common.

    Without this, a model that ranks a rare class well may still never call it.
    """

    def __init__(self, model: Any) -> None:
        self.model = model

    def _fit(self, X: Array, y: Array) -> None:
        self.model_, self.counts_ = clone(self.model).fit(X, y), np.bincount(y)

    def predict_proba(self, X: Table) -> Array:
        odds = self.model_.predict_proba(self._read(X)) / self.counts_
        return odds / odds.sum(axis=1, keepdims=True)

    def __getattr__(self, name: str) -> Any:
        """What the model learned, such as `coef_`, can be read through the wrapper."""
        learned = name.endswith("_") and not name.startswith("_")
        if "model_" in vars(self) and (learned or name in ("rules", "permutation_importance")):
            return getattr(self.model_, name)
        raise AttributeError(f"{type(self).__name__} has no {name}")

    def __repr__(self) -> str:
        return f"EqualPriors({self.model!r})"


def course_models(fewest: int, random_state: int | None) -> dict[str, list[Any]]:
    """Plain and steady ones first, since the first of equals wins. `fewest` rows may train them."""
    models: dict[str, list[Any]] = {
        "logistic regression": [
            LogisticRegression(**penalty, class_weight="balanced")
            for penalty in ({"l2": 5}, {"l2": 0.5}, {"l1": 1})
        ],
        "LDA": [LDA(), LDA(shrinkage=0.5)],
        "SVM": [SVM(C, class_weight="balanced") for C in (1, 10)],
        "naive Bayes": [NaiveBayes(), NaiveBayes(bins=5)],
        "kNN": [KNN(k) for k in (25, 5) if 2 * k <= fewest] or [KNN(1)],
        "decision tree": [DecisionTree(max_depth=4, min_leaf=min(5, 1 + fewest // 20))],
        "random forest": [RandomForest(30, random_state=random_state)],
        "AdaBoost": [AdaBoost(30)],
        "gradient boosting": [GradientBoosting(30, max_depth=2)],
        "neural network": [NeuralNetwork(steps=50, random_state=random_state)],
    }
    return {
        name: [m if hasattr(m, "class_weight") else EqualPriors(m) for m in settings]
        for name, settings in models.items()
    }


def is_pipeline(model: Any) -> bool:
    """Ours or scikit-learn's, alone or inside another model such as `Tuned`."""
    if isinstance(model, list | tuple):
        return any(map(is_pipeline, model))
    if any(kind.__name__ == "Pipeline" for kind in type(model).__mro__):
        return True
    has_parts = hasattr(model, "get_params") and not isinstance(model, type)
    return has_parts and is_pipeline(list(model.get_params(deep=False).values()))


def list_candidates(named: dict[str, list[Any]], sizes: list[int]) -> list[Candidate]:
    """Every model at every size. A pipeline does its own preparing."""
    return [
        Candidate(name, model, size)
        for name, settings in named.items()
        for model in settings
        for size in ([None] if is_pipeline(model) else sizes)
    ]


def read_models(models: Any, fewest: int, random_state: int | None) -> dict[str, list[Any]]:
    """The `models` argument of `compare`, as a list of alternatives for each name."""
    course = course_models(fewest, random_state)
    if models is None:
        return course
    if not isinstance(models, dict):
        given = models if isinstance(models, list | tuple) else [models]
        models = {m if isinstance(m, str) else repr(m): m for m in given}
    found = {}
    for name, entry in models.items():
        if isinstance(entry, str):
            check_choice("A model's name", entry, course)
            entry = course[entry]
        found[name] = clone(list(entry) if isinstance(entry, list | tuple) else [entry])
        if not found[name] or not all(hasattr(model, "predict") for model in found[name]):
            raise TypeError(f"models[{name!r}] must be a classifier, or a list of classifiers.")
    if not found or {BEST, BASELINE, BATCH} & set(found):
        raise ValueError(
            f"models needs at least one model, and none named {BEST!r}, {BASELINE!r} or {BATCH!r}."
        )
    return found
