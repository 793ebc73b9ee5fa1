"""Refuse new samples that were measured, or transformed, on another scale than the training set."""

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.checks import listing
from .depth import whole_share

ADVICE = (
    "Give them the units, log and normalisation of the training set. If the values are right as "
    "they stand, pass check_scale=False."
)


def check_counts(new: pd.DataFrame, old: pd.DataFrame) -> None:
    values = new.to_numpy(dtype=float)
    if (values < 0).any() or whole_share(values) < 0.4:
        raise ValueError(
            "The new samples are on another scale: the model was trained on raw counts, but these "
            "hold fractions or negative values. Give raw counts, not normalised or logged ones."
        )
    reads = old.sum().to_numpy()
    if (share := reads[new.notna().any().to_numpy()].sum() / reads.sum()) < 0.5:
        raise ValueError(
            f"The new samples' genes hold only {share:.0%} of the training set's reads, too few "
            "to tell how deeply they were sequenced. Give the counts of all genes."
        )


def check_profile(new: pd.DataFrame, old: pd.DataFrame) -> None:
    """In a wide table, every sample has much the same level and spread across its features."""
    measured = (new.notna().mean() > 0.5).to_numpy()
    if measured.sum() < 30:
        return
    new, old = new.loc[:, measured], old.loc[:, measured]
    level, spread = new.mean(axis=1).median(), new.std(axis=1).median()
    levels, spreads = old.mean(axis=1), old.std(axis=1)
    slack = spreads.median() / 2
    if (
        not levels.min() - slack <= level <= levels.max() + slack
        or not spreads.min() / 1.5 <= spread <= spreads.max() * 1.5
    ):
        raise ValueError(
            f"The new samples are on another scale: a typical one has mean {level:.3g} and "
            f"standard deviation {spread:.3g} over its features, against {levels.median():.3g} "
            f"and {spreads.median():.3g} in training. {ADVICE}"
        )


def check_ranges(new: pd.DataFrame, old: pd.DataFrame) -> None:
    """Feature by feature. A cohort of one class, or one extreme patient, must still pass."""
    checked = _have_a_scale(old) & new.notna().any().to_numpy()
    new, old = new.loc[:, checked], old.loc[:, checked]
    low, high, n = old.min(), old.max(), new.count()
    outside = ((new < low) | (new > high)).sum() / n
    far = _far(new, old).sum() / n
    # Logs of raw values can lie within the raw range, but only in a heap at the foot of it.
    lower, upper = old.quantile(0.25), old.quantile(0.75)
    heaped = (new.max() < lower) & (new.max() - new.min() < (upper - lower) / 20)
    off = (far > 0.5) | ((new.nunique() >= 5) & (len(old) >= 20) & ((outside >= 0.9) | heaped))
    if len(off) >= 10 and len(old) >= 20 and outside.mean() > 0.6:
        off = outside > 0.5
    if off.sum() > (len(off) / 4 if len(off) > 30 else 0):
        first = off.idxmax()
        raise ValueError(
            f"The new samples are on another scale in {listing(off.index[off], 3)}: {first!r} runs "
            f"from {new[first].min():.3g} to {new[first].max():.3g}, but ran from "
            f"{low[first]:.3g} to {high[first]:.3g} in training. {ADVICE}"
        )


def strays(new: pd.DataFrame, old: pd.DataFrame) -> Array:
    """True for single samples on another scale, in a cohort that is mostly on the right one."""
    checked = _have_a_scale(old)
    new, old = new.loc[:, checked], old.loc[:, checked]
    measured, spread, spreads = new.count(axis=1), new.std(axis=1), old.std(axis=1)
    far = (measured >= 3) & (_far(new, old).sum(axis=1) > measured / 2)
    whole = measured >= max(30, 0.9 * old.count(axis=1).min())
    return (far | (whole & ~spread.between(spreads.min() / 3, spreads.max() * 3))).to_numpy()


def _have_a_scale(old: pd.DataFrame) -> Array:
    """True for the columns of more than two values, and so not for a yes or no."""
    X = old.to_numpy()
    return ((np.fmin.reduce(X) < X) & (np.fmax.reduce(X) > X)).any(axis=0)


def _far(new: pd.DataFrame, old: pd.DataFrame) -> pd.DataFrame:
    """True for each value that no patient, however ill, would give."""
    low, high = old.min(), old.max()
    width, floor = high - low, (low / 5).where(low > 0, -np.inf)
    return (new < np.maximum(low - 5 * width, floor)) | (new > high + 5 * width)
