"""What must hold for every classifier: the protocol, the invariants, and a beginner's mistakes."""

import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn.base
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler as TheirScaler

import mlbio_lab as ml
from mlbio_lab import clone, metrics, positive_scores

EXACT = [
    ml.KNN(),
    ml.KNN(weights="inverse_square"),
    ml.RoteLearner(),
    ml.NaiveBayes(),
    ml.NaiveBayes(bins=4),
    ml.LogisticRegression(),
    ml.LogisticRegression(l1=0.3, l2=0.1),
    ml.LDA(),
    ml.FisherDiscriminant(),
    ml.SVM(),
    ml.DecisionTree(),
    ml.AdaBoost(n_rounds=8),
    ml.GradientBoosting(n_rounds=8),
    ml.Vote([ml.KNN(), ml.LDA(), ml.NaiveBayes()]),
    ml.Pipeline(ml.StandardScaler(), ml.SVM(kernel="linear")),
]
RANDOM = [
    ml.Bagging(ml.KNN(3), n_models=5),
    ml.RandomForest(n_trees=15),
    ml.NeuralNetwork(hidden=3),
]
every = pytest.mark.parametrize("model", EXACT + RANDOM, ids=repr)
exact = pytest.mark.parametrize("model", EXACT, ids=repr)


def sample(n_classes=2, n=48, seed=0):
    rng = np.random.default_rng(seed)
    codes = np.arange(n) % n_classes
    X = pd.DataFrame(rng.normal(size=(n, 3)) + 3 * np.eye(3)[codes], columns=["a", "b", "c"])
    return X, pd.Series(np.array(["cancer", "normal", "other"])[codes])


def fitted(model, X, y):
    return clone(model).fit(X, y)


@every
@pytest.mark.parametrize("n_classes", [2, 3])
def test_learns_and_leaves_its_input_alone(model, n_classes):
    X, y = sample(n_classes)
    numbers, labels = X.to_numpy(copy=True), y.to_numpy(copy=True)
    model = fitted(model, numbers, labels)
    predicted = model.predict(numbers)
    assert np.array_equal(numbers, X) and np.array_equal(labels, y)
    assert model.score(X, y) > 0.85
    assert metrics.roc(y, positive_scores(model, X, "cancer"), "cancer").auc > 0.9
    numbers[:] = 0  # nor does it go on looking at the caller's array
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict(X), predicted)


@every
@pytest.mark.parametrize("n_classes", [2, 3])
def test_probabilities_sum_to_one_and_agree_with_predict(model, n_classes):
    model, new = fitted(model, *sample(n_classes)), sample(3, seed=1)[0] * 1.5
    if hasattr(model, "predict_proba"):
        scores = model.predict_proba(new)
        assert np.allclose(scores.sum(axis=1), 1) and scores.min() >= 0
    else:
        scores = model.decision_function(new)
        scores = np.c_[-scores, scores] if n_classes == 2 else scores
    assert (model.classes_[scores.argmax(axis=1)] == model.predict(new)).all()


@exact
@pytest.mark.parametrize("seed", range(3))
def test_row_order_and_class_spelling_do_not_matter(model, seed):
    (X, y), new = sample(seed=seed), sample(3, seed=9)[0]
    X = X.round()  # plenty of ties
    order = np.random.default_rng(seed).permutation(len(y))
    expected = positive_scores(fitted(model, X, y), new, "cancer")
    shuffled = fitted(model, X.iloc[order], y.iloc[order])
    assert np.allclose(positive_scores(shuffled, new, "cancer"), expected, atol=1e-4)
    respelled = fitted(model, X, y == "cancer")
    assert np.allclose(positive_scores(respelled, new), expected, atol=1e-4)


@every
def test_works_inside_scikit_learn(model):
    X, y = sample()
    assert repr(sklearn.base.clone(model)) == repr(model)
    assert sklearn.base.is_classifier(model)
    aucs = cross_val_score(make_pipeline(TheirScaler(), model), X, y, cv=3, scoring="roc_auc")
    assert aucs.mean() > 0.85 or isinstance(model, ml.RoteLearner)
    setting = dict(list(model.get_params().items())[-1:])
    search = GridSearchCV(model, {key: [value] for key, value in setting.items()}, cv=2).fit(X, y)
    assert np.array_equal(search.predict(X), fitted(model, X, y).predict(X))


@every
def test_refitting_forgets_and_a_failed_fit_loses_nothing(model):
    (X, y), (X3, y3) = sample(), sample(3)
    reused = fitted(model, X3, y3).fit(X, y)
    with pytest.raises(ValueError):
        reused.fit(X, y[:5])
    assert np.array_equal(reused.predict(X3), fitted(model, X, y).predict(X3))


@every
def test_columns_are_matched_by_name(model):
    X, y = sample()
    model = fitted(model, X, y)
    assert np.array_equal(model.predict(X[["c", "a", "b"]].assign(extra=1)), model.predict(X))
    with pytest.raises(ValueError, match="lacks column.*'a'"):
        model.predict(X.rename(columns={"a": "A"}))
    with pytest.raises(ValueError, match="2 column"):
        model.predict(X.to_numpy()[:, :2])


def spoil(X, value):
    X = X.astype({"b": object}) if isinstance(value, str) else X.copy()
    X.loc[3, "b"] = value
    return X


MISTAKES = {
    "'b' holds infinity": lambda X, y: (spoil(X, np.inf), y),
    "'b' holds numbers but also text: 'low'": lambda X, y: (spoil(X, "low"), y),
    "one class": lambda X, y: (X, ["cancer"] * len(y)),
    "empty": lambda X, y: (X[:0], y[:0]),
    "48 rows but y has 47": lambda X, y: (X, y[1:]),
    r"try X\.T": lambda X, y: (X.T, y),
    "2-D table": lambda X, y: (X["a"], y),
    "missing for 1 sample": lambda X, y: (X, [np.nan, *y[1:]]),
    "measurements, not classes": lambda X, y: (X, X["a"]),
}


@every
def test_mistakes_are_named(model):
    X, y = sample()
    for message, mistake in MISTAKES.items():
        with pytest.raises(ValueError, match=message):
            fitted(model, *mistake(X, y))
    with pytest.raises(ValueError, match="call fit first"):
        clone(model).predict(X)


@every
def test_a_gap_is_handled_or_named(model):
    X, y = sample()
    try:
        model = fitted(model, spoil(X, np.nan), y)
    except ValueError as error:
        assert "'b' holds missing values" in str(error)
    else:
        assert model.score(spoil(X, np.nan), y) > 0.85


ODD = {
    "a constant column": lambda X, y: (X.assign(d=0.1), y),
    "a repeated column": lambda X, y: (X.assign(d=X["a"]), y),
    "duplicate rows": lambda X, y: (pd.concat([X, X]), pd.concat([y, y])),
    "a class of one": lambda X, y: (X, ["rare", *y[1:]]),
    "huge values": lambda X, y: (X * 1e9, y),
    "a huge offset": lambda X, y: (X + 1e9, y),
}


@every
@pytest.mark.parametrize("oddity", ODD)
def test_odd_tables_get_the_right_answer(model, oddity):
    X, y = ODD[oddity](*sample())
    model = fitted(model, X, y)
    assert np.isfinite(positive_scores(model, X, "cancer")).all()
    assert model.score(X, y) > 0.85


@every
def test_tiny_values_and_no_information_give_finite_scores(model):
    X, y = sample()
    for table in (X * 1e-9, X * 0):
        assert np.isfinite(positive_scores(fitted(model, table, y), table, "cancer")).all()
    # A penalty on the weights is in the features' units, so there, tiny values need scaling.
    penalised = isinstance(model, ml.LogisticRegression)
    assert penalised or fitted(model, X * 1e-9, y).score(X * 1e-9, y) > 0.85
