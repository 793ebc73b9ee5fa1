"""What a study did and found, in words: the caption of its table, and a paragraph for a paper."""

import platform
from importlib.metadata import version

import numpy as np
import pandas as pd

from ..evaluation.interval import Interval
from .candidates import BASELINE, BATCH, Candidate
from .contest import INNER_ROWS, Contest
from .measures import chance_average_precision

FEW = 20  # samples or groups in a class


def remarks(contest: Contest, by_fold: pd.DataFrame, interval: Interval, zeros: float) -> list[str]:
    design, k, preparation = contest.design, contest.folds, contest.preparation
    units, rarest = "groups" if design.grouped else "samples", design.units_by_class.min()
    chance = sum(
        weight * chance_average_precision(np.sum(design.codes[test[where]] == c), len(where))
        for test in contest.tests
        for c in design.judged
        for where, weight in design.comparisons(test, c)
    ) / (len(contest.tests) * len(design.judged))
    task = "each class against the rest"
    lines = [
        f"Means over {k} folds{f' x {contest.repeats} repeats' * (contest.repeats > 1)}"
        f"{', groups kept together' * design.grouped}; "
        f"{task if design.positive is None else f'positive: {design.positive}'}. Guessing gives "
        f"AUC 0.5, average precision {chance:.3f}, balanced accuracy "
        f"{1 / len(design.classes):.3g}, MCC 0."
    ]
    if design.batched:
        lines.append(
            f"Samples are compared within their batch, so telling batches apart earns nothing. "
            f"{BATCH!r} shows what it would earn otherwise.{_lone_samples(contest, 'are')}"
        )
    own = [candidate.size is None for candidate in contest.candidates]
    if preparation.genes.any() and not all(own):
        lines.append(
            "Read as raw counts: each fold thins them to one depth, filters and logs them."
        )
    if not all(own) and min(contest.sizes) < preparation.width:
        sizes = _join([f"{size:,}" for size in contest.sizes], "or")
        lines.append(f"Each fold keeps its best {sizes} of {preparation.width:,} features, by t.")
    if any(own):
        advice = ", so it needs NormaliseCounts() of its own" * bool(preparation.genes.any())
        lines.append(f"A pipeline of yours gets the data as read{advice}.")
    if by_fold["MCC"][~by_fold["model"].isin([BASELINE, BATCH])].isna().any():
        lines.append("Where a model called a whole fold one class, its undefined MCC counts as 0.")
    if zeros > 0.5:
        verdict = "no biology is shown" if interval.low <= zeros else "the models find more"
        lines.append(f"The number of zeros or gaps alone gives an AUC of {zeros:.2f}: {verdict}.")
    if interval.low <= 0.5:
        lines.append("This AUC is within reach of luck: no model is shown to beat guessing.")
    if rarest < FEW:
        lines.append(
            f"The rarest class has only {rarest} {units}{' to compare' * design.batched}, so "
            "little can be concluded from small differences."
        )
    if k < contest.most_folds:
        lines.append(
            f"There are too few {units} for {contest.most_folds} folds: treat this as a pilot."
        )
    if k == 2:
        lines.append("Two folds leave nothing to tune or choose with, so the first model stands.")
    return lines


def methods(contest: Contest, winner: Candidate, auc: float, interval: Interval) -> str:
    design, (n, p) = contest.design, contest.preparation.X.shape
    counts = [f"{k:,} {name}" for name, k in zip(design.classes, np.bincount(design.codes))]
    times = "once" if contest.repeats == 1 else f"{contest.repeats} times"
    seed = "no fixed seed" if contest.random_state is None else f"seed {contest.random_state}"
    text = [
        f"We analysed {n:,} samples ({_join(counts)}) with {p:,} features, by stratified "
        f"{contest.folds}-fold cross-validation, run {times} ({seed})."
    ]
    if design.grouped:
        groups = len(np.unique(design.unit))
        text.append(f"The samples came from {groups:,} groups, and no group was split by a fold.")
    else:
        text.append("Samples were treated as independent.")
    if design.batched:
        text.append(
            f"Samples came in {len(np.unique(design.batch))} batches. Training sets were resampled "
            "to give each batch the same mix of classes, and test samples were compared only "
            f"within a batch.{_lone_samples(contest, 'were')}"
        )
    else:
        text.append("No adjustment was made for batches.")
    text += _preparing(contest) + _choosing(contest)
    task = f"for {design.positive}"
    if design.positive is None:
        task = "averaged over each class against the rest"
    final = winner.name
    if final != repr(winner.model):
        final += f", as {winner.model!r}"
    if winner.size is not None and winner.size < contest.preparation.width:
        final += f", on the best {winner.size:,} features"
    packages = [f"{name} {version(name)}" for name in ("mlbio_lab", "numpy", "scipy", "pandas")]
    text += [
        f"The mean AUC over test folds, {task}, was {auc:.2f} (95% interval {interval.low:.2f} to "
        f"{interval.high:.2f}; Newcombe's score method, widened for cross-validation"
        f"{' and adjusted for groups' * design.grouped}).",
        f"The final model ({final}) was refitted to the whole study.",
        f"We used Python {platform.python_version()} with {_join(packages)}.",
    ]
    return " ".join(text)


def _preparing(contest: Contest) -> list[str]:
    preparation, steps = contest.preparation, []
    own = [candidate.size is None for candidate in contest.candidates]
    as_read = ["Pipelines of our own were given the data as read."] * any(own)
    if all(own):
        return as_read
    if preparation.genes.any():
        steps.append(
            "counts were thinned at random to the least library size (failed libraries aside), "
            "genes with under 10 expected reads in all were dropped, and the rest transformed to "
            "log2(1 + count)"
        )
    if (preparation.encoder.holds_ >= 0).any():
        steps.append("categories were coded as 0/1 indicators")
    if preparation.absences:
        steps.append(
            "missing values were filled with the median, and their absence was kept as a feature "
            "where it differed between classes (t of 3 or more)"
        )
    if min(contest.sizes) < preparation.width:
        sizes = _join([f"{size:,}" for size in contest.sizes], "or")
        steps.append(f"the best {sizes} features were kept, by Welch's t corrected for rounding")
    steps.append("features were scaled to z-scores")
    return [f"Learning from each training set alone, {'; '.join(steps)}.", *as_read]


def _choosing(contest: Contest) -> list[str]:
    names = list(dict.fromkeys(candidate.name for candidate in contest.candidates))
    if len(contest.candidates) == 1 or not contest.pairs:
        return [f"The model, {names[0]}, was fixed in advance and not tuned by this comparison."]
    many = len(contest.design.rows) * (1 - 2 / contest.folds) > INNER_ROWS
    return [
        f"We tried {_join(names)}: {len(contest.candidates)} candidates in all, counting their "
        f"settings{' and numbers of features' * (len(contest.sizes) > 1)}. In each training set, "
        f"one was chosen by its AUC in an inner cross-validation"
        f"{f' that trained on about {INNER_ROWS} samples at most' * many}."
    ]


def _lone_samples(contest: Contest, verb: str) -> str:
    alone = int(np.sum(~contest.design.comparable))
    return f" {alone:,} samples in batches of one class {verb} left out." * (alone > 0)


def _join(words: list[str], last: str = "and") -> str:
    return words[0] if len(words) == 1 else f"{', '.join(words[:-1])} {last} {words[-1]}"
