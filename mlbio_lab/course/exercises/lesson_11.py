"""Ensembles."""

import numpy as np

from ...core.arrays import Array
from ...models.majority import majority_accuracy
from ..exercise import Function, Value


def _oob_score(votes: Array, times_drawn: Array) -> float:
    return votes[times_drawn == 0].mean()


def _reweigh(weights: Array, wrong: Array, power: float = 0.5, rescale: bool = True) -> Array:
    error = weights[wrong].sum()
    alpha = power * np.log((1 - error) / error)
    weights = weights * np.exp(np.where(wrong, alpha, -alpha))
    return weights / weights.sum() if rescale else weights


def _only_raised(weights: Array, wrong: Array) -> Array:
    weights = weights * np.where(wrong, np.sqrt(1 / weights[wrong].sum() - 1), 1)
    return weights / weights.sum()


def _by_count(weights: Array, wrong: Array) -> Array:
    weights = weights * np.where(wrong, 1 / wrong.mean() - 1, 1)
    return weights / weights.sum()


EXERCISES = {
    "majority": Value(
        majority_accuracy(3, 0.8),
        {
            "That is all three being right. Two of the three are enough.": 0.512,
            "That is exactly two being right. Add the chance that all three are.": 0.384,
            "There are three ways for exactly two to be right; you counted one.": 0.64,
            "That is one test alone. The majority is right if any two are, or all three.": 0.8,
            "That is at least one being right. A majority needs two.": 0.992,
        },
    ),
    "out_of_bag": Function(
        _oob_score,
        [
            (np.array([1.0, 0, 1, 1, 0, 1, 1]), np.array([2, 0, 1, 0, 0, 3, 1])),
            (np.array([0.0, 1, 1, 0, 1]), np.array([1, 0, 0, 2, 1])),
        ],
        {
            "That is the whole forest's vote. Keep only the trees that never saw the sample.": (
                lambda votes, times: votes.mean()
            ),
            "Those are the trees that were trained on it. Out of bag means drawn 0 times.": (
                lambda votes, times: votes[times > 0].mean()
            ),
            "That is the number of out-of-bag votes for impaired. Give their share.": (
                lambda votes, times: votes[times == 0].sum()
            ),
            "Divide by the number of out-of-bag trees, not by the number of all trees.": (
                lambda votes, times: votes[times == 0].sum() / len(votes)
            ),
        },
    ),
    "reweigh": Function(
        _reweigh,
        [
            (np.full(5, 0.2), np.array([True, False, False, False, False])),
            (np.array([0.5, 0.2, 0.1, 0.1, 0.1]), np.array([False, True, True, False, False])),
        ],
        {
            "Nearly: divide by their sum, so that the weights add up to 1 again.": (
                lambda weights, wrong: _reweigh(weights, wrong, rescale=False)
            ),
            "The signs are swapped: it is the wrongly called samples that gain weight.": (
                lambda weights, wrong: _reweigh(weights, wrong, power=-0.5)
            ),
            "Alpha is half the logarithm: you left out the 1/2.": (
                lambda weights, wrong: _reweigh(weights, wrong, power=1)
            ),
            "The samples called correctly change too: multiply them by exp(-alpha).": _only_raised,
            "The error is the total weight of the wrong samples, not their share of the count.": (
                _by_count
            ),
        },
        remark="The wrong samples now hold exactly half the weight, as they always do.",
    ),
}
