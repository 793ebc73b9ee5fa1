"""What a study hands on: its features, its methods, and calls on a second cohort."""

from dataclasses import replace

import numpy as np
import pytest
from simulated_studies import counts, measurements, read
from sklearn import pipeline, preprocessing
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression as TheirLogistic
from sklearn.metrics import roc_auc_score

from mlbio_lab import LogisticRegression, compare, datasets, metrics

Y = np.arange(60) % 2


def arrays(seed):
    """Intensities on a raw scale, of which five are higher in cases."""
    rng = np.random.default_rng(seed)
    return read(2 ** (measurements(Y, 100, 1.5, rng) / 2 + np.linspace(7, 10, 100)), Y)


@pytest.fixture(scope="module")
def study():
    return compare(arrays(0), models=["logistic regression"], features=[5, 80], repeats=2)


def test_features_and_their_directions(study):
    table = study.features()
    assert set(table.index[:5]) == {f"gene {j}" for j in range(5)}
    assert (table["higher in"][:5] == "case").all() and (table["weight"][:5] > 0).all()
    assert table["folds"].is_monotonic_decreasing and table["folds"].iloc[0] == 10
    coefficients = study.final_model[-1].coef_.ravel()
    assert sorted(-table["weight"]) == pytest.approx(sorted(coefficients[coefficients != 0]))
    assert len(study.plot_features(4).axes[0].patches) == 4


def test_a_wrapped_model_shows_its_coefficients():
    assert compare(arrays(0), models=["LDA"], repeats=1).final_model[-1].coef_.size == 100


def test_features_of_a_scikit_learn_pipeline():
    steps = preprocessing.StandardScaler(), SelectKBest(k=5), TheirLogistic()
    result = compare(arrays(0), models={"theirs": pipeline.make_pipeline(*steps)}, repeats=1)
    assert set(result.features().index) == {f"gene {j}" for j in range(5)}


def test_the_methods_paragraph_is_of_this_study(study):
    text, (low, high) = study.methods(), study.interval
    for fact in ["60 samples", "5-fold", "2 times", "seed 0", "5 or 80", "6 candidates", "numpy"]:
        assert fact in text
    assert f"{study.auc:.2f} (95% interval {low:.2f} to {high:.2f}" in text
    assert "thinned" not in text and "missing" not in text


def test_a_second_cohort_is_matched_by_name(study):
    cohort = arrays(1)
    check = study.validate(cohort)
    assert check.auc == pytest.approx(roc_auc_score(Y, check.calls["score"])) and check.auc > 0.9
    assert check.interval == pytest.approx(metrics.auc_interval(check.auc, 30, 30), abs=2e-4)
    needed = cohort.X[study.features().index[::-1]]
    assert study.validate(replace(cohort, X=needed)).auc == check.auc
    assert "independent" not in check.caption() and "independent" in repr(study.validate(arrays(0)))
    with pytest.raises(ValueError, match=r"lacks column.*'gene 0'"):
        study.predict(cohort.X.drop(columns="gene 0"))
    with pytest.raises(ValueError, match="Several columns are named 'gene 0'"):
        study.predict(cohort.X.rename(columns={"gene 99": "gene 0"}))
    with pytest.raises(ValueError, match="spelled alike"):
        study.validate(replace(cohort, y=cohort.y.str.upper()))


@pytest.mark.parametrize("change", [np.log2, lambda X: X * 20, lambda X: (X - X.mean()) / X.std()])
def test_another_scale_is_refused(study, change):
    X = change(arrays(1).X)
    for new in (X, X.head(1), X[study.features().index]):
        with pytest.raises(ValueError, match="another scale"):
            study.predict(new)
    assert len(study.predict(X, check_scale=False)) == 60


@pytest.mark.parametrize("name", ["heart", "breast_cancer", "alzheimer", "leukemia"])
def test_real_samples_alone_or_of_one_class_pass_the_check_of_scale(name):
    data = getattr(datasets, name)()
    first = replace(data, X=data.X[::2], y=data.y[::2])
    result, X, y = (
        compare(first, models=[LogisticRegression()], repeats=1),
        data.X[1::2],
        data.y[1::2],
    )
    for new in [
        X[y == data.positive],
        X[y != data.positive][:6],
        *(X[i : i + 1] for i in range(8)),
    ]:
        assert result.predict(new)["predicted"].notna().mean() > 0.9


@pytest.mark.parametrize("width", [9, 200])
def test_a_few_samples_on_another_scale_get_no_call(width):
    rng = np.random.default_rng(0)
    old, new = (read(2 ** rng.normal(7 + Y[:, None], 0.6, (60, width)), Y) for _ in range(2))
    new.X.iloc[45:] = np.log2(new.X.iloc[45:])
    result = compare(old, models=["LDA"], repeats=1)
    assert result.predict(new.X)["no call"].tolist() == [""] * 45 + ["another scale"] * 15
    assert result.validate(new).auc > 0.95


def test_one_column_in_other_units_is_named():
    data = datasets.heart()
    with pytest.raises(ValueError, match="another scale in 'cholesterol'"):
        compare(data, models=["LDA"], repeats=1).predict(
            data.X.eval("cholesterol = cholesterol / 38.7")
        )


def test_a_sample_that_lacks_what_matters_gets_no_call():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 12)) + np.outer(Y, [6] + [0] * 11)
    data = read(X, Y)
    new = data.X.head(6)
    result = compare(data, models=[LogisticRegression()], repeats=1)
    lacking = result.predict(new.assign(**{"gene 0": np.nan}))
    assert lacking[["predicted", "score"]].isna().all(axis=None) and (lacking["filled"] == 1).all()
    harmless = result.predict(new.assign(**{"gene 5": np.nan}))
    assert harmless["predicted"].equals(result.predict(new)["predicted"])
    assert (harmless["filled"] == 1).all()
    nearly_empty = new[["gene 3"]].reindex(columns=new.columns)
    assert (result.predict(nearly_empty)["no call"] == "mostly gaps").all()
    holed = data.X.assign(**{"gene 0": data.X["gene 0"].mask(np.arange(60) < 4)})
    assert "4 more got no call" in result.validate(replace(data, X=holed)).caption()


def test_counts_of_a_second_cohort():
    X = counts(np.tile(Y, 2), 1, 2, np.random.default_rng(0))
    result, cohort = compare(read(X[:60], Y), models=["LDA"], repeats=1), read(X[60:], Y)
    assert result.validate(cohort).auc > 0.9
    assert result.predict(cohort.X.head(1) // 10)["no call"].tolist() == ["too few reads"]
    with pytest.raises(ValueError, match="raw counts"):
        result.predict(np.log2(1 + cohort.X))
    # The folds take a short cut through the steps, which must arrive where the pipeline does.
    rows, contest = np.arange(60), result._contest
    quick = contest.preparation.prepared(rows, rows, contest.design.y, 100)[0]
    assert quick == pytest.approx(result._final.inputs.to_numpy())


def test_risk_at_a_prevalence_is_calibrated():
    rng, y = np.random.default_rng(0), np.arange(400) % 2
    result = compare(read(measurements(y, 5, 0.7, rng), y), models=["SVM"])
    rare = (np.arange(3000) % 10 == 0).astype(int)
    calls = result.predict(read(measurements(rare, 5, 0.7, rng), rare).X, prevalence=0.1)
    assert calls["risk"].mean() == pytest.approx(0.1, abs=0.02)
    assert metrics.calibration(rare, calls["risk"]).brier < 0.08


@pytest.mark.parametrize("first", [0, 98])
def test_repeated_names_are_not_paired_by_their_order(first):
    def cohort(seed, repeat=True):
        data = arrays(seed)
        twice = dict.fromkeys([f"gene {first}", "gene 99"][: 1 + repeat], "TP53")
        table = data.X.rename(columns=twice).assign(status=data.y)
        return datasets.read_table(table, "status", positive="case")

    settings = {"models": ["LDA"], "features": 5, "repeats": 1}
    data = cohort(0)
    study = compare(data, **settings)
    assert len(study.predict(data.X.iloc[::-7].reset_index(drop=True))) == 9
    for trained in (study, compare(cohort(0, repeat=False), **settings)):
        if first == 0:  # the model needs TP53
            with pytest.raises(ValueError, match="Several columns are named 'TP53'"):
                trained.validate(cohort(1))
        else:
            assert trained.validate(cohort(1)).auc > 0.9
