"""Naive Bayes against the textbook table, scikit-learn and awkward input."""

import numpy as np
import pandas as pd
import pytest
from driving import drive, pixels
from pytest import approx
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.preprocessing import KBinsDiscretizer

from mlbio_lab import Holdout, NaiveBayes, cross_validate, datasets, explore

TAX, HEART = datasets.tax_evasion(), datasets.heart()
RECORD = {"refund": "no", "marital status": "married", "income": 120}
each_binning = pytest.mark.parametrize("bins", [None, 5])


def tax_working(smoothing, **changes):
    return NaiveBayes(smoothing).fit(TAX.X, TAX.y).working(RECORD | changes)


def test_textbook_working():
    working = tax_working(0)
    assert working.prior.tolist() == approx([0.7, 0.3])
    assert working.factors["no"].tolist() == approx([4 / 7, 4 / 7, 0.00719], rel=1e-3)
    assert working.factors["yes"].tolist() == approx([1, 0, 1.215e-9], rel=1e-3)
    assert working.likelihood.tolist() == approx([0.00235, 0], rel=1e-3)
    assert working.posterior.tolist() == [1, 0]
    assert working.table().loc["income = 120"].tolist() == ["0.00719", "1.22e-09"]
    assert tax_working(0, refund="yes").factors.loc["refund"].tolist() == approx([3 / 7, 0])


@pytest.mark.parametrize(
    ("status", "raw", "smoothed"),
    [
        ("single", [2 / 7, 2 / 3], [3 / 10, 3 / 6]),
        ("divorced", [1 / 7, 1 / 3], [2 / 10, 2 / 6]),
        ("married", [4 / 7, 0], [5 / 10, 1 / 6]),
    ],
)
def test_laplace_counts_the_values_of_the_feature(status, raw, smoothed):
    for smoothing, expected in enumerate([raw, smoothed]):
        factors = tax_working(smoothing, **{"marital status": status}).factors
        assert factors.loc["marital status"].tolist() == approx(expected)


def test_a_record_may_be_a_list_a_row_or_a_table():
    model = NaiveBayes().fit(TAX.X, TAX.y)
    row = TAX.X.iloc[4]
    for record in (row.tolist(), row, row[::-1].to_dict(), TAX.X.iloc[[4]]):
        assert model.working(record).posterior.tolist() == approx(model.predict_proba(TAX.X)[4])
    with pytest.raises(ValueError, match="one record"):
        model.working(TAX.X)


def test_splice_reference_figure_and_scikit_learn():
    data, folds = datasets.splice(), StratifiedKFold(10, shuffle=True, random_state=0)
    assert cross_validate(NaiveBayes(), data.X, data.y, folds=folds).accuracy == approx(
        0.952, abs=1e-3
    )
    codes = data.X.apply(lambda column: column.cat.codes)
    expected = CategoricalNB(alpha=0.5).fit(codes, data.y).predict_proba(codes)
    assert NaiveBayes(0.5).fit(data.X, data.y).predict_proba(data.X) == approx(expected)


def test_numbers_agree_with_scikit_learn():
    data = datasets.breast_cancer()
    theirs = GaussianNB(var_smoothing=0).fit(data.X, data.y)
    theirs.var_ *= (theirs.class_count_ / (theirs.class_count_ - 1))[:, None]
    ours = NaiveBayes().fit(data.X, data.y)
    assert ours.predict_proba(data.X) == approx(theirs.predict_proba(data.X))
    assert cross_val_score(NaiveBayes(), data.X, data.y).mean() > 0.92
    X = np.random.default_rng(0).normal(size=(569, 4)) + data.X.to_numpy()[:, :4]
    binned = KBinsDiscretizer(6, encode="ordinal", strategy="uniform").fit_transform(X)
    expected = CategoricalNB().fit(binned, data.y).predict_proba(binned)
    assert NaiveBayes(bins=6).fit(X, data.y).predict_proba(X) == approx(expected)


def test_gaps_are_left_out_of_the_estimates():
    X = TAX.X.astype({"income": float})
    X.loc[0, "refund"], X.loc[6, "income"] = None, np.nan
    factors = NaiveBayes(0).fit(X, TAX.y).working(RECORD).factors["no"]
    known = X["income"][TAX.y == "no"]
    density = np.exp(-((120 - known.mean()) ** 2) / (2 * known.var())) / np.sqrt(
        2 * np.pi * known.var()
    )
    assert factors.tolist() == approx([4 / 6, 4 / 7, density])


@each_binning
def test_gaps_unseen_values_and_constant_columns_count_for_nothing(bins):
    expected = NaiveBayes(bins=bins).fit(TAX.X[["refund"]], TAX.y).predict_proba([["no"]])[0]
    X = TAX.X.assign(same=0.1, word="a", empty=np.nan)
    working = NaiveBayes(bins=bins).fit(X, TAX.y).working(["no", "widowed", None, 7, "b", 1])
    assert working.posterior.tolist() == approx(expected)
    assert (working.table().iloc[1:6] == "left out").all(axis=None)


@each_binning
@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_units_do_not_matter(bins, scale, offset):
    X = HEART.X.assign(flag=1.0 * (HEART.y == "disease") * (HEART.X["age"] > 70))
    moved = X.assign(**{name: X[name] * scale + offset for name in ("age", "max HR", "flag")})
    before, after = (NaiveBayes(bins=bins).fit(t, HEART.y).predict_proba(t) for t in (X, moved))
    assert after == approx(before, abs=1e-6)


@each_binning
def test_order_and_spelling_do_not_matter_and_input_is_kept(bins):
    X, order = HEART.X.copy(), np.random.default_rng(0).permutation(303)
    model = NaiveBayes(bins=bins).fit(X, HEART.y)
    p = model.predict_proba(X)
    other = NaiveBayes(bins=bins).fit(X.iloc[order], (HEART.y == "disease").iloc[order])
    assert other.predict_proba(X)[:, ::-1] == approx(p)
    assert p.sum(axis=1) == approx(1)
    assert (model.classes_[p.argmax(axis=1)] == model.predict(X)).all()
    assert X.equals(HEART.X)


def test_ten_thousand_features_do_not_underflow():
    y = np.arange(60) % 2
    X = np.random.default_rng(0).normal(size=(60, 10_000)) + 0.5 * y[:, None]
    kept = X.copy()
    model = NaiveBayes().fit(X[:40], y[:40])
    assert model.score(X[40:], y[40:]) == 1
    assert int(model.working(X[50]).table().loc["likelihood", 0].split("e")[1]) < -5000
    assert (kept == X).all()


def test_priors_stand_when_every_class_is_vetoed():
    model = NaiveBayes(0).fit([["a", "x"], ["a", "x"], ["b", "y"]], [0, 0, 1])
    working = model.working(["a", "y"])
    assert working.posterior.tolist() == approx([2 / 3, 1 / 3])
    assert "Every likelihood is 0" in repr(working)
    assert working.log_ratios().tolist() == approx([-np.log(2), -np.inf, np.inf, -np.log(2)])


@pytest.mark.parametrize("smoothing", [0, 1])
def test_a_class_of_one_and_a_class_with_no_values(smoothing):
    X = pd.DataFrame({"a": [0, 1, 2, 9], "b": [1, 2, 3, None], "c": ["u", "v", "u", None]})
    model = NaiveBayes(smoothing).fit(X, list("nnny"))
    assert model.predict(X).tolist() == list("nnny")
    assert model.predict_proba([[1e139, 2, "v"]]).sum() == approx(1)


@pytest.mark.parametrize("settings", [{"smoothing": -1}, {"bins": 1}, {"bins": 2.5}])
def test_bad_settings(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        NaiveBayes(**settings).fit(TAX.X, TAX.y)


def test_unfitted():
    with pytest.raises(ValueError, match="not fitted"):
        NaiveBayes().working(RECORD)


def test_explorer_follows_the_model():
    explorer = explore.naive_bayes(income=90)
    opening = pixels(explorer)
    for name, value in drive(explorer):
        smoothing, bins, *record = (control.value for control in explorer.controls.values())
        model = NaiveBayes(smoothing, None if bins == "none" else bins).fit(TAX.X, TAX.y)
        assert explorer.readout["posterior_yes"] == approx(model.predict_proba([record])[0, 1])
        assert value in ("none", "no", "married") or (pixels(explorer) != opening).any(), name
    for smoothing, posterior in [(0, 0), (0.1, 0.315), (1, 0.706)]:
        explorer.set(smoothing=smoothing)
        assert explorer.readout["posterior_yes"] == approx(posterior, abs=5e-4)


def test_explorer_of_a_wide_table_classifies_held_out_rows():
    explorer = explore.naive_bayes(HEART.X, HEART.y, positive="disease", record=7)
    train, test = next(Holdout().split(HEART.X, HEART.y == "disease"))
    model = NaiveBayes().fit(HEART.X.iloc[train], HEART.y.iloc[train])
    assert explorer.readout["posterior_disease"] == approx(model.predict_proba(HEART.X)[test[6], 0])
    assert list(drive(explorer))


def test_explorer_takes_awkward_columns():
    columns = {"$a$ <b>": TAX.X["refund"], "model": TAX.X["income"] * 1e-9, "2": 1e9, "x": np.nan}
    assert list(drive(explore.naive_bayes(pd.DataFrame(columns), TAX.y, positive="no")))
    assert list(drive(explore.naive_bayes(np.arange(20).reshape(10, 2), TAX.y == "yes")))
