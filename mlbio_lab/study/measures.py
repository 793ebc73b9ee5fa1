"""The figures of one test set. Each is taken within batches, so a batch earns no credit."""

from dataclasses import replace

import numpy as np
import pandas as pd

from ..evaluation.confusion import confusion
from ..evaluation.curves import ROC, precision_recall, roc
from ..features.pipeline import Pipeline
from ..models.naive_bayes import NaiveBayes
from .contest import Contest, Outcome
from .design import Design
from .preparation import Preparation

METRICS = ["AUC", "average precision", "balanced accuracy", "MCC"]


def measure(design: Design, outcome: Outcome) -> dict[str, float]:
    """The measures, averaged over the classes that are judged."""
    rows, predicted, scores = outcome
    figures, weights = [], []
    for c in design.judged:
        for where, weight in design.comparisons(rows, c):
            truth = design.codes[rows[where]] == c
            counts = confusion(truth, predicted[where] == design.classes[c])
            precision = precision_recall(truth, scores[where, c]).average_precision
            recall = counts.recall if design.positive is None else counts.balanced_accuracy
            figures.append((precision, recall, counts.mcc))
            weights.append(weight)
    precision, recall, mcc = np.average(np.nan_to_num(figures), axis=0, weights=weights)
    mcc = np.nan if np.isnan(figures)[:, 2].all() else mcc
    return dict(zip(METRICS, map(float, (design.auc(rows, scores), precision, recall, mcc))))


def curves(design: Design, outcomes: list[Outcome]) -> list[tuple[ROC, float]]:
    """The ROC curve of each batch in each fold, with its weight in the mean."""
    return [
        (roc(design.codes[rows[where]] == c, scores[where, c]), weight)
        for rows, _, scores in outcomes
        for c in design.judged
        for where, weight in design.comparisons(rows, c)
    ]


def chance_average_precision(positives: int, n: int) -> float:
    """The mean over all rankings. It exceeds positives / n, and by much in a small test set."""
    harmonic = np.sum(1 / np.arange(1, n + 1))
    return float((positives - 1 + (n - positives) * harmonic / n) / (n - 1))


def batch_alone(contest: Contest) -> tuple[Design, list[Outcome]]:
    """What a model that knows only the batch achieves, when batches are ignored in judging it."""
    design = replace(contest.design, batch=np.zeros_like(contest.design.batch))
    table = pd.DataFrame({"batch": pd.Categorical(contest.design.batch)})
    models = {"batch": Pipeline(NaiveBayes())}
    naive = replace(contest, design=design, preparation=Preparation(table, False), models=models)
    return design, naive.outcomes(["batch"])["batch"]
