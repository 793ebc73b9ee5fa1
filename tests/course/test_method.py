"""The check of a method passes every honest analysis, and names each kind of leak."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from sklearn import model_selection, neighbors, pipeline, preprocessing

from mlbio_lab import (
    KNN,
    Holdout,
    Pipeline,
    SelectByT,
    StandardScaler,
    StratifiedKFold,
    Tuned,
    cross_validate,
    datasets,
    metrics,
    positive_scores,
)
from mlbio_lab.course.method import SCALERS, Method

POSITIVE, GRID = "impaired", {"k": [1, 5, 15]}
data = cache(datasets.alzheimer)


def model(k=5):
    return Pipeline(StandardScaler(), KNN(k))


def auc(model, X, y, **options):
    return cross_validate(model, X, y, POSITIVE, **{"folds": 3} | options).auc


def split(X, y):
    train, test = next(Holdout().split(X, y))
    return X.iloc[train], y.iloc[train], X.iloc[test], y.iloc[test]


def auc_of(fitted, X, y, scored=POSITIVE):
    return metrics.roc(y, positive_scores(fitted, X, scored), POSITIVE).auc


def one_split(X, y, scored=POSITIVE):
    X, y, X_test, y_test = split(X, y)
    return auc_of(model().fit(X, y), X_test, y_test, scored)


def scaled_by_hand(X, y, own_ruler=False):
    X, y, X_test, y_test = split(X, y)
    ruler = X_test if own_ruler else X
    fitted = KNN().fit((X - X.mean()) / X.std(), y)
    return auc_of(fitted, (X_test - ruler.mean()) / ruler.std(), y_test)


def nested_by_hand(X, y):
    aucs, refitted = [], model()
    for train, test in StratifiedKFold(3).split(X, y):
        k = max(GRID["k"], key=lambda k: auc(model(k), X.iloc[train], y.iloc[train]))
        refitted.set_params(k=k).fit(X.iloc[train], y.iloc[train])
        aucs.append(auc_of(refitted, X.iloc[test], y.iloc[test]))
    return np.mean(aucs)


def searched_then_nested(X, y, narrow=False):
    search = Tuned(model(), GRID, folds=3).fit(X, y)
    if narrow:
        search = Tuned(model(), {"k": [search.best_params_["k"], 9]}, folds=3)
    return auc(search, X, y)


def training_figure(X, y):
    X, y, X_test, y_test = split(X, y)
    fitted = model().fit(X, y)
    fitted.score(X_test, y_test)
    return auc_of(fitted, X, y)


def selected_by_hand(X, y):
    return auc(model(), X[X.corrwith(y == POSITIVE).abs().nlargest(10).index], y)


def with_scikit_learn(X, y, leak=False):
    steps = [preprocessing.StandardScaler(), neighbors.KNeighborsClassifier()]
    X = steps.pop(0).fit_transform(X) if leak else X
    chain = pipeline.make_pipeline(*steps)
    return model_selection.cross_val_score(chain, X, y, cv=3, scoring="roc_auc").mean()


HONEST = [
    lambda X, y: auc(model(), X, y),
    lambda X, y: round(auc(model(9), X, y, random_state=None), 2),
    lambda X, y: auc(model(), X.to_numpy(), y.to_numpy()),
    lambda X, y: auc(model(), np.tanh(X.iloc[:, :20]), y),
    lambda X, y: auc(Tuned(model(), GRID, folds=3), X, y),
    one_split,
    scaled_by_hand,
    nested_by_hand,
    searched_then_nested,
    with_scikit_learn,
]
FAULTY = [
    ("Replace the ...", lambda X, y: ...),
    ("return line", lambda X, y: None),
    ("No model was fitted", lambda X, y: 0.8),
    ("KeyError", lambda X, y: X["age?"]),
    ("training data", lambda X, y: auc_of(model().fit(X, y), X, y)),
    ("training data", training_figure),
    ("StandardScaler was fitted", lambda X, y: auc(KNN(), StandardScaler().fit_transform(X), y)),
    ("StandardScaler was fitted", lambda X, y: with_scikit_learn(X, y, leak=True)),
    ("SelectByT selected", lambda X, y: auc(model(), SelectByT(5).fit_transform(X, y), y)),
    ("changing the test samples", lambda X, y: auc(KNN(), (X - X.mean()) / X.std(), y)),
    ("changing the test samples", lambda X, y: scaled_by_hand(X, y, own_ruler=True)),
    ("changing the test samples", selected_by_hand),
    ("tuned on the test", lambda X, y: max(auc(model(k), X, y) for k in GRID["k"])),
    ("tuned on the test", lambda X, y: Tuned(model(), GRID).fit(X, y).results_.iloc[:, -1].max()),
    ("tuned on the test", lambda X, y: auc(Tuned(model(), GRID).fit(X, y).best_model_, X, y)),
    ("tuned on the test", lambda X, y: searched_then_nested(X, y, narrow=True)),
    ("'control' as the positive", lambda X, y: one_split(X, y, scored="control")),
    ("that is the accuracy", lambda X, y: cross_validate(model(), X, y, POSITIVE).accuracy),
    ("You return", lambda X, y: auc(model(), X, y) + 0.0123),
    ("one number", lambda X, y: cross_validate(model(), X, y, POSITIVE)),
    ("cannot tell", lambda X, y: auc(KNN(), 2 * X.to_numpy(), y)),
]


@pytest.mark.parametrize("analysis", HONEST)
def test_an_honest_analysis_passes(analysis):
    verdict = Method(data, "auc").judge(analysis)
    assert verdict, verdict


@pytest.mark.parametrize(("words", "analysis"), FAULTY)
def test_a_fault_is_named(words, analysis):
    verdict = Method(data, "auc").judge(analysis)
    assert not verdict and words in verdict.message, verdict


def test_groups_must_stay_together():
    exercise = Method(lambda: replace(data(), groups=data().y.index.to_series() // 3), "auc")
    assert exercise.judge(lambda X, y, groups: auc(model(), X, y, groups=groups))
    assert "one group" in exercise.judge(lambda X, y, groups: auc(model(), X, y)).message


def test_a_model_is_judged_by_its_steps_and_its_figure():
    exercise = Method(data, "auc", needs={"Scale.": SCALERS}, at_least=0.7, takes_model=True)
    assert exercise.judge(model(15))
    assert exercise.judge(KNN()).message == "Scale."
    assert "Aim for" in exercise.judge(model(1)).message


def test_a_comparison_may_try_several_models_but_needs_enough_splits():
    def both(X, y, folds=5):
        return [auc(model(k), X, y, folds=folds) for k in (1, 15)]

    exercise = Method(data, answer=both, compares=True, splits=5)
    assert exercise.judge(lambda X, y: both(X, y, folds=6))
    assert "at least 5" in exercise.judge(lambda X, y: both(X, y, folds=2)).message
    assert not exercise.judge(lambda X, y: both(X, y)[::-1])
