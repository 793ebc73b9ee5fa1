"""Folds that keep groups together, and in each of which every class can be judged."""

import numpy as np

from ..core.arrays import Array
from ..core.checks import listing
from ..evaluation.splitters import StratifiedKFold
from .design import Design

type Tests = list[Array]  # the rows of each test fold, in one repeat


def default_repeats(design: Design) -> int:
    """The luck of the folds matters most in a small study, where repeats also cost least."""
    units = len(np.unique(design.unit[design.comparable]))
    return min(5, -(-400 // units), -(-2000 // len(design.rows)))


def make_folds(design: Design, most: int, repeats: int, random_state: int | None) -> list[Tests]:
    """As many folds as were asked for, or fewer if the samples do not go round."""
    for k in range(min(most, design.units_by_class.min()), 1, -1):
        for strata, groups in _plans(design, k):
            splitter = StratifiedKFold(k, 4 * repeats, random_state)  # with deals to spare
            splits, usable = splitter.split(design.rows[:, None], strata, groups), []
            for _ in range(4 * repeats):
                tests = [next(splits)[1] for _ in range(k)]
                if all(design.comparisons(test, c) for test in tests for c in design.judged):
                    usable.append(tests)
                if len(usable) == repeats:
                    return usable
    rare = listing(design.classes[design.units_by_class == design.units_by_class.min()])
    if design.batched:
        raise ValueError(
            f"These data cannot answer the question: too little of class {rare} shares a batch "
            "with another class. If the batches are not real, read the table with batch=False."
        )
    raise ValueError(
        f"Class {rare} has too few {'groups' if design.grouped else 'samples'} to be both "
        "learned and tested: add some, leave that class out, or name another as positive=."
    )


def _plans(design: Design, k: int) -> list[tuple[Array, Array | None]]:
    """What to spread evenly over the folds, and what to keep together; the best plan first."""
    class_and_batch = design.codes * (design.batch.max() + 1) + design.batch
    spread = (class_and_batch, design.unit if design.grouped else None)
    sizes = np.unique(design.batch[design.comparable], return_counts=True)[1]
    nested = np.unique([design.unit, design.batch], axis=1).shape[1] == len(np.unique(design.unit))
    # Small batches are held out whole. Spread thinly, they would leave no pairs to compare.
    if nested and len(sizes) >= k and np.median(sizes) < 4 * k:
        return [(design.codes, design.batch), spread]
    return [spread]
