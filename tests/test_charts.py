"""The everyday charts label their axes as asked."""

import pandas as pd
import pytest

from mlbio_lab import plots

TABLE = pd.DataFrame({"level": [2, 4, 8]}, index=[2, 4, 8])


@pytest.mark.parametrize(
    "settings", [{"xscale": "log", "xticks": [2, 4, 8]}, {"xticks": [2, 4, 8], "xscale": "log"}]
)
def test_chosen_ticks_are_the_only_labels_on_a_log_axis(settings):
    (ax,) = plots.lines(TABLE, "level", **settings).axes
    assert [text.get_text() for text in ax.get_xticklabels(which="both")] == ["2", "4", "8"]
