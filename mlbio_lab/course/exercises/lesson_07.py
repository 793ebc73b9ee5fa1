"""Overfitting and regularisation."""

from typing import Any

import numpy as np

from ...core.arrays import Labels, Table
from ...datasets import leukemia
from ...evaluation.cross_validation import cross_validate
from ...features.pipeline import Pipeline
from ...features.scaling import StandardScaler
from ...models.logistic import LogisticRegression
from ..exercise import Function, Value
from ..method import SCALERS, Method
from ..questions import Question

_W = np.array([2.0, -3, 0, 0.5])


def _lasso(strength: float) -> Pipeline:
    return Pipeline(StandardScaler(), LogisticRegression(l1=strength))


def _auc(model: Any, X: Table, y: Labels) -> float:
    return cross_validate(model, X, y, "AML", folds=5).auc


EXERCISES = {
    "bic": Value(
        5 * np.log(200) + 60,
        {
            "The intercept is fitted too, so d is 5.": 4 * np.log(200) + 60,
            "That is AIC. BIC charges ln n for each parameter, not 2.": 70,
            "LL is negative, so subtracting 2 LL adds 60.": 5 * np.log(200) - 60,
            "Use the natural logarithm of n, np.log.": 5 * np.log10(200) + 60,
        },
        tolerance=0.05,
        wrong=[5 * np.log(200) + 30, 5 * np.log2(200) + 60, 10 * np.log(200) + 60, 68],
        hint="Count everything that was fitted. `np.log` is the natural logarithm.",
        solution="bic = 5 * np.log(200) - 2 * -30",
    ),
    "objective": Function(
        lambda LL, w, l1, l2: LL - l1 * np.abs(w).sum() - l2 * (w**2).sum(),
        [(-12.0, _W, 1.0, 0.0), (-7.0, _W[:2], 0.5, 2.0)],
        {
            "A negative weight is as complex as a positive one: take absolute values.": (
                lambda LL, w, l1, l2: LL - l1 * w.sum() - l2 * (w**2).sum()
            ),
            "LL is maximised, so a penalty must be subtracted from it.": (
                lambda LL, w, l1, l2: LL + l1 * np.abs(w).sum() + l2 * (w**2).sum()
            ),
            "That is what is minimised. Change its sign for what is maximised.": (
                lambda LL, w, l1, l2: -LL + l1 * np.abs(w).sum() + l2 * (w**2).sum()
            ),
            "Square each weight and then add; do not square the sum.": (
                lambda LL, w, l1, l2: LL - l1 * np.abs(w).sum() - l2 * w.sum() ** 2
            ),
        },
        wrong=[
            lambda LL, w, l1, l2: LL - l1 * np.abs(w).sum(),
            lambda LL, w, l1, l2: LL - np.abs(w).sum() - l2 * (w @ w),
            lambda LL, w, l1, l2: LL - l2 * np.abs(w).sum() - l1 * (w @ w),
            lambda LL, w, l1, l2: LL - l1 * np.abs(w).sum() - l2 * np.sqrt(w @ w),
            lambda LL, w, l1, l2: LL - l1 * np.abs(w[1:]).sum() - l2 * (w[1:] @ w[1:]),
        ],
        hint="Each penalty is a strength times a sum over the weights. You will need `np.abs`.",
        solution="""
            def objective(LL, w, l1, l2):
                return LL - l1 * np.abs(w).sum() - l2 * (w**2).sum()
        """,
    ),
    "shrink": Function(
        lambda w, amount: np.sign(w) * np.maximum(np.abs(w) - amount, 0),
        [(_W, 1.0), (_W, 2.5)],
        {
            "A small weight went through 0 and out the other side. It should stop there.": (
                lambda w, amount: w - np.sign(w) * amount
            ),
            "Negative weights must move up towards 0, not vanish.": (
                lambda w, amount: np.maximum(w - amount, 0)
            ),
            "The weights that survive must shrink too.": (
                lambda w, amount: np.where(np.abs(w) > amount, w, 0)
            ),
        },
        wrong=[
            lambda w, amount: np.maximum(np.abs(w) - amount, 0),
            lambda w, amount: np.sign(w) * np.maximum(np.abs(w) - 1, 0),
            lambda w, amount: w / (1 + amount),
            lambda w, amount: np.clip(w, -amount, amount),
        ],
        hint="Shrink the size, `np.abs(w)`, and keep it from going below 0 with `np.maximum`. "
        "Then multiply by `np.sign(w)`, which is -1, 0 or +1.",
        solution="""
            def shrink(w, amount):
                return np.sign(w) * np.maximum(np.abs(w) - amount, 0)
        """,
        remark="L2 would divide every weight by one factor instead, and none would reach 0.",
    ),
    "choose": Value(
        10,
        {
            "That has the least training loss, as the weakest penalty always does.": 0.1,
            "One λ has a lower cross-validated loss still, and only that loss counts.": 1,
            "That has the smallest gap, but it is poor on both sets: it underfits.": 100,
        },
        wrong=[0.35, 0.25, 2, 3],
        hint="Which of the two losses speaks for next year's patients?",
        solution="strength = 10",
        remark="Its 0.35 won a contest, so it flatters a little. Report a nested figure.",
    ),
    "leukaemia": Method(
        leukemia,
        "auc",
        needs={
            "Use logistic regression.": ("LogisticRegression", "LogisticRegressionCV"),
            "A penalty needs features on one scale. Put a scaler in the Pipeline.": SCALERS,
            "Let Tuned choose the strength inside each training set.": (
                "Tuned",
                "GridSearchCV",
                "LogisticRegressionCV",
            ),
        },
        splits=3,
        at_least=0.8,
        mistakes={
            "training data": lambda X, y: _lasso(1).fit(X, y).score(X, y),
            "Let Tuned": lambda X, y: _auc(_lasso(1), X, y),
        },
        wrong=[lambda X, y: max(_auc(_lasso(strength), X, y) for strength in (10, 1))],
        hint='Wrap a Pipeline in `Tuned(..., {"l1": [10, 3, 1]}, metric="auc")`, and '
        "cross-validate that. With only 11 AML patients, five folds are enough.",
        solution="""
            def nested_auc(X, y):
                lasso = Pipeline(StandardScaler(), LogisticRegression(l1=1))
                tuned = Tuned(lasso, {"l1": [10, 3, 1]}, folds=3, metric="auc")
                return cross_validate(tuned, X, y, positive="AML", folds=5).auc
        """,
        remark="These leukaemias are easy to tell apart, but the figure rests on only 11 AML "
        "patients. Lesson 18 puts an interval round an AUC.",
    ),
}

QUESTIONS = {
    "training_loss": Question(
        "You raise λ. What happens to the log loss on the training set?",
        {
            "It falls at first, and then rises.": (
                "No. That is the usual course of the held-out loss."
            ),
            "It rises, or stays as it is.": (
                "Yes. A penalty can only pull the weights away from the best fit to that set."
            ),
            "It falls, because there is less overfitting.": (
                "No. Overfitting is what made the training loss so low."
            ),
        },
    ),
    "twins": Question(
        "Two genes have almost identical profiles, and both predict the disease. What will L1 "
        "tend to do?",
        {
            "Give each of them half of the weight.": (
                "No. That is what L2 does. Under L1, sharing a weight saves nothing."
            ),
            "Drop both, since each is redundant.": (
                "No. Once one is gone, the other is no longer redundant."
            ),
            "Keep one and drop the other.": (
                "Yes. Whichever fits slightly better wins, and in another cohort it may lose."
            ),
        },
    ),
}
