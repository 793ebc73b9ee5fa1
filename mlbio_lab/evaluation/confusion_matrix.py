"""Which classes are mistaken for which, when there are more than two."""

import numpy as np
import pandas as pd

from ..core.arrays import Labels
from ..core.checks import check_order, encode_labels, listing


def confusion_matrix(y: Labels, predicted: Labels) -> pd.DataFrame:
    """Counts, with the true class in rows and the call in columns. The diagonal is right."""
    check_order(y, predicted)
    real, truth = encode_labels(y)
    said, call = encode_labels(predicted, "predicted", len(truth))
    classes = pd.Index(real).union(pd.Index(said))
    if len(classes) > 2 and len(classes) == len(real) + len(said):
        raise ValueError(
            f"predicted holds {listing(said, 3)} but y holds {listing(real, 3)}: "
            "give predicted classes, spelled as in y, not scores."
        )
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, (classes.get_indexer(real)[truth], classes.get_indexer(said)[call]), 1)
    return pd.DataFrame(counts, classes.rename("truly"), classes.rename("called"))
