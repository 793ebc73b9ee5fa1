"""What the naive Bayes and network explorers draw can be read, and clicked."""

import numpy as np
from driving import pixels
from pytest import approx
from scipy.stats import norm

from mlbio_lab import explore


def test_naive_bayes_draws_each_factor_at_its_true_height():
    explorer = explore.naive_bayes(bins=3, smoothing=0)
    no, yes = (line.get_ydata() for line in explorer.figure.axes[2].lines)
    assert (no.max(), yes.max()) == approx((4 / 7, 1))
    explorer.set(bins="none")
    income = explorer.figure.axes[2]
    x, height = income.lines[1].get_data()
    assert height == approx(norm.pdf(x, 90, 5), abs=1e-6)
    assert income.get_ylabel() == "density" and 1 < income.get_ylim()[1] / height.max() < 1.2


def test_every_name_is_clear_of_the_others_and_takes_a_click():
    explorer = explore.network()
    names = explorer.figure.axes[0].texts
    boxes = [name.get_window_extent() for name in names]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 30
    for row in range(0, 30, 4):
        explorer.click(*names[row].get_position())
        assert explorer.state["y"][row] == 1


def test_a_gene_that_leans_is_never_white():
    explorer = explore.network(lam=100)
    ax = explorer.figure.axes[0]
    leaning = [line.get_xydata() for line in ax.lines if line.get_marker() != "s"]
    column, row = ax.transData.transform(np.vstack(leaning)).round().astype(int).T
    red, _, blue = pixels(explorer)[::-1][row, column].astype(int).T
    assert len(row) == 27 and (np.abs(red - blue) > 25).all()
