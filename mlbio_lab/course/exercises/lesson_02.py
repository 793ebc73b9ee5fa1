"""Naive Bayes."""

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...datasets import heart
from ...evaluation.cross_validation import cross_validate
from ...features.imputer import Imputer
from ...models.naive_bayes import NaiveBayes
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question


def _density(x: float, mean: float, variance: float) -> float:
    return np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)


def _shares(values: Array) -> Array:
    return values / values.sum()


def _filled_in_first(X: Table, y: Labels) -> float:
    return cross_validate(NaiveBayes(), Imputer().fit_transform(X), y, "disease").accuracy


EXERCISES = {
    "screening": Value(
        0.009 / (0.009 + 0.0495),
        {
            "That is P(positive | disease). The question has the condition the other way.": 0.9,
            "You left out the priors: the healthy outnumber the ill by 99 to 1.": 0.9 / 0.95,
            "That is prior × likelihood. Divide it by the total over both classes.": 0.009,
            "Divide by all the positive tests, the true ones as well as the false.": 0.009 / 0.0495,
            "That is the probability of being healthy after a positive test.": 0.0495 / 0.0585,
            "Only the 99 in 100 who are healthy can raise a false alarm.": 0.009 / (0.009 + 0.05),
        },
        wrong=[0.01 / (0.01 + 0.0495), 0.01 / 0.06, 0.009 / 0.05, 0.0585],
        hint="Work out prior × likelihood for the ill and for the healthy. What share of the "
        "total is the first?",
        solution="probability = 0.01 * 0.9 / (0.01 * 0.9 + 0.99 * 0.05)",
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
        wrong=[1 / 12, 1 / 9, 1 / 4, 1 / 11],
        hint="Add one imaginary donor for each base that could stand there. How many donors are "
        "there now?",
        solution="smoothed = (0 + 1) / (6 + 4)",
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
        wrong=[
            lambda x, m, v: np.exp(-((x - m) ** 2) / v) / np.sqrt(2 * np.pi * v),
            lambda x, m, v: np.exp(-((x - m) ** 2) / (2 * v)) / (np.sqrt(2 * np.pi) * v),
            lambda x, m, v: np.exp(-abs(x - m) / (2 * v)) / np.sqrt(2 * np.pi * v),
        ],
        hint="You need `np.exp`, `np.sqrt` and `np.pi`. The variance is s² already. "
        "`density(120, 110, 2975)` should be 0.00719.",
        solution="""
            def density(x, mean, variance):
                height = np.exp(-((x - mean) ** 2) / (2 * variance))
                return height / np.sqrt(2 * np.pi * variance)
        """,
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
        wrong=[
            lambda p, f: p * f.prod(axis=0) / f.prod(axis=0).sum(),
            lambda p, f: _shares(p + f.prod(axis=0)),
            lambda p, f: _shares(p * f[0] * f[1]),
        ],
        hint="`factors.prod(axis=0)` multiplies down each column. The posteriors must add up to 1.",
        solution="""
            def posteriors(priors, factors):
                joint = priors * factors.prod(axis=0)
                return joint / joint.sum()
        """,
        remark="The library does the same in logarithms, so that long products do not vanish.",
    ),
    "clinic": Method(
        heart,
        "accuracy",
        needs={"Use naive Bayes.": ("NaiveBayes", "GaussianNB", "CategoricalNB")},
        splits=5,
        mistakes={
            "training data": lambda X, y: NaiveBayes().fit(X, y).score(X, y),
            "Imputer was": _filled_in_first,
            "that is the AUC": lambda X, y: cross_validate(NaiveBayes(), X, y, "disease").auc,
        },
        hint="Pick columns with a list of names: `X[[...]]`. `NaiveBayes` needs no scaler, and "
        'the positive class is `"disease"`.',
        solution="""
            def clinic_accuracy(X, y):
                simple = X[["age", "gender", "chest pain", "rest SBP"]]
                return cross_validate(NaiveBayes(), simple, y, positive="disease").accuracy
        """,
        remark="Calling everyone healthy gets 0.54, and all 13 findings about 0.83. Where does "
        "your choice of findings fall between the two?",
    ),
}

QUESTIONS = {
    "variant": Question(
        "A variant is carried by 90% of the patients with a rare disease. You carry it. What is "
        "your probability of having the disease?",
        {
            "90%, since that is how often the two go together.": (
                "No. That is P(variant | disease), and you asked for P(disease | variant)."
            ),
            "10%, the share that is left over.": (
                "No. That is the share of patients who lack the variant."
            ),
            "We have not been told enough.": (
                "Yes. We need the prior, and the share of healthy people who carry the variant."
            ),
        },
    ),
    "independence": Question(
        "Two genes are both high in tumours and both low in normal tissue. Does that break the "
        "naive assumption?",
        {
            "It does: across all the samples, the genes are correlated.": (
                "No. Any two useful features tend to be correlated through the class itself."
            ),
            "Not by itself.": (
                "Yes. The assumption is about samples of one class. It fails if, among tumours, "
                "a higher level of one gene goes with a higher level of the other."
            ),
            "Not if we use smoothing.": (
                "No. Smoothing mends zero counts, and does nothing about dependence."
            ),
        },
    ),
}
