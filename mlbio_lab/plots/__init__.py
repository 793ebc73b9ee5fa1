"""Every picture, still or live. matplotlib only, and never pyplot."""

from .calibration import calibration
from .charts import bars, heatmap, lines
from .curves import precision_recall, roc
from .histograms import histograms
from .null_aucs import null_aucs
from .paths import coefficient_paths
from .pca import pca
from .picture import picture
from .plane import scatter
from .regions import boundary
from .tree import tree
from .validation import learning_curve, strips

__all__ = [
    "bars",
    "boundary",
    "calibration",
    "coefficient_paths",
    "heatmap",
    "histograms",
    "learning_curve",
    "lines",
    "null_aucs",
    "pca",
    "picture",
    "precision_recall",
    "roc",
    "scatter",
    "strips",
    "tree",
]
