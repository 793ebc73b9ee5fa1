"""From a result to a paper."""

from typing import Any

import numpy as np

from ...datasets import alzheimer
from ...evaluation.calibration import risk
from ...evaluation.cross_validation import cross_validate
from ...features.pipeline import Pipeline
from ...features.scaling import StandardScaler
from ...features.selection import SelectByT
from ...models.logistic import LogisticRegression
from ..exercise import Function, Value
from ..method import Method
from ..questions import Question, Quiz

_CASES = [
    (np.array([True, False, True, False]), np.array([0.9, 0.2, 0.4, 0.1])),
    (np.array([False, False, True, False, False]), np.array([0.7, 0.0, 1.0, 0.6, 0.35])),
]


def _panel() -> Pipeline:
    return Pipeline(SelectByT(3), StandardScaler(), LogisticRegression())


def _auc(model: Any, X: Any, y: Any) -> float:
    return cross_validate(model, X, y, "impaired").auc


EXERCISES = {
    "risk": Value(
        float(risk(0.8, 0.1)),
        {
            "That only scales the probability. Multiply the odds, 0.8 / 0.2, by 0.1 / 0.9.": 0.08,
            "Those are the odds. The risk is odds / (1 + odds).": 4 / 9,
            "The prior odds are 0.1 / 0.9, not 0.1.": 0.4 / 1.4,
        },
        wrong=[0.8, 0.16, 0.1, 36 / 37],
        hint="Odds are p / (1 - p). Multiply the model's odds by the odds of the prevalence, and "
        "turn the result back into a probability.",
        solution="""
            odds = (0.8 / 0.2) * (0.1 / 0.9)
            risk = odds / (1 + odds)
        """,
        remark="Most people with this confident-looking 0.8 are well.",
    ),
    "brier": Function(
        lambda y, p: np.mean((p - y) ** 2),
        _CASES,
        {
            "Square the differences.": lambda y, p: np.mean(np.abs(p - y)),
            "Take the mean, not the sum.": lambda y, p: np.sum((p - y) ** 2),
            "That is the error rate. Use the probabilities as they are.": (
                lambda y, p: np.mean((p > 0.5) != y)
            ),
        },
        wrong=[
            lambda y, p: np.sqrt(np.mean((p - y) ** 2)),
            lambda y, p: np.mean(p - y) ** 2,
            lambda y, p: np.mean((1 - p - y) ** 2),
            lambda y, p: np.mean((1 - p[y]) ** 2),
        ],
        hint="In arithmetic, True counts as 1 and False as 0.",
        solution="""
            def brier(is_positive, probabilities):
                return ((probabilities - is_positive) ** 2).mean()
        """,
        remark="One confident mistake costs as much as four shrugs of 0.5.",
    ),
    "panel": Method(
        alzheimer,
        "auc",
        needs={"Let SelectByT choose the analytes, in a Pipeline.": ("SelectByT", "SelectKBest")},
        splits=5,
        at_least=0.75,
        mistakes={
            "Leak: SelectByT": lambda X, y: _auc(_panel(), SelectByT(3).fit_transform(X, y), y),
            "Let SelectByT": lambda X, y: _auc(LogisticRegression(), X[["tau", "Ab_42"]], y),
            "Return the AUC": lambda X, y: cross_validate(_panel(), X, y, "impaired").accuracy,
        },
        hint="Taking the top three from the lesson's picture would leak, since it has seen every "
        "label. Put `SelectByT(3)` first in a `Pipeline`.",
        solution="""
            def panel_auc(X, y):
                model = Pipeline(SelectByT(3), StandardScaler(), LogisticRegression())
                return cross_validate(model, X, y, positive="impaired").auc
        """,
        remark="Set it beside the interval for 20 analytes. Would you pay for the other 17?",
    ),
}

QUESTIONS = {
    "narrower": Question(
        "Your study has 20 cases and 200 controls, and its interval is too wide. What narrows it "
        "most?",
        {
            "Repeating the cross-validation 100 times.": (
                "No. That steadies the figure for these people, and says nothing new about others."
            ),
            "Another 20 cases.": "Yes. The rarer class sets most of the width.",
            "Another 100 controls.": "No. They help a little, but controls are not what you lack.",
        },
    ),
    "squared": Question(
        "You square every probability that a well-calibrated model gives. What changes?",
        {
            "The Brier score, but not the AUC.": (
                "Yes. The order of the samples is the same, but 0.25 now means one in two."
            ),
            "The AUC, but not the Brier score.": "No. AUC depends only on the order of the scores.",
            "Both.": "No. Squaring numbers between 0 and 1 keeps their order, and so the AUC.",
        },
    ),
    "recap": Quiz(
        [
            Question(
                "kNN does well on 5 informative genes. You add 5,000 uninformative ones, scaled "
                "alike. What happens?",
                {
                    "Nothing: noise averages out.": "No. Every gene adds to every distance.",
                    "It improves a little.": "No. Those genes bring no information to gain.",
                    "It falls towards guessing.": "Yes. Noise now decides who is near (lesson 13).",
                },
            ),
            Question(
                "A paper picks the best of 30,000 genes on all 60 samples, then cross-validates. "
                "What would shuffled labels give under that procedure?",
                {
                    "A high AUC.": "Yes. The test samples helped to choose the genes (lesson 14).",
                    "About 0.5.": "No. That needs the genes to be chosen afresh in each fold.",
                    "About 0.": "No. Genes chosen to agree with the labels go on agreeing.",
                },
            ),
            Question(
                "A gene has no labelled neighbour in a protein network, but is two steps from many "
                "ribosomal genes. Which method can rank it highly?",
                {
                    "Neighbour voting.": "No. It looks only one step away.",
                    "Label propagation.": "Yes. Labels spread along paths (lesson 15).",
                    "Neither.": "No. One of them follows longer paths.",
                },
            ),
            Question(
                "Ten models are cross-validated, and the best has an AUC of 0.84. On new samples, "
                "what do you expect of it?",
                {
                    "A little more.": "No. Nothing in picking a winner makes its figure too low.",
                    "The same.": "No. That would hold for a model named beforehand.",
                    "A little less.": "Yes. Luck helped it to win (lesson 16).",
                },
            ),
            Question(
                "Cases were sequenced twice as deeply as controls. What hides that from a model?",
                {
                    "Thinning all samples to one depth.": (
                        "Yes. Then both classes have as many zeros (lesson 17)."
                    ),
                    "Log counts per million.": "No. A zero stays a zero, whatever divides it.",
                    "Z-scores.": "No. Scaling a gene keeps its difference between the classes.",
                },
            ),
            Question(
                "All tumours were run on one plate, and all normal tissue on another. Which "
                "analysis separates tumour from plate?",
                {
                    "Centring each plate.": "No. That removes the tumour's signal as well.",
                    "None.": "Yes. Only a plate that holds both could tell (lesson 17).",
                    "A test on shuffled labels.": "No. A plate effect passes it with ease.",
                },
            ),
            Question(
                "A model gets an AUC of 1.00 on five cases and five controls from elsewhere. "
                "What can you say?",
                {
                    "It is all but perfect.": "No. A true AUC of 0.7 is still within the interval.",
                    "Nothing at all.": "No. Guessing would do that once in 252 tries.",
                    "It beats guessing there, by an unknown margin.": (
                        "Yes. The interval runs from below 0.7 up to 1 (lesson 18)."
                    ),
                },
            ),
        ]
    ),
}
