"""Ensembles."""

from typing import Any

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...datasets import heart
from ...evaluation.cross_validation import CrossValidation, cross_validate
from ...evaluation.metrics import roc
from ...evaluation.scores import positive_scores
from ...models.forest import RandomForest
from ...models.majority import majority_accuracy
from ...models.tree import DecisionTree
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question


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


def _tested(model: Any, X: Table, y: Labels) -> CrossValidation:
    return cross_validate(model, X, y, "disease", folds=5)


def _training_auc(X: Table, y: Labels) -> float:
    return roc(y, positive_scores(_FOREST.fit(X, y), X, "disease"), "disease").auc


_FOREST = RandomForest(n_trees=10)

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
        wrong=[0.8**3 + 2 * 0.8**2 * 0.2, 0.8**3 + 3 * 0.8 * 0.2**2, 0.648, 0.104],
        hint="Either all three are right, or exactly two are. In how many ways can one be the "
        "odd one out?",
        solution="majority = 0.8**3 + 3 * 0.8**2 * 0.2",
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
        wrong=[
            lambda votes, times: votes[times <= 1].mean(),
            lambda votes, times: votes[times == 1].mean(),
            lambda votes, times: 1 - _oob_score(votes, times),
            lambda votes, times: round(_oob_score(votes, times)),
            lambda votes, times: (times == 0).mean(),
            lambda votes, times: votes[times == 0].sum() / votes.sum(),
            lambda votes, times: votes @ times / times.sum(),
        ],
        hint="Which trees can judge this patient honestly? Select their votes with a mask.",
        solution="""
            def oob_score(votes, times_drawn):
                return votes[times_drawn == 0].mean()
        """,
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
        wrong=[
            lambda weights, wrong: _reweigh(np.full(5, 0.2), wrong),
            lambda weights, wrong: _reweigh(weights, wrong, power=0.5 / np.log(2)),
            lambda weights, wrong: _reweigh(weights, wrong, power=0.5 / np.log(10)),
            lambda weights, wrong: np.where(wrong, 0.5 / wrong.sum(), 0.5 / (~wrong).sum()),
            lambda weights, wrong: weights,
        ],
        hint="The error is `weights[wrong].sum()`. `np.where(wrong, a, b)` takes `a` for the "
        "wrong samples and `b` for the others.",
        solution="""
            def reweigh(weights, wrong):
                error = weights[wrong].sum()
                alpha = 0.5 * np.log((1 - error) / error)
                new = weights * np.exp(np.where(wrong, alpha, -alpha))
                return new / new.sum()
        """,
        remark="The wrong samples now hold exactly half the weight, as they always do.",
    ),
    "heart": Method(
        heart,
        "auc",
        needs={
            "Use a forest, bagging or boosting.": (
                *("RandomForest", "Bagging", "AdaBoost", "GradientBoosting"),
                *("RandomForestClassifier", "BaggingClassifier", "AdaBoostClassifier"),
                *("GradientBoostingClassifier", "HistGradientBoostingClassifier"),
            )
        },
        splits=5,
        at_least=0.83,
        mistakes={
            "training data": _training_auc,
            "Use a forest": lambda X, y: _tested(DecisionTree(min_leaf=20), X, y).auc,
            "that is the accuracy": lambda X, y: _tested(_FOREST, X, y).accuracy,
            "Aim for": lambda X, y: _tested(RandomForest(n_trees=1), X, y).auc,
        },
        hint="Our trees take categories and gaps as they are, and need no scaler. Give the "
        'ensemble to `cross_validate` with `positive="disease"`.',
        solution="""
            def ensemble_auc(X, y):
                model = RandomForest(n_trees=50)
                return cross_validate(model, X, y, positive="disease", folds=5).auc
        """,
        remark="Compare it with the pruned tree and logistic regression of lesson 10. Is the "
        "gain over the tree worth the loss of its rules?",
    ),
}

QUESTIONS = {
    "copies": Question(
        "You fit 101 trees to the same training set, with no bootstrap and no random features. "
        "How good is their vote?",
        {
            "The same as one tree.": (
                "Yes. The same data grow the same tree 101 times. The correlation is 1."
            ),
            "Much better than one tree, as the calculation for 101 voters shows.": (
                "No. That calculation needs independent mistakes, and these trees share theirs."
            ),
            "Worse than one tree, since 101 trees overfit more.": (
                "No. Identical votes change no prediction, for better or worse."
            ),
        },
    ),
    "mislabelled": Question(
        "One training sample in twenty has the wrong label. Which method will devote most "
        "effort to those samples?",
        {
            "A random forest.": (
                "No. They are drawn as often as any other, and a third of the trees miss each."
            ),
            "Bagging of pruned trees.": (
                "No. The draws ignore who was called wrongly, and pruning removes the leaves "
                "that serve single samples."
            ),
            "AdaBoost.": (
                "Yes. Sensible stumps keep contradicting those labels, so their weights keep "
                "growing. The heaviest samples are worth checking against the lab book."
            ),
        },
    ),
}
