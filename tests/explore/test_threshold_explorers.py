"""The explorers of ROC curves and of costs follow the library's own figures."""

import numpy as np
import pytest
from driving import drive, pixels
from pytest import approx

from mlbio_lab import explore, metrics
from mlbio_lab.explore.costs import simulated_marker
from mlbio_lab.explore.roc import TEN_LABELS, TEN_SCORES


def dot(ax):
    """Where the operating point is drawn."""
    (point,) = [
        line for line in ax.lines if len(line.get_xdata()) == 1 and line.get_marker() == "o"
    ]
    return point.get_xydata()[0].tolist()


def test_roc_table_row_and_point_move_together():
    explorer, curve, pictures = (
        explore.roc(),
        metrics.roc(TEN_LABELS, TEN_SCORES, "positive"),
        set(),
    )
    for row, threshold in enumerate([0.96, *curve.thresholds[1:]]):
        explorer.set(threshold=threshold)
        table, scores, panel = explorer.figure.axes
        assert (explorer.readout["tp"], explorer.readout["fp"]) == (curve.tp[row], curve.fp[row])
        assert dot(panel) == approx([curve.fpr[row], curve.tpr[row]])
        assert table.patches[-1].get_center()[1] == approx(row)
        corners = {text.get_text() for text in scores.texts}
        assert {f"TP {curve.tp[row]}", f"TN {5 - curve.fp[row]}"} < corners
        pictures.add(explorer.png)
    assert len(pictures) == len(curve.thresholds)


@pytest.mark.parametrize("make", [explore.roc, explore.costs])
@pytest.mark.parametrize("scale, offset", [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e9), (0, 3)])
def test_the_threshold_runs_from_everything_to_nothing(make, scale, offset):
    y = np.where(np.array(TEN_LABELS) == "positive", "<b>$a", "b$")
    explorer = make(y, np.array(TEN_SCORES) * scale + offset, "<b>$a")
    control, found = explorer.controls["threshold"], []
    for end in (control.min, control.max):
        control.value = end
        found.append(explorer.readout.get("tpr", explorer.readout.get("recall")))
    assert found == [1, 0]


def test_the_precision_recall_panel_follows_the_threshold():
    explorer = explore.roc(precision_recall=True)
    explorer.click(0.87, 0)
    assert dot(explorer.figure.axes[2]) == approx([0.4, 2 / 3])


def test_the_three_samples_tied_with_the_threshold_can_be_seen():
    explorer = explore.roc(threshold=0.85)
    tied = explorer.figure.axes[1].transData.transform([(0.85, 1), (0.85, -1), (0.85, -2)])
    column, row = tied.round().astype(int).T
    red, _, blue = pixels(explorer)[::-1][row, column + 1].astype(int).T
    assert red[0] > blue[0] + 100 and (blue[1:] > red[1:] + 60).all()


def test_a_low_precision_curve_fills_its_panel():
    y = np.arange(1000) % 20 == 19
    explorer = explore.roc(y, -np.arange(1000), precision_recall=True)
    assert explorer.figure.axes[2].get_ylim()[1] == approx(1.2 / 20)


def test_costs_follow_every_control():
    explorer, (y, levels) = explore.costs(), simulated_marker()
    ill = y == "ill"
    for _ in drive(explorer):
        prevalence, fn, fp, threshold = (control.value for control in explorer.controls.values())
        counts = metrics.confusion(ill, levels >= threshold).at_prevalence(prevalence, 100_000)
        cost, shown = counts.cost(fn=fn, fp=fp), explorer.readout
        best = metrics.cheapest_threshold(ill, levels, fn=fn, fp=fp, prevalence=prevalence)
        assert shown["cost"] == approx(cost, abs=0.501) and shown["lowest_cost"] <= shown["cost"]
        assert shown["cheapest_threshold"] == best
        cells = [text.get_text() for text in explorer.figure.axes[2].texts[-4:]]
        assert cells == [f"{round(n):,}" for n in (counts.fn, counts.tp, counts.tn, counts.fp)]
        assert shown["fp"] == round(counts.fp)
        no_test = 100_000 * min(fn * prevalence, fp * (1 - prevalence))
        assert dot(explorer.figure.axes[1]) == approx([threshold, min(cost / no_test, 2)])


@pytest.mark.parametrize(
    "prevalence, miss_cost", [(0.5, 1), (0.5, 10), (0.01, 1), (0.01, 100), (0.25, 7)]
)
def test_the_cheapest_level_is_where_theory_puts_it(prevalence, miss_cost):
    explorer = explore.costs(prevalence=prevalence, miss_cost=miss_cost)
    theory = 50 + 5 * np.log((1 - prevalence) / (prevalence * miss_cost))
    assert explorer.readout["cheapest_threshold"] == approx(theory, abs=1.1)
    explorer.click(explorer.readout["cheapest_threshold"], 1, panel=1)
    assert explorer.readout["cost"] == explorer.readout["lowest_cost"]


def test_costs_open_at_the_prevalence_of_the_data():
    explorer = explore.costs([0, 1, 0, 0], [4, 3, 2, 1], false_alarm_cost=5)
    assert explorer.controls["prevalence"].value == 0.25
    assert "Calling nothing positive is cheapest" in explorer.html


@pytest.mark.parametrize("first", [{"prevalence": 1}, {"miss_cost": 0}, {"miss_cost": "high"}])
def test_costs_refuse_a_bad_opening_value(first):
    with pytest.raises(ValueError, match=f"{next(iter(first))} must be"):
        explore.costs(**first)
