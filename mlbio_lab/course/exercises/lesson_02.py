"""Naive Bayes."""

import numpy as np

from ...core.arrays import Array
from ..exercise import Function, Value


def _density(x: float, mean: float, variance: float) -> float:
    return np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)


def _shares(values: Array) -> Array:
    return values / values.sum()


EXERCISES = {
    "screening": Value(
        0.009 / (0.009 + 0.0495),
        {
            "That is P(positive | disease). The question has the condition the other way.": 0.9,
            "You left out the priors: the healthy outnumber the ill by 99 to 1.": 0.9 / 0.95,
            "That is prior × likelihood. Divide it by the total over both classes.": 0.009,
            "Divide by all the positive tests, the true ones as well as the false.": 0.009 / 0.0495,
            "That is the probability of being healthy after a positive test.": 0.0495 / 0.0585,
        },
        remark="Most positives are false alarms, because the healthy are so many.",
    ),
    "laplace": Value(
        1 / 10,
        {
            "That is the raw count. Smoothing adds 1 to it.": 0,
            "Add the number of possible bases, 4: not the classes, nor the bases seen.": 1 / 8,
            "The denominator must grow too, or the four shares add up to more than 1.": 1 / 6,
            "Each of the four bases gets an imaginary donor, not only T.": 1 / 7,
        },
    ),
    "density": Function(
        _density,
        [(120, 110, 2975), (85, 90, 25), (0.3, 0.2, 0.04)],
        {
            "You squared the variance, which is s² already.": lambda x, m, v: _density(x, m, v**2),
            "Divide by the square root of 2πs², or a wide curve gains an unfair advantage.": (
                lambda x, m, v: np.exp(-((x - m) ** 2) / (2 * v))
            ),
            "Put brackets round 2 * variance: / 2 * variance multiplies by the variance.": (
                lambda x, m, v: np.exp(-((x - m) ** 2) / 2 * v) / np.sqrt(2 * np.pi * v)
            ),
            "The exponent needs a minus sign: the curve falls away from the mean.": (
                lambda x, m, v: np.exp((x - m) ** 2 / (2 * v)) / np.sqrt(2 * np.pi * v)
            ),
        },
    ),
    "posteriors": Function(
        lambda priors, factors: _shares(priors * factors.prod(axis=0)),
        [
            (np.array([0.7, 0.3]), np.array([[0.5, 0.8], [0.5, 0.2], [0.1, 0.4]])),
            (np.array([0.2, 0.3, 0.5]), np.array([[0.9, 0.1, 0.3], [0.6, 0.5, 0.2]])),
        ],
        {
            "Those do not add up to 1. Divide by their total.": lambda p, f: p * f.prod(axis=0),
            "You left out the priors.": lambda p, f: _shares(f.prod(axis=0)),
            "Multiply the factors. It is their logarithms that are added.": (
                lambda p, f: _shares(p * f.sum(axis=0))
            ),
            "The prior counts once, not once for each feature.": (
                lambda p, f: _shares((p * f).prod(axis=0))
            ),
        },
        remark="The library does the same in logarithms, so that long products do not vanish.",
    ),
}
