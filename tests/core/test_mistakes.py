"""A beginner's slips get the right answer, or a message that says what to change."""

import pickle

import numpy as np
import pandas as pd
import pytest

import mlbio_lab as lab
from mlbio_lab import KNN, datasets, explore, metrics, plots

data = datasets.blobs(n=30)
X, y, P = data.X, data.y, data.positive
fitted = KNN().fit(X, y)
scores = pd.Series(lab.positive_scores(fitted, X, P))
curve = metrics.roc(y, scores, P)
EDITABLE = ["knn", "svm", "linear", "tree", "ensemble", "neural_network"]

TAKES_X_AND_Y = {
    "fit": lambda X, y: KNN().fit(X, y),
    "score": fitted.score,
    "tree": lambda X, y: lab.DecisionTree().fit(X, y),
    "bagging": lambda X, y: lab.Bagging(n_models=2).fit(X, y),
    "selection": lambda X, y: lab.SelectByT(1).fit(X, y),
    "pipeline": lambda X, y: lab.Pipeline(lab.StandardScaler(), KNN()).fit(X, y),
    "tuned": lambda X, y: lab.Tuned(KNN(), {"k": [1]}, 2).fit(X, y),
    "cross_validate": lambda X, y: lab.cross_validate(KNN(), X, y, P, 2),
    "split": lambda X, y: list(lab.Holdout().split(X, y)),
    "path": lambda X, y: lab.coefficient_path(X, y, P, [1.0]),
    "scatter": plots.scatter,
}
OPENS = {
    name: getattr(explore, name) for name in ["knn", "margin", "naive_bayes", "regularisation"]
}


@pytest.mark.parametrize("name", TAKES_X_AND_Y | OPENS)
def test_a_whole_dataset_or_rows_out_of_step_are_named(name):
    call = (TAKES_X_AND_Y | OPENS)[name]
    with pytest.raises(TypeError, match="data.X"):
        call(data, y)
    with pytest.raises(ValueError, match="different orders"):
        call(X[::-1], y)


@pytest.mark.parametrize(
    "labels", [y.to_frame(), y.astype("category"), y.convert_dtypes(), y.set_axis(y.index + 1)]
)
def test_other_kinds_of_column_give_the_same_answer(labels):
    model = KNN().fit(X.convert_dtypes(), labels)
    assert list(model.predict(X)) == list(fitted.predict(X))
    assert metrics.roc(labels, scores.convert_dtypes(), P).auc == curve.auc


@pytest.mark.parametrize(
    "model, change",
    [
        (KNN(), {"k": 500}),
        (lab.SVM(), {"kernel": "linear"}),
        (lab.NaiveBayes(), {"bins": 3}),
        (lab.LogisticRegression(), {"l2": 100.0}),
        (lab.NeuralNetwork(steps=5), {"unit": "rbf"}),
        (lab.AdaBoost(2), {"n_rounds": 3}),
        (lab.Pipeline(lab.MinMaxScaler(), KNN()), {"high": 2}),
    ],
    ids=repr,
)
def test_a_setting_changed_after_fit_asks_for_another_fit(model, change):
    assert pickle.loads(pickle.dumps(model.fit(X, y))).score(X, y) == model.score(X, y)
    with pytest.raises(ValueError, match="fit again"):
        model.set_params(**change).predict(X)


def test_fitting_again_or_growing_takes_the_new_setting():
    assert KNN().fit(X, y).set_params(k=1).fit(X, y).score(X, y) == 1
    assert lab.RandomForest(2).fit(X, y).grow(25).score(X, y) > 0.9


MISTAKES = [
    ("table\\['name'\\]", lambda: KNN().fit(X, "diagnosis")),
    ("comes first", lambda: lab.cross_validate([KNN()], X, y, P)),
    ("comes first", lambda: lab.Tuned("knn", {"k": [1]}).fit(X, y)),
    ("comes first", lambda: lab.positive_scores(X, fitted, P)),
    ("comes first", lambda: explore.boundary(lab.StandardScaler(), X, y, P)),
    ("brackets", lambda: lab.positive_scores(KNN, X, P)),
    ("brackets", lambda: plots.boundary(KNN, X, y, P)),
    ("true classes come first", lambda: metrics.roc(scores, y, P)),
    ("different orders", lambda: metrics.roc(y, scores[::-1], P)),
    ("different orders", lambda: metrics.confusion(y, y[::-1], P)),
    ("sum to 1", lambda: lab.gini([3, 4])),
    ("sum to 1", lambda: lab.entropy([0.5, np.nan])),
    ("sum to 1", lambda: lab.entropy(["a", "b"])),
    ("NaN", lambda: lab.fisher_criterion([1, np.nan], [1, 2])),
    ("random_state", lambda: datasets.blobs(random_state=0.5)),
    ("random_state", lambda: lab.RandomForest(2).fit(X, y).permutation_importance(X)),
    ("metrics.roc", lambda: plots.roc(y, scores)),
    ("metrics.precision_recall", lambda: plots.precision_recall(curve)),
    ("learning_curve", lambda: plots.learning_curve(fitted)),
    ("coefficient_path", lambda: plots.coefficient_paths(fitted)),
    ("a dict", lambda: plots.null_aucs([0.5], 0.7)),
    ("one panel", lambda: plots.scatter(X, y, P, ax=(1, 2))),
    ("one column", lambda: plots.bars(X, "level")),
    ("table of numbers", lambda: plots.bars(y, "samples")),
    ("table of numbers", lambda: plots.heatmap(y, "level")),
    ("empty", lambda: plots.lines([], "level")),
    ("both X and y", lambda: explore.knn(X)),
    ("to show or hide", lambda: explore.knn(X, y, P, hide=["kk"])),
]


@pytest.mark.parametrize("message, mistake", MISTAKES)
def test_mistakes_are_named(message, mistake):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


@pytest.mark.filterwarnings("error::UserWarning")  # matplotlib warns when a layout collapses
@pytest.mark.parametrize("name", [*OPENS, "tree"])
def test_long_and_odd_names_leave_room_for_the_picture(name):
    table, labels = X.set_axis(["a$b$_<b>" * 30, "$\\x$"], axis=1), y.map(lambda c: "_$" + c * 50)
    explorer = getattr(explore, name)(table, labels, labels[0])
    assert explorer.figure.axes[0].bbox.width > 100


@pytest.mark.parametrize("name", EDITABLE)
def test_deleting_a_class_is_named_and_reset_mends_it(name):
    explorer = getattr(explore, name)(X[:3], [0, 1, 1], tool="remove", held_out=0)
    opening = explorer.png
    explorer.click(1e9, 1e9)
    assert explorer.png == opening
    with pytest.raises(ValueError, match="panel"):
        explorer.click(0, 0, panel=5)
    explorer.click(*X.iloc[0])
    assert "No training point" in explorer.error and not explorer.readout
    explorer.reset()
    assert explorer.error is None and explorer.png == opening
