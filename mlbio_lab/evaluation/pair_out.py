"""AUC for folds too small to hold both classes.

Pooling their scores is biased: taking a positive out of training lowers the very score that it
then gets. So a positive and a negative are left out together, and ranked by the same model.
"""

import warnings
from typing import Any

import numpy as np

from ..core.checks import generator
from ..core.progress import progress
from .curves import roc
from .folds import Folds

MOST_PAIRS = 1000  # beyond this, a random sample of pairs: a standard error of 0.016 at worst


def leave_pair_out_auc(model: Any, folds: Folds, c: int, random_state: int | None) -> float:
    """Rank one fold's samples of class c against another's negatives, with both folds left out."""
    positives = [test[folds.codes[test] == c] for test in folds.splits.tests]
    negatives = [test[folds.codes[test] != c] for test in folds.splits.tests]
    first, second = (np.flatnonzero([len(r) for r in rows]) for rows in (positives, negatives))
    n_pairs = len(first) * len(second)
    pairs = generator(random_state).choice(n_pairs, min(n_pairs, MOST_PAIRS), False)
    wins = comparisons = 0.0
    for pair in progress(pairs.tolist(), "Leaving pairs out"):
        i, j = first[pair // len(second)], second[pair % len(second)]
        train = folds.splits[i][0]
        train = train[np.isin(train, folds.splits[j][0])]
        if len(folds.classes_absent(train)) == 0:
            test = np.concatenate([positives[i], negatives[j]])
            scores = folds.predict(folds.fit(model, train), train, test)[1][:, c]
            size = len(positives[i]) * len(negatives[j])
            wins += size * roc(folds.codes[test] == c, scores).auc
            comparisons += size
    if comparisons == 0:
        warnings.warn(
            "AUC is undefined: too few samples or groups to hold out both classes.", stacklevel=2
        )
    return wins / comparisons if comparisons else np.nan
