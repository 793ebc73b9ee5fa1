"""Every model and wrapper, in the scikit-learn tools that students meet next."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from models.test_every_model import EXACT, RANDOM, sample
from models.test_trees import noisy
from sklearn import ensemble, model_selection, pipeline, tree
from sklearn.calibration import CalibratedClassifierCV
from sklearn.impute import SimpleImputer
from sklearn.inspection import DecisionBoundaryDisplay, permutation_importance
from sklearn.metrics import RocCurveDisplay
from sklearn.utils import get_tags

import mlbio_lab as ml

WRAPPERS = [
    ml.Pipeline(ml.StandardScaler(), ml.KNN()),
    ml.Tuned(ml.KNN(), {"k": [3, 5]}, folds=2),
    ml.Tuned(ml.Pipeline(ml.StandardScaler(), ml.SVM()), {"C": [1, 2]}, folds=2),
]


@pytest.mark.parametrize("model", EXACT + RANDOM + WRAPPERS, ids=repr)
def test_their_tools_take_our_models(model):
    X, y = sample()
    X, least = X[["a", "c"]], 0.49 if isinstance(model, ml.RoteLearner) else 0.8
    fitted = ml.clone(model).fit(X, y)
    assert (fitted.n_features_in_, fitted.feature_names_in_.tolist()) == (2, ["a", "c"])
    assert not hasattr(model, "n_features_in_")
    assert not hasattr(ml.clone(model).fit(X.to_numpy(), y), "feature_names_in_")
    assert CalibratedClassifierCV(model, cv=2).fit(X, y).score(X, y) > least
    stack = ensemble.StackingClassifier([("ours", model)], cv=2)
    assert stack.fit(X, y).score(X, y) > least
    lost = permutation_importance(fitted, X, y, scoring="roc_auc", n_repeats=1, random_state=0)
    assert lost.importances_mean[0] > 0.05
    ax = Figure().subplots()
    curve = RocCurveDisplay.from_estimator(fitted, X, y, pos_label="cancer", ax=ax)
    scores = ml.positive_scores(fitted, X, "cancer")
    assert curve.roc_auc == pytest.approx(ml.metrics.roc(y, scores, "cancer").auc)
    regions = DecisionBoundaryDisplay.from_estimator(fitted, X, grid_resolution=5, ax=ax)
    assert regions.response.shape == (5, 5)


def test_a_search_by_auc_over_our_pipeline(cancer):
    model, grid = ml.Pipeline(ml.StandardScaler(), ml.KNN()), {"knn__k": [1, 5, 25]}
    search = model_selection.GridSearchCV(model, grid, scoring="roc_auc").fit(cancer.X, cancer.y)
    folds = model_selection.StratifiedKFold(5)
    ours = [
        ml.cross_validate(ml.clone(model).set_params(k=k), cancer, folds=folds).auc
        for k in grid["knn__k"]
    ]
    assert search.cv_results_["mean_test_score"] == pytest.approx(ours)
    assert search.best_params_ == {"knn__k": 5}


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (ml.DecisionTree(min_leaf=30), tree.DecisionTreeClassifier(min_samples_leaf=30)),
        (ml.AdaBoost(10), ensemble.AdaBoostClassifier(n_estimators=10)),
        (
            ml.GradientBoosting(10, max_depth=2, min_leaf=30),
            ensemble.GradientBoostingClassifier(n_estimators=10, max_depth=2, min_samples_leaf=30),
        ),
    ],
)
def test_feature_importances_are_theirs(ours, theirs):
    X, y, _ = noisy(0)  # large leaves, in which two splits seldom tie
    expected = theirs.fit(X, y).feature_importances_
    assert ours.fit(X, y).feature_importances_ == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("model", [ml.RandomForest(20), ml.Bagging(n_models=10)])
def test_a_category_has_one_importance(model):
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"noise": rng.random(200), "kind": rng.choice(list("abcd"), 200), "flat": 1})
    shares = model.fit(X, X["kind"] < "c").feature_importances_
    assert shares.sum() == pytest.approx(1) and shares[1] > 0.8 and shares[2] == 0


def test_names_pass_through_their_pipeline():
    X = pd.DataFrame({"age": [1, 2, np.nan, 4, 5, 6], "sex": list("fffmmm")})
    steps = [ml.Imputer(), ml.OneHotEncoder(), ml.StandardScaler(), ml.SelectByT(2)]
    chain = pipeline.make_pipeline(*steps).fit(X, list("aaabbb"))
    assert chain[:3].get_feature_names_out().tolist() == ["age", "sex = f", "sex = m"]
    assert chain.get_feature_names_out().tolist() == ["sex = f", "sex = m"]
    assert ml.MinMaxScaler().fit(np.eye(2)).get_feature_names_out().tolist() == ["x0", "x1"]


@pytest.mark.parametrize(
    "model",
    [
        ml.Pipeline(ml.Imputer(), ml.KNN()),
        ml.Pipeline(SimpleImputer(), ml.KNN()),
        ml.Pipeline(ml.OneHotEncoder(), ml.KNN()),
        ml.Pipeline(ml.OneHotEncoder(), ml.DecisionTree()),
        ml.Pipeline(ml.StandardScaler(), ml.Imputer(), ml.DecisionTree()),
        ml.Tuned(ml.DecisionTree(), {"min_leaf": [1]}),
        ml.Tuned(ml.KNN(), {"k": [1]}),
        ml.Bagging(ml.KNN(), 3),
        ml.Bagging(n_models=3),
        ml.Vote(),
        ml.Vote([ml.NaiveBayes(), ml.DecisionTree()]),
    ],
    ids=repr,
)
def test_the_tag_for_gaps_is_true(model):
    X, y = sample()
    X.iloc[::3, 0] = np.nan
    try:
        works = bool(ml.clone(model).fit(X, y).predict(X).size)
    except ValueError:
        works = False
    assert get_tags(model).input_tags.allow_nan == works
