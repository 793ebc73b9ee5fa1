import numpy as np
import pytest
from scipy.stats import norm

from benchmarks.peers.batches import NOISE, study
from mlbio_lab import explore


@pytest.mark.parametrize("seed", [0, 1])
def test_unequal_depth_survives_cpm_and_not_thinning(seed):
    explorer = explore.depth(seed)
    assert explorer.readout["mean_auc"] == pytest.approx(0.5, abs=0.08)
    explorer.set(ratio=4)
    assert explorer.readout["mean_auc"] > 0.85
    assert explorer.readout["genes_seen_if_shallow"] < explorer.readout["genes_seen_if_deep"] / 2
    explorer.set(normalisation="thinning")
    assert explorer.readout["mean_auc"] == pytest.approx(0.5, abs=0.08)


def test_overlap_flatters_the_held_out_auc_and_harms_the_model():
    explorer = explore.batches()
    truth = norm.cdf(1 / np.sqrt(2))  # the AUC of two bell curves, one sd apart
    assert list(explorer.readout.values()) == pytest.approx([truth] * 3, abs=0.04)
    explorer.set(overlap=0.8)
    expected = np.mean([study(noise, 0.8, 1, 5)[2] for noise in NOISE], axis=0)  # scikit-learn's
    assert list(explorer.readout.values()) == pytest.approx(expected, abs=0.01)
    assert explorer.readout["held_out_auc"] > truth + 0.1
    assert explorer.readout["balanced_batches"] < truth - 0.05


def test_a_batch_that_is_the_class_looks_perfect_with_no_biology():
    readout = explore.batches(overlap=1, biology=0).readout
    assert readout["held_out_auc"] > 0.99 and np.isnan(readout["within_batches"])
    assert readout["balanced_batches"] == pytest.approx(0.5, abs=0.04)
