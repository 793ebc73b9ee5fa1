"""The figures of a comparison, and what a reader should know about them."""

import numpy as np
import pandas as pd

from ..core.arrays import Array
from ..core.columns import Columns
from ..evaluation.confusion import confusion
from ..evaluation.curves import precision_recall, roc
from .candidates import BASELINE
from .study import Study

METRICS = ["AUC", "average precision", "balanced accuracy", "MCC"]
FEW = 20  # samples or groups in a class


def fold_figures(study: Study, test: Array, predicted: Array, scores: Array) -> dict[str, float]:
    """The measures on one test fold, averaged over the classes that are judged."""
    y, classes, figures = study.y[test], study.folds.classes, []
    for c in study.judged:
        truth = y == classes[c]
        average_precision = precision_recall(truth, scores[:, c]).average_precision
        mcc = confusion(truth, predicted == classes[c]).mcc
        figures.append((roc(truth, scores[:, c]).auc, average_precision, mcc))
    auc, average_precision, mcc = np.transpose(figures)
    recall = np.mean([np.mean(predicted[y == name] == name) for name in classes])
    mcc = np.nan if np.isnan(mcc).all() else np.nan_to_num(mcc).mean()
    return dict(zip(METRICS, map(float, (auc.mean(), average_precision.mean(), recall, mcc))))


def chance_average_precision(positives: int, n: int) -> float:
    """The mean over all rankings. It exceeds positives / n, and by much in a small test set."""
    harmonic = np.sum(1 / np.arange(1, n + 1))
    return float((positives - 1 + (n - positives) * harmonic / n) / (n - 1))


def remarks(study: Study, by_fold: pd.DataFrame, auc: float) -> list[str]:
    codes, splits, counts = study.folds.codes, study.folds.splits, study.units_by_class
    k, rarest, units = len(splits), counts.min(), "groups" if study.grouped else "samples"
    sizes = [(np.sum(codes[test] == c), len(test)) for _, test in splits for c in study.judged]
    chance = np.mean([chance_average_precision(*size) for size in sizes])
    task = (
        "each class against the rest" if study.positive is None else f"positive: {study.positive}"
    )
    lines = [
        f"Means over {k} folds{', groups kept together' * study.grouped}; {task}. Guessing gives "
        f"AUC 0.5, average precision {chance:.3f}, balanced accuracy {1 / len(counts):.3g}, MCC 0."
    ]
    width = study.X.shape[1] + sum(len(v) - 1 for v in Columns.of(study.X).categories.values())
    if width > study.most_features:
        lines.append(
            f"Each fold keeps its best {study.most_features:,} of {width:,} features, by t."
        )
    if by_fold["MCC"][by_fold["model"] != BASELINE].isna().any():
        lines.append("Where a model called a whole fold one class, its undefined MCC counts as 0.")
    # Two standard deviations of the Mann-Whitney statistic, averaged over k folds.
    luck = 0.5 + 2 * np.sqrt((counts.sum() + k) / (12 * rarest * (counts.sum() - rarest)))
    if auc <= luck:
        lines.append("This AUC is within reach of luck: no model is shown to beat guessing.")
    if rarest < FEW:
        lines.append(
            f"The rarest class has only {rarest} {units}, so little can be concluded from small "
            f"differences, and luck alone can give an AUC of {min(luck, 1):.2f}."
        )
    if k < study.most_folds:
        lines.append(
            f"There are too few {units} for {study.most_folds} folds: treat this as a pilot."
        )
    if k == 2:
        lines.append("Two folds leave nothing to tune or choose with, so the first model stands.")
    return lines
