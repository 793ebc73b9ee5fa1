"""Under each nuisance, no biology gives chance, and real biology is still found."""

from dataclasses import replace
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from simulated_studies import counts, measurements, read
from sklearn.metrics import roc_auc_score

from benchmarks.coverage import studies
from mlbio_lab import LDA, NormaliseCounts, Pipeline, compare, datasets
from mlbio_lab.study.candidates import BATCH
from mlbio_lab.study.design import Design
from mlbio_lab.study.shuffling import shuffle_labels

QUICK = {"models": ["LDA", "kNN"], "folds": 3, "repeats": 1, "features": 20}
Y = np.arange(60) % 2


def mean_auc(make, seeds=8):
    return np.mean([compare(make(np.random.default_rng(s)), **QUICK).auc for s in range(seeds)])


def both_ways(make, none, real):
    assert mean_auc(lambda rng: make(rng, none)) == pytest.approx(0.5, abs=0.1)
    assert mean_auc(lambda rng: make(rng, real), seeds=3) > 0.85


@pytest.mark.parametrize("column", ["patient", "Pt", "Volunteer number", "sample"])
def test_repeated_samples_stay_together_unasked(column):
    patient = np.arange(60) // 3
    values = {
        "patient": [f"P{i}" for i in patient],
        "Pt": patient + 101,
        "Volunteer number": patient,
        "sample": [f"P{i:02}_rep{j % 3 + 1}" for j, i in enumerate(patient)],
    }

    def make(rng, effect):
        X = measurements(np.arange(20) % 2, 40, effect, rng)[patient] + rng.normal(0, 0.1, (60, 40))
        return read(X, patient % 2, {column: values[column]})

    both_ways(make, 0, 2.5)


def batched(rng, effect, plates=2):
    batch = np.where(np.arange(60) // 2 % 6 == 0, 1 - Y, Y)  # 83% go with their class
    batch = batch if plates == 2 else rng.permutation(60) % plates
    X = measurements(Y, 100, effect, rng) + rng.normal(size=(plates, 100))[batch]
    return read(X, Y, {"batch": [f"run {b}" for b in batch]})


@pytest.mark.parametrize("plates", [2, 12])
def test_batches_earn_no_credit(plates):
    both_ways(lambda rng, effect: batched(rng, effect, plates), 0, 2.5)


def test_the_table_shows_what_the_batch_alone_predicts():
    data = batched(np.random.default_rng(0), 0)
    result = compare(data, **QUICK)
    assert result.table().loc[BATCH, "AUC"] == pytest.approx(5 / 6, abs=0.01)
    assert "within a batch" in result.methods()
    curve = result.plot(result.table().index[0]).axes[0].lines[-1]
    assert np.trapezoid(*curve.get_data()[::-1]) == pytest.approx(result.auc, abs=0.003)
    assert compare(replace(data, batches=None), **QUICK).auc > 0.7
    with pytest.raises(ValueError, match=r"cannot answer.*'batch'.*batch=False"):
        compare(read(data.X, Y, {"batch": np.where(Y, "May", "June")}))


def test_auc_within_batches_and_shuffles_within_batches():
    rng = np.random.default_rng(0)
    batch, scores = rng.integers(3, size=60), rng.integers(5, size=(60, 2))
    design = Design(np.array([0, 1]), Y, 1, np.arange(60), batch)
    aucs = [roc_auc_score(Y[batch == b], scores[batch == b, 1]) for b in range(3)]
    pairs = pd.crosstab(batch, Y).prod(axis=1)
    assert design.auc(design.rows, scores) == pytest.approx(np.average(aucs, weights=pairs))
    shuffled = shuffle_labels(design, rng)
    assert (shuffled != Y).any() and pd.crosstab(batch, shuffled).equals(pd.crosstab(batch, Y))


def test_depth_earns_no_credit():
    both_ways(lambda rng, change: read(counts(Y, 2, change, rng), Y), 1, 2)


def test_age_beside_counts_is_not_thinned():
    rng = np.random.default_rng(0)
    data = read(counts(Y, 3, 1, rng), Y, {"age": rng.integers(40, 60, 60)})
    model = compare(data, **QUICK).final_model
    assert model[1].transform(model[0].transform(data.X))["age"].equals(data.X["age"])


def test_log_cpm_of_unequal_depth_is_refused():
    def log_cpm(deeper):
        X = counts(Y, deeper, 2, np.random.default_rng(0))
        return read(np.log2(1 + 1e6 * X / X.sum(axis=1, keepdims=True)), Y)

    with pytest.raises(ValueError, match=r"zeros.*raw counts.*zeros_are_biology"):
        compare(log_cpm(2), **QUICK)
    assert compare(log_cpm(2), zeros_are_biology=True, **QUICK).auc > 0.9
    assert compare(log_cpm(1), **QUICK).auc > 0.9


@pytest.mark.parametrize("form", ["blanks for zeros", "rounded CPM", "centred", "z-scores"])
def test_depth_is_noticed_in_other_forms_of_the_counts(form):
    def study(deeper, seed):
        X = counts(Y, deeper, 1, np.random.default_rng(seed))
        X[Y == 1, :10] *= 3  # biology that takes no reads from the other genes
        cpm = 1e6 * X / X.sum(axis=1, keepdims=True)
        centred = np.log2(1 + cpm) - np.log2(1 + cpm).mean(axis=0)
        forms = {
            "blanks for zeros": np.where(X == 0, np.nan, X),
            "rounded CPM": cpm.round(),
            "centred": centred,
            "z-scores": centred / (centred.std(axis=0) + 1e-9),
        }
        return read(forms[form], Y)

    for seed in range(3):
        with pytest.raises(ValueError, match="predicts its class.*zeros_are_biology=True"):
            compare(study(2, seed), **QUICK)
        assert compare(study(1, seed), **QUICK).auc > 0.85


def test_genotypes_and_grades_are_not_counts():
    rng = np.random.default_rng(0)
    for X in (rng.binomial(2, 0.03, (60, 200)), rng.integers(1, 8, (60, 200))):
        assert "counts" not in compare(read(X, Y), **QUICK).methods()


@pytest.mark.parametrize("absent", [np.nan, 0])
def test_absence_is_evidence_only_where_it_goes_with_the_class(absent):
    def make(rng, proteins):
        X = rng.normal(20, 1, (60, 200))
        X[rng.random(X.shape) < 0.1] = absent
        X[Y == 0, :proteins] = absent
        return read(X, Y)

    both_ways(make, 0, 5)
    data = make(np.random.default_rng(0), 5)
    result = compare(data, **QUICK)
    assert {name.removesuffix(" absent") for name in result.features().index[:5]} == set(
        data.X.columns[:5]
    )
    assert (result.predict(data.X)["predicted"] == data.y).mean() > 0.95
    unmeasured = data.X.head(4).assign(**dict.fromkeys(data.X.columns[:5], np.nan))
    unmeasured.attrs["lacking"] = list(data.X.columns[:5])
    assert result.predict(unmeasured)["predicted"].isna().all()


def test_the_verdict_on_luck_in_a_paired_design():
    animal, fired = np.arange(48) // 12, np.arange(48) % 2

    def lucky(seed, effect):
        rng = np.random.default_rng(seed)
        width = rng.normal(10 + effect * fired) + rng.normal(size=4)[animal]
        data = read(width[:, None], fired, {"animal": animal}, group="animal")
        return "reach of luck" in compare(data, models=["LDA"], repeats=1).caption()

    assert not any(lucky(seed, 4) for seed in range(5))
    assert sum(lucky(seed, 0) for seed in range(10)) >= 9


def test_a_stray_read_does_not_outrank_a_response():
    text = "arm,stray_read,responder,steady\nctl,0,410,95\nctl,0,455,110\nctl,0,390,102\n"
    text += "drug,1,2900,99\ndrug,1,3150,108\ndrug,1,3020,97"
    data = datasets.read_table(pd.read_csv(StringIO(text)), "arm", positive="drug")
    for size in (1, 100):
        assert compare(data, features=size, repeats=1).features().index[0] == "responder"


def test_a_pipeline_of_ones_own_gets_the_data_as_read():
    data = read(counts(Y, 2, 2, np.random.default_rng(0)), Y)
    result = compare(data, models={"mine": Pipeline(NormaliseCounts(), LDA())}, repeats=1)
    alone = Pipeline(NormaliseCounts(), LDA()).fit(data.X, data.y)
    assert result.final_model[-1].coef_ == pytest.approx(alone[-1].coef_)
    assert result.auc > 0.85 and result.features().index[0] in data.X.columns[:10]
    assert "z-scores" not in result.methods() and len(result.predict(data.X)) == 60


def test_the_interval_covers_the_truth():
    """Without signal, and in a hard case: an unsteady model on 20 individuals."""
    cases = [(30, "none", "independent"), (60, "strong, 10 features", "replicates")]
    found = [
        pair for case in cases for pair in studies(*case, range(30), models=[LDA()], repeats=2)
    ]
    low, high, truth = np.transpose([(*result.interval, truth) for result, truth in found])
    assert np.mean((low <= truth) & (truth <= high)) > 0.86  # three standard errors below 95%
    assert np.sum(truth < low) <= 3 and np.mean(high - low) < 0.5


def test_the_seed_moves_the_figure_far_less_than_the_interval():
    y = np.arange(80) % 2
    data = read(measurements(y, 200, 0.7, np.random.default_rng(0)), y)
    results = [compare(data, models=["LDA"], features=20, random_state=seed) for seed in range(6)]
    low, high = results[0].interval
    assert np.ptp([result.auc for result in results]) < (high - low) / 3


@pytest.mark.parametrize("width", [12, 30, 80])
def test_few_columns_of_whole_numbers_are_not_assumed_to_be_counts(width):
    rng = np.random.default_rng(0)
    usual = rng.lognormal(4, 1, width) * rng.lognormal(0, 0.3, (60, width))
    assert "counts" not in compare(read(usual.round(), Y), **QUICK).methods()
    raised = read(rng.poisson(usual * (1 + Y[:, None])), Y)  # by illness, or by depth
    with pytest.raises(ValueError, match=r"counts=True.*counts=False"):
        compare(raised, **QUICK)
    assert compare(raised, counts=False, **QUICK).auc > 0.95
    assert "counts" in compare(raised, counts=True, **QUICK).methods()
