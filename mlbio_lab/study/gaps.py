"""Whether a call is the sample's own, or comes from what was filled in for it."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from ..core.arrays import Array

DONORS = 20  # of each class


def rests_on_gaps(
    decide: Callable[[pd.DataFrame], tuple[Array, Array]],
    new: pd.DataFrame,
    gaps: Array,
    known: pd.DataFrame,
    codes: Array,
) -> Array:
    """Fill each sample's gaps from one training sample after another, and see if its call holds.

    `decide` gives calls and scores. `known` is the training set, and `codes` its classes.
    """
    unsure = np.zeros(len(new), dtype=bool)
    if not gaps.any():
        return unsure
    rng = np.random.default_rng(0)
    members = [rng.permutation(np.flatnonzero(codes == c)) for c in np.unique(codes)]
    donors = known.iloc[np.concatenate([np.resize(rows, DONORS) for rows in members])]
    calls, usual_spread = decide(new)[0], decide(donors)[1].std(axis=0).max()
    for i in np.flatnonzero(gaps.any(axis=1)):
        versions = np.where(gaps[i], donors.to_numpy(), new.iloc[[i]].to_numpy())
        other_calls, scores = decide(pd.DataFrame(versions, columns=new.columns).infer_objects())
        # A borderline sample changes its call at a touch, so the score must move as well.
        moves = scores.std(axis=0).max() > usual_spread / 10
        unsure[i] = moves and np.mean(other_calls != calls[i]) > 0.2
    return unsure
