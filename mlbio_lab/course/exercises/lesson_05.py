"""Estimating performance."""

from typing import Any

import numpy as np

from ...core.arrays import Array, Labels, Table
from ...datasets import heart
from ...evaluation.cross_validation import cross_validate
from ...evaluation.tuning import Tuned
from ...features.imputer import Imputer
from ...features.one_hot import OneHotEncoder
from ...features.pipeline import Pipeline
from ...features.scaling import StandardScaler
from ...models.knn import KNN
from ..exercise import Function, Value
from ..method import SCALERS, Method
from ..questions import Question, Quiz

_PATIENTS = np.array([7, 7, 3, 9, 3, 7, 9, 4])


def _rows_of(patients: Array, held_out: int) -> tuple[Array, Array]:
    return np.flatnonzero(patients != held_out), np.flatnonzero(patients == held_out)


def _first_row_only(patients: Array, held_out: int) -> tuple[Array, Array]:
    test = np.flatnonzero(patients == held_out)[:1]
    return np.delete(np.arange(len(patients)), test), test


def _nested(inner: Array, outer: Array) -> float:
    return outer[np.arange(len(outer)), inner.argmax(axis=1)].mean()


def _clinic(k: int = 5) -> Pipeline:
    return Pipeline(Imputer(), OneHotEncoder(), StandardScaler(), KNN(k))


def _auc(model: Any, X: Table, y: Labels) -> float:
    return cross_validate(model, X, y, "disease", folds=5).auc


_GRID = {"k": [5, 25]}

EXERCISES = {
    "fits": Value(
        10 * (4 * 5 + 1),
        {
            "Each outer fold also refits its winner on its whole training set.": 200,
            "That is one outer fold. There are ten.": 21,
            "That is one outer fold's search. Add its refit, and repeat for all ten.": 20,
            "That is a plain search over k. Nesting runs a search inside each outer fold.": 40,
            "The final fit to all the data gives you a model, but is no part of the estimate.": 211,
            "Only the winner is refitted, not all four.": 240,
        },
        wrong=[50, 60, 201, 204, 250],
        hint="Take one outer fold. What does `Tuned` do to choose, and what does it do after?",
        solution="fits = 10 * (4 * 5 + 1)",
    ),
    "error": Value(
        np.sqrt(0.9 * 0.1 / 25),
        {
            "That is the variance: take its square root.": 0.9 * 0.1 / 25,
            "Only the 25 test samples count: training samples are not trials.": 0.03,
            "The 75 were used for training. Divide by the 25 who were tested.": np.sqrt(0.09 / 75),
            "That is two standard errors, the half-width of a 95% interval. Give one.": 0.119,
            "That is the spread of a single call. Divide by the 25 under the root.": 0.3,
        },
        tolerance=0.002,
        wrong=[0.3 / 25, np.sqrt(0.9 / 25), np.sqrt(0.1 / 25), 0.1],
        hint="An accuracy a, measured on m samples, has a standard error of √(a(1 − a)/m). Which "
        "patients are the coin tosses?",
        solution="standard_error = np.sqrt(0.9 * 0.1 / 25)",
        remark="Two standard errors are 0.12: this test can hardly tell 0.8 from 0.95.",
    ),
    "patient": Function(
        _rows_of,
        [(_PATIENTS, 7), (_PATIENTS, 3), (_PATIENTS, 4)],
        {
            "The two are the wrong way round: training rows first.": (
                lambda patients, held_out: _rows_of(patients, held_out)[::-1]
            ),
            "You held out one row. The patient's other replicates are still in training.": (
                _first_row_only
            ),
            "np.where wraps its row numbers in a tuple. Add [0], or use np.flatnonzero.": (
                lambda patients, held_out: (
                    np.where(patients != held_out),
                    np.where(patients == held_out),
                )
            ),
            "Those are True/False masks. np.flatnonzero turns a mask into row numbers.": (
                lambda patients, held_out: (patients != held_out, patients == held_out)
            ),
        },
        wrong=[
            lambda patients, held_out: (np.arange(8), np.flatnonzero(patients == held_out)),
            lambda patients, held_out: _rows_of(np.arange(8), held_out),
            lambda patients, held_out: _rows_of(patients, patients[0]),
            lambda patients, held_out: (
                np.flatnonzero(patients < held_out),
                np.flatnonzero(patients == held_out),
            ),
        ],
        hint="`np.flatnonzero(mask)` gives the row numbers at which a mask is True.",
        solution="""
            def split_patient(patients, who):
                return np.flatnonzero(patients != who), np.flatnonzero(patients == who)
        """,
    ),
    "nested": Function(
        _nested,
        [
            (
                np.array([[0.8, 0.9, 0.7], [0.95, 0.85, 0.8], [0.7, 0.9, 0.92]]),
                np.array([[0.9, 0.7, 0.8], [0.6, 0.9, 0.7], [0.8, 0.85, 0.75]]),
            ),
            (np.array([[0.6, 0.7], [0.8, 0.75]]), np.array([[0.7, 0.5], [0.65, 0.8]])),
            (  # here the winners come first, second and last in their outer tests
                np.array([[0.7, 0.6, 0.9], [0.85, 0.8, 0.6], [0.6, 0.75, 0.7]]),
                np.array([[0.6, 0.7, 0.88], [0.74, 0.9, 0.5], [0.8, 0.55, 0.7]]),
            ),
        ],
        {
            "Those are the winners' inner figures, which flatter. Report their outer ones.": (
                lambda inner, outer: inner.max(axis=1).mean()
            ),
            "You let each outer test set choose its own k. Choose with `inner`.": (
                lambda inner, outer: outer.max(axis=1).mean()
            ),
            "You chose the k with the best outer mean, so the test sets made the choice.": (
                lambda inner, outer: outer.mean(axis=0).max()
            ),
            "Each fold must choose alone: the other folds' searches saw its test samples.": (
                lambda inner, outer: outer[:, inner.mean(axis=0).argmax()].mean()
            ),
        },
        wrong=[
            lambda inner, outer: outer.min(axis=1).mean(),
            lambda inner, outer: outer.mean(),
            lambda inner, outer: _nested(-inner, outer),
            lambda inner, outer: _nested(outer, inner),
            lambda inner, outer: _nested(inner.T, outer.T),
            lambda inner, outer: outer[:, inner.argmax(axis=1)].mean(),
        ],
        hint="`inner[fold].argmax()` is the winning column in that fold. Where should you look up "
        "its accuracy?",
        solution="""
            def nested_estimate(inner, outer):
                tested = [outer[fold, inner[fold].argmax()] for fold in range(len(outer))]
                return np.mean(tested)
        """,
        remark="One set of samples chooses, and another judges.",
    ),
    "heart": Method(
        heart,
        "auc",
        needs={
            "Use nearest neighbours.": ("KNN", "KNeighborsClassifier"),
            "Cholesterol will swamp the other features. Put a scaler in the Pipeline.": SCALERS,
            "Let the data choose k: wrap the pipeline in Tuned.": ("Tuned", "GridSearchCV"),
        },
        splits=5,
        at_least=0.8,
        mistakes={
            "tuned on the test": lambda X, y: max(_auc(_clinic(k), X, y) for k in _GRID["k"]),
            "luck of the winner": lambda X, y: Tuned(_clinic(), _GRID).fit(X, y).results_.max(),
            "Imputer was": lambda X, y: _auc(_clinic(), Imputer().fit_transform(X), y),
            "wrap the pipeline": lambda X, y: _auc(_clinic(), X, y),
        },
        hint="Make one `Pipeline` of the four steps, wrap it in `Tuned` with a grid for `k`, and "
        "give that to `cross_validate`. The result has an `auc`.",
        solution="""
            def heart_auc(X, y):
                model = Pipeline(Imputer(), OneHotEncoder(), StandardScaler(), KNN())
                tuned = Tuned(model, {"k": [5, 15, 45]}, metric="auc")
                return cross_validate(tuned, X, y, positive="disease", folds=5).auc
        """,
        remark="This figure belongs to the whole recipe, the choice of k included, and is the one "
        "to report.",
    ),
}

QUESTIONS = {
    "winner": Question(
        "You cross-validate 40 models on the same folds. The best has an accuracy of 0.84. What do "
        "you expect from it on new samples?",
        {
            "About 0.84, since every prediction was held out.": (
                "No. The samples were held out from fitting, but they chose the winner."
            ),
            "Probably less than 0.84.": (
                "Yes. Nested cross-validation, or an untouched test set, would say how much less."
            ),
            "More than 0.84, since it is the best of many.": (
                "No. The best of many has probably been lucky, and luck does not repeat."
            ),
        },
    ),
    "plateau": Question(
        "A model's training and held-out accuracy have both levelled off at 0.70, and you need "
        "0.85. What is most likely to help?",
        {
            "Twice as many samples.": (
                "No. More samples reduce variance, and with no gap there is little left to reduce."
            ),
            "More folds.": "No. Folds change how you measure the model, and not the model.",
            "A more flexible model, or better features.": (
                "Yes. A model that cannot fit even its training set is too rigid, or lacks the "
                "information that it needs."
            ),
        },
    ),
    "recap": Quiz(
        [
            Question(
                "You classify patients by kNN on blood pH (7.2 to 7.6) and platelets per "
                "microlitre (150,000 to 450,000), as they stand. What decides the calls?",
                {
                    "Whichever is more closely tied to the disease.": (
                        "No. A distance knows nothing of the labels (lesson 01)."
                    ),
                    "Platelets alone.": "Yes. Their differences dwarf those of pH until you scale.",
                    "Both equally.": "No. That needs scaling first (lesson 01).",
                },
            ),
            Question(
                "In your training set, an allele occurs only in healthy people. Unsmoothed naive "
                "Bayes meets someone with that allele and every sign of disease. What does it say?",
                {
                    "The probability of disease is 0.": (
                        "Yes. One zero wipes out the product. Laplace smoothing prevents that."
                    ),
                    "Disease is likely, since the other signs outvote the allele.": (
                        "No. Likelihoods are multiplied, and one of them is 0 (lesson 02)."
                    ),
                    "It falls back on the prior.": (
                        "No. The prior is multiplied by the same 0 (lesson 02)."
                    ),
                },
            ),
            Question(
                "A screen for a disease that affects 1 baby in 1,000 is 99.5% accurate. Is it "
                "useful?",
                {
                    "It must be: it makes only 5 errors in 1,000.": (
                        "No. Calling every baby healthy makes only 1 (lesson 03)."
                    ),
                    "It cannot be: calling every baby healthy is more accurate.": (
                        "No. It may find every case, for five false alarms each (lesson 03)."
                    ),
                    "You cannot tell without its recall and precision.": (
                        "Yes. With so rare a class, accuracy hides whether any case is found."
                    ),
                },
            ),
            Question(
                "A clinic decides that a miss is far worse than a false alarm, and lowers its "
                "threshold. What happens?",
                {
                    "Recall rises, and so does the AUC.": (
                        "No. The AUC belongs to the whole curve, which has not moved (lesson 04)."
                    ),
                    "Recall rises, specificity falls, and the AUC stays.": (
                        "Yes. The operating point moves along the same curve."
                    ),
                    "Recall and specificity both rise.": (
                        "No. More people are called positive, healthy ones among them (lesson 03)."
                    ),
                },
            ),
            Question(
                "You can test 50 of 20,000 genes, of which perhaps 40 are real hits. Two models "
                "both have an AUC of 0.95. How do you choose?",
                {
                    "By precision among the top 50 held-out scores.": (
                        "Yes. Equal areas can hide very different starts, and you will use only "
                        "the start."
                    ),
                    "By accuracy.": "No. Calling no gene at all gets 0.998 (lesson 03).",
                    "It makes no difference.": "No. Their curves may cross (lesson 04).",
                },
            ),
            Question(
                "On a test set of 20 patients, model A is right about 17 and model B about 18. "
                "What have you learned?",
                {
                    "B is better by five percentage points.": (
                        "No. That is one patient, and each figure's standard error is larger "
                        "than the gap (lesson 05)."
                    ),
                    "They are equally good.": (
                        "No. So small a test could hide a large difference (lesson 05)."
                    ),
                    "Very little about which is better.": (
                        "Yes. Cross-validate both on the same folds, so that every patient counts."
                    ),
                },
            ),
            Question(
                'A methods section reads: "Gaps were filled and features scaled. We then chose k '
                'by 10-fold cross-validation, and report its accuracy." What is wrong?',
                {
                    "Nothing, since it was cross-validated.": (
                        "No. The test folds took part in the preparation and in the choice."
                    ),
                    "The test folds helped to prepare the data and to choose k.": (
                        "Yes. Put the steps in a `Pipeline`, wrap it in `Tuned`, and "
                        "cross-validate that."
                    ),
                    "Ten folds are too few.": (
                        "No. Leave-one-out would have the same two leaks (lesson 05)."
                    ),
                },
            ),
        ]
    ),
}
