import pytest

from benchmarks.peers.interval import newcombe
from mlbio_lab import explore


def test_the_interval_narrows_with_samples_and_widens_when_positives_are_rare():
    explorer = explore.interval()
    low, high = newcombe(0.8, 30, 0.5)  # solved for its roots, and not by search
    assert explorer.readout["typical_width"] == pytest.approx(high - low, abs=3e-4)
    explorer.set(samples=120)
    wide = explorer.readout["typical_width"]
    assert wide == pytest.approx((high - low) / 2, rel=0.05)
    explorer.set(share=0.1)
    assert explorer.readout["typical_width"] > 1.5 * wide
    explorer.set(samples=1000, share=0.5)
    assert 0.75 < explorer.readout["lowest_auc"] < 0.8 < explorer.readout["highest_auc"] < 0.85
