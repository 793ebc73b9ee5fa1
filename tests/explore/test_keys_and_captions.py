"""A key shows only what is drawn, and a still picture's caption leaves no number out."""

from mlbio_lab import explore


def test_the_key_to_the_boundaries_comes_and_goes_with_them():
    explorer = explore.linear()
    for shown in (False, True, False):
        explorer.set(boundaries=shown)
        assert ("LDA" in [text.get_text() for text in explorer.figure.legends[0].texts]) == shown
