import numpy as np
import pytest
from sklearn.decomposition import PCA as TheirPCA

from mlbio_lab import PCA, NormaliseCounts, datasets, metrics, plots


def counts(depths, genes=400, seed=0):
    rng = np.random.default_rng(seed)
    return rng.poisson(np.outer(depths, rng.lognormal(0, 1.5, genes))).astype(float)


def test_thinning_hides_the_depth_that_shares_leave_visible():
    deep = np.arange(200) % 2
    X = counts(1 + deep)
    assert metrics.roc(deep, (X > 0).sum(axis=1)).auc > 0.99
    seen = (NormaliseCounts().fit_transform(X) > 0).sum(axis=1)
    assert metrics.roc(deep, seen).auc == pytest.approx(0.5, abs=0.12)


def test_a_case_by_hand():
    model = NormaliseCounts().fit([[15, 1, 0], [150, 10, 0]])
    assert model.depth_ == 16 and model.get_feature_names_out(list("abc")).tolist() == ["a"]
    assert model.transform([[15, 1, 0], [4, 4, 0]])[:, 0] == pytest.approx(np.log2([16, 9]))


def test_a_sample_is_treated_alike_in_any_company():
    X = counts([1, 2, 3, 4])
    model = NormaliseCounts().fit(X)
    assert np.array_equal(model.transform(X)[[3, 1]], model.transform(X[[3, 1]]))


def test_a_failed_library_does_not_set_the_depth():
    X = counts([0, 0.002, *[1] * 58])
    assert NormaliseCounts().fit(X).depth_ == X[2:].sum(axis=1).min()


def test_unmeasured_genes_do_not_inflate_the_rest():
    X = counts([50, 100, 100])
    model, holed = NormaliseCounts(min_reads=0).fit(X), X.copy()
    holed[:, 200:] = np.nan
    whole, part = (2 ** model.transform(table) - 1 for table in (X, holed))
    assert part[:, :200].sum() == pytest.approx(whole[:, :200].sum(), rel=0.02)
    assert np.isnan(part[:, 200:]).all()


@pytest.mark.parametrize("X", [[[1.5, 2]], [[-1, 2]], [[0, 0]]])
def test_only_counts_are_thinned(X):
    with pytest.raises(ValueError, match="raw counts"):
        NormaliseCounts().fit(X)


def test_pca_agrees_with_scikit_learn():
    data = datasets.bladder()
    ours, theirs = PCA(3).fit(data.X[:40]), TheirPCA(3, svd_solver="full").fit(data.X[:40])
    assert ours.transform(data.X).to_numpy() == pytest.approx(theirs.transform(data.X))
    assert ours.explained_variance_ratio_ == pytest.approx(theirs.explained_variance_ratio_)
    assert ours.get_feature_names_out().tolist() == ["PC1", "PC2", "PC3"]
    by_class, by_batch = plots.pca(data).axes
    assert [len(c.get_offsets()) for c in by_batch.collections] == [11, 18, 4, 5, 19]
    assert len(by_class.collections) == 5
    with pytest.raises(ValueError, match="at most 40"):
        PCA(41).fit(data.X[:40])
