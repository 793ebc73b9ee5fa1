"""An interrupt, wherever it lands, leaves a model as it was."""

import sys
from itertools import count

import numpy as np
import pytest
from models.test_every_model import EXACT, RANDOM, sample

import mlbio_lab as ml


def interrupted(work, at):
    """Whether `work` was stopped, by a Ctrl-C on entering its `at`-th function of ours."""
    calls = count()

    def trace(frame, event, _):
        ours = frame.f_globals.get("__name__", "").startswith("mlbio_lab.")
        # Python swallows what is raised while it closes a generator.
        if ours and frame.f_generator is None and next(calls) == at:
            raise KeyboardInterrupt

    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    return False


def moments():
    return (int(1.6**i) + i for i in count())


@pytest.mark.parametrize("model", [*EXACT, *RANDOM, ml.Tuned(ml.KNN(), {"k": [1, 3]}, 2)], ids=repr)
def test_an_interrupted_fit_changes_nothing(model):
    (X, y), other = sample(n=20), sample(3, n=21, seed=1)
    model = ml.clone(model).fit(X, y)
    before = ml.positive_scores(model, X, "cancer")
    for at in moments():
        if not interrupted(lambda: model.fit(*other), at):
            break
        assert np.array_equal(ml.positive_scores(model, X, "cancer"), before)
    assert at > 3 and len(model.classes_) == 3


@pytest.mark.parametrize(
    "make",
    [ml.AdaBoost, ml.GradientBoosting, ml.RandomForest, lambda n: ml.Bagging(ml.KNN(), n)],
)
def test_an_interrupted_ensemble_grows_on_as_if_nothing_had_happened(make):
    X, y = sample(3)
    X += np.random.default_rng(0).normal(0, 2, X.shape)
    model = make(2).fit(X, y)
    before = model.predict_proba(X)
    for at in moments():
        if not interrupted(lambda: model.grow(6), at):
            break
        assert np.array_equal(model.predict_proba(X), before)
    assert at > 50
    assert np.array_equal(model.predict_proba(X), make(6).fit(X, y).predict_proba(X))
