"""compare: right figures, nothing leaked, and chance on labels that mean nothing."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression as TheirLogistic

from mlbio_lab import (
    KNN,
    LDA,
    LogisticRegression,
    Pipeline,
    SelectByT,
    StandardScaler,
    Tuned,
    compare,
    cross_validate,
    datasets,
)
from mlbio_lab.study.candidates import BASELINE, BEST
from mlbio_lab.study.design import Design
from mlbio_lab.study.measures import chance_average_precision
from mlbio_lab.study.shuffling import shuffle_labels

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
QUICK = ["logistic regression", "kNN"]


def simulate(sizes, p=4, effect=1.5, seed=0, replicates=1):
    rng = np.random.default_rng(seed)
    y = np.repeat(range(len(sizes)), sizes)
    X = rng.normal(size=(len(y), p))
    X[np.arange(len(y)), y] += effect
    rows = np.repeat(np.arange(len(y)), replicates)
    X = pd.DataFrame(X[rows] + rng.normal(0, 0.05, (len(rows), p))).add_prefix("gene ")
    positive, groups = "a" if len(sizes) == 2 else None, rows if replicates > 1 else None
    return SimpleNamespace(X=X, y=np.array(list("abc"))[y[rows]], positive=positive, groups=groups)


@pytest.fixture(scope="module")
def heart():
    data = datasets.heart()
    return data, compare(data, repeats=1)


def test_every_model_takes_a_table_with_gaps_and_categories(heart):
    data, result = heart
    table = result.table()
    assert table.shape == (12, 8) and table.index[[0, 1, -1]].tolist() == [
        BEST,
        result.best,
        BASELINE,
    ]
    assert table.loc["logistic regression", "AUC"] == pytest.approx(0.905, abs=0.02)
    assert (table["AUC"].iloc[:-1] > 0.75).all() and table["AUC"].iloc[1:].is_monotonic_decreasing
    assert result.auc == pytest.approx(table.loc[BEST, "AUC"])
    assert table.loc[BASELINE, ["AUC", "balanced accuracy"]].tolist() == [0.5, 0.5]
    assert np.isnan(table.loc[BASELINE, "MCC"]) and table.iloc[:-1].notna().all(axis=None)
    pd.testing.assert_frame_equal(data.X, datasets.heart().X)


def test_the_curves_enclose_the_tables_figures(heart):
    _, result = heart
    left, right = result.plot(BEST).axes
    row = result.table().loc[BEST]
    assert np.trapezoid(*left.lines[-1].get_data()[::-1]) == pytest.approx(row["AUC"], abs=0.002)
    assert right.lines[0].get_ydata().mean() == pytest.approx(row["average precision"], abs=0.002)
    assert "<img" in result._repr_html_() and "<table" in result._repr_html_()


def test_new_samples_are_matched_by_name(heart):
    data, result = heart
    calls = result.predict(data.X)
    assert (calls["predicted"] == data.y).mean() > 0.8
    pd.testing.assert_frame_equal(result.predict(data.X.iloc[:, ::-1].assign(extra=1)), calls)
    assert (result.predict(data.X, 0.9)["predicted"] == "disease").equals(calls["score"] >= 0.9)
    with pytest.raises(ValueError, match="lacks column"):
        result.predict(data.X.iloc[:, 1:])


def test_figures_agree_with_scikit_learn_and_with_cross_validate():
    data = simulate((25, 40), p=30)
    result = compare(data, models={"theirs": TheirLogistic()}, features=5, repeats=1)
    model = Pipeline(SelectByT(5), StandardScaler(), TheirLogistic())
    tests = cross_validate(model, data.X, data.y, "a", folds=5).held_out
    figures = [
        [
            metrics.roc_auc_score(fold.truth == "a", fold.score),
            metrics.average_precision_score(fold.truth == "a", fold.score),
            metrics.balanced_accuracy_score(fold.truth, fold.predicted),
            metrics.matthews_corrcoef(fold.truth, fold.predicted),
        ]
        for _, fold in tests.groupby("fold")
    ]
    expected = np.c_[np.mean(figures, axis=0), np.std(figures, axis=0, ddof=1)].ravel()
    assert result.table().loc["theirs"].to_numpy() == pytest.approx(expected)
    assert result.held_out["score"].to_numpy() == pytest.approx(tests.sort_values("row")["score"])


def test_the_shared_inner_fits_give_plain_nested_cross_validation():
    data, ks = simulate((30, 30), effect=0.8), [1, 3, 9, 25]
    result = compare(data, models={f"k={k}": KNN(k) for k in ks}, repeats=1)
    folds = cross_validate(KNN(), data.X, data.y, "a", folds=5).held_out.sort_values("row").fold
    for i, chosen in enumerate(result.chosen, start=1):
        inside = (folds != i).to_numpy()
        rest = folds[inside].to_numpy()
        inner = [(rest != j, rest == j) for j in np.unique(rest)]
        tuned = Tuned(Pipeline(StandardScaler(), KNN()), {"k": ks}, inner, "auc")
        assert chosen == f"k={tuned.fit(data.X[inside], data.y[inside]).best_params_['k']}"


@pytest.mark.parametrize(("p", "replicates"), [(6, 1), (300, 1), (300, 3)])
def test_shuffled_labels_give_chance_although_the_winner_looks_better(p, replicates):
    models = {"LDA": LDA(), "L1": LogisticRegression(l1=1), "1": KNN(1), "7": KNN(7)}
    tables = [
        compare(
            simulate((12, 12), p, 0, seed, replicates),
            models=models,
            folds=3,
            features=6,
            repeats=1,
        ).table()
        for seed in range(30)
    ]
    honest, winner = (np.mean([table.iloc[row] for table in tables], axis=0) for row in (0, 1))
    assert honest[[0, 4]] == pytest.approx(0.5, abs=0.08)  # three standard errors
    assert winner[0] > honest[0] + 0.03


def test_the_shuffle_test():
    real = compare(simulate((15, 15), effect=3), models=QUICK, folds=3).shuffle_test(19)
    assert real.p_value == 0.05 and "the least" in repr(real)
    assert real.shuffled.mean() == pytest.approx(0.5, abs=0.1) and real.shuffled.std() > 0.03


def test_shuffling_respects_groups():
    unit, rng = np.array([0, 1, 0, 2, 2, 2, 3, 4, 4, 5, 5]), np.random.default_rng(0)
    design = Design.of(SimpleNamespace(X=None, groups=unit), np.array(list("abaaaababba")), "a")
    seen = {"".join(design.classes[shuffle_labels(design, rng)]) for _ in range(300)}
    assert len(seen) == 6 * 2 * 2  # two of four plain groups are "b", and two pairs may swap
    for y in seen:
        assert y[0] == y[2] and y[3] == y[4] == y[5] and y[7] != y[8] and y[9] != y[10]


def test_a_rare_class_is_called():
    data = datasets.yeast_expression()
    result = compare(data, positive="respiration", models=["LDA"])
    row = result.table().loc[BEST]
    assert row["AUC"] > 0.9 and row["balanced accuracy"] > 0.8 and row["average precision"] < 0.4
    assert set(result.held_out["predicted"]) == {"respiration", "not respiration"}
    assert result.held_out.index.equals(data.X.index)


def test_several_classes_are_averaged():
    data = simulate((12, 15, 20), effect=3)
    result = compare(data, models=[LDA()], repeats=1)
    assert result.auc == pytest.approx(cross_validate(LDA(), data.X, data.y, folds=5).auc)
    assert result.table().loc[BASELINE, "balanced accuracy"] == pytest.approx(1 / 3)
    assert result.predict(data.X).columns.tolist() == [
        "predicted",
        "score a",
        "score b",
        "score c",
        "filled",
    ]
    with pytest.raises(ValueError, match="two classes"):
        result.predict(data.X, threshold=0.5)


@pytest.mark.parametrize("replicates", [1, 2])
@pytest.mark.parametrize("sizes", [(2, 2), (3, 3), (2, 9, 4)])
def test_very_few_samples_get_fewer_folds_and_a_caution(sizes, replicates):
    data = simulate(sizes, p=150, replicates=replicates)
    result = compare(data, repeats=1)
    assert result.by_fold["fold"].max() == min(sizes) and result.table()["AUC"].notna().all()
    assert "little can be concluded" in result.caption() and "pilot" in result.caption()
    assert min(sizes) > 2 or result.best == result.chosen[0] == "logistic regression"
    assert len(result.predict(data.X)) == len(result.held_out) == len(data.y)


def test_an_undefined_mcc_counts_as_zero():
    result = compare(
        simulate((10, 40), effect=0.7), models={"plain": LogisticRegression()}, repeats=1
    )
    mcc = result.by_fold.query("model == 'plain'")["MCC"]
    assert 0 < mcc.isna().sum() < 5 and "counts as 0" in result.caption()
    assert result.table().loc["plain", "MCC"] == pytest.approx(mcc.sum() / 5)


def test_chance_average_precision():
    assert chance_average_precision(1, 3) == pytest.approx((1 + 1 / 2 + 1 / 3) / 3)
    assert chance_average_precision(2, 3) == pytest.approx((1 + 5 / 6 + 7 / 12) / 3)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"folds": 2}, "folds"),
        ({"features": 0}, "features"),
        ({"features": []}, "features"),
        ({"repeats": 0}, "repeats"),
        ({"counts": True}, "raw counts"),
        ({"positive": "z"}, "not among"),
        ({"models": ["forest"]}, "random forest"),
        ({"models": []}, "at least one"),
        ({"models": [KNN]}, "brackets"),
        ({"models": [StandardScaler()]}, "classifier"),
        ({"models": {"greedy": KNN(99)}}, "'greedy' failed.*lower k"),
    ],
)
def test_bad_settings_say_what_to_change(settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        compare(simulate((9, 9)), **settings)


def test_bad_data_say_what_to_change():
    data = simulate((9, 9))
    with pytest.raises(TypeError, match="Dataset"):
        compare(data.X)
    with pytest.raises(ValueError, match="'a' has too few samples"):
        compare(simulate((1, 9)))
    with pytest.raises(ValueError, match="too few groups"):
        compare(SimpleNamespace(**vars(data) | {"groups": data.y}))
    with pytest.raises(ValueError, match="which class is positive"):
        compare(SimpleNamespace(X=data.X, y=data.y))


def test_awkward_columns_and_names():
    data = simulate((12, 12), effect=4)
    data.X = (data.X * [1e-9, 1, 1e9, 1] + [0, 1e9, 0, 0]).assign(flat=1, empty=np.nan)
    data.y, data.positive = np.where(data.y == "a", "<b>$a$", "b"), "<b>$a$"
    result = compare(data, folds=3, repeats=1)
    assert result.auc > 0.9 and "<b>" not in result._repr_html_()


def test_new_samples_that_cannot_be_judged_are_refused(heart):
    data, result = heart
    with pytest.raises(ValueError, match="'gender' holds a new category"):
        result.predict(data.X.assign(gender="Male"))
    with pytest.raises(ValueError, match=r"Row 1 .*no value"):
        result.predict(data.X.reindex([data.X.index[0], "empty"]))
    with pytest.raises(TypeError, match="read_samples"):
        result.predict("new.csv")


def test_the_caption_says_when_luck_would_do(heart):
    data = simulate((25, 25))
    data.X[:] = 1.0
    assert "reach of luck" in compare(data, models=QUICK).caption()
    assert "reach of luck" not in heart[1].caption()
