"""Bundled data, simulated shapes, and your own tables."""

from ..core.dataset import Dataset
from ..reading.tables import read_samples, read_table
from .bundled import (
    alzheimer,
    bladder,
    blood_cells,
    breast_cancer,
    heart,
    leukemia,
    leukemia_probes,
    serum_spectra,
    splice,
    srbct,
    tax_evasion,
    yeast_expression,
)
from .network import Network, protein_network
from .noise_features import with_noise_features
from .shapes import blobs, circles, moons, xor

__all__ = [
    "Dataset",
    "Network",
    "alzheimer",
    "bladder",
    "blobs",
    "blood_cells",
    "breast_cancer",
    "circles",
    "heart",
    "leukemia",
    "leukemia_probes",
    "moons",
    "protein_network",
    "read_samples",
    "read_table",
    "serum_spectra",
    "splice",
    "srbct",
    "tax_evasion",
    "with_noise_features",
    "xor",
    "yeast_expression",
]
