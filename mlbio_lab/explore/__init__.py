"""Pictures with sliders. Each function works with no arguments, and returns an Explorer."""

from .batches import batches
from .boundary import boundary
from .costs import costs
from .curse import curse
from .depth import depth
from .engine.explorer import Explorer as Explorer
from .ensemble import ensemble
from .interval import interval
from .knn import knn
from .leakage import leakage
from .lift import lift
from .linear import linear
from .margin import margin
from .naive_bayes import naive_bayes
from .network import network
from .neural_network import neural_network
from .regularisation import regularisation
from .roc import roc
from .shadows import shadows
from .svm import svm
from .tree import tree
from .validation import validation
from .voting import voting

__all__ = [
    "batches",
    "boundary",
    "costs",
    "curse",
    "depth",
    "ensemble",
    "interval",
    "knn",
    "leakage",
    "lift",
    "linear",
    "margin",
    "naive_bayes",
    "network",
    "neural_network",
    "regularisation",
    "roc",
    "shadows",
    "svm",
    "tree",
    "validation",
    "voting",
]
