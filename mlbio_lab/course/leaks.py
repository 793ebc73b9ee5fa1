"""Name the way in which a watched analysis let its test samples reach the model."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
import pandas as pd

from ..core.arrays import Array
from .watching import Fit, Trial, Watch

NEVER_TESTED = "No model was fitted and then tested. Fit on some samples, and predict the others."
ON_TRAINING = (
    "The model is scored on its training data, which flatters it. Test it on samples that it "
    "has not seen."
)
SPLIT_GROUPS = (
    "Leak: samples of one group are on both sides of a split, so the model is tested on near "
    "copies of what it learned. Pass groups= to keep each group together."
)
TUNED_ON_TEST = (
    "Leak: the model was tuned on the test samples, so its figure includes the luck of the "
    "winner. Choose with the training samples alone, as Tuned does inside each fold."
)
BY_HAND = (
    "Leak: changing the test samples changes how the others are prepared, so the features were "
    "scaled, filled in or selected with their help. Learn each step from the training samples "
    "alone, as a Pipeline does."
)


def held_out(watch: Watch) -> list[Trial]:
    return [trial for trial in watch.trials if not _share(trial.rows, trial.fit.rows)]


def uncontested(trials: list[Trial]) -> list[Trial]:
    """The trials on whose samples no rival model was tried."""
    designs = defaultdict(set)
    for trial in trials:
        designs[frozenset(trial.rows)].add(trial.fit.design)
    return [trial for trial in trials if len(designs[frozenset(trial.rows)]) == 1]


def find_leak(watch: Watch, groups: pd.Series | None, compares: bool) -> str | None:
    trials = held_out(watch)
    if not trials:
        if any(hasattr(fit.model, "best_params_") for fit in watch.fits) and not watch.trials:
            return TUNED_ON_TEST
        return ON_TRAINING if watch.trials else NEVER_TESTED
    if groups is not None:
        group = groups.to_numpy()
        if any(_share(group[trial.rows], group[trial.fit.rows]) for trial in trials):
            return SPLIT_GROUPS
    # Later folds rightly train on the first fold's test samples, so the first is the witness.
    first = trials[0]
    for fit in watch.fits:
        prepares = not hasattr(fit.model, "predict")
        if prepares and fit.when < first.when and _share(fit.rows, first.rows):
            name = type(fit.model).__name__
            deed = "selected the features" if "Select" in name else "was fitted"
            return (
                f"Leak: {name} {deed} with the test samples in view. Put it in a Pipeline with "
                "the classifier, so that it learns from the training samples alone."
            )
    return TUNED_ON_TEST if _tuned_on_test(watch, trials, compares) else None


def _tuned_on_test(watch: Watch, trials: list[Trial], compares: bool) -> bool:
    """Whether every final test is of samples that had already helped to make a choice."""
    final = trials if compares else uncontested(trials)
    settled = {trial.when for trial in final}
    searches = [fit for fit in watch.fits if hasattr(fit.model, "best_params_")]
    contests = [trial for trial in trials if trial.when not in settled]

    def helped_to_choose(trial: Trial) -> bool:
        # A search that is run afresh, unchanged, on the training samples owes nothing to its
        # earlier run. One whose grid was narrowed in between does.
        choices: list[Fit | Trial] = [fit for fit in searches if fit.design != trial.fit.design]
        choices += contests
        return any(c.when < trial.when and _share(c.rows, trial.rows) for c in choices)

    return all(map(helped_to_choose, final))


def leaks_by_hand(watch: Watch, X: pd.DataFrame, rerun: Callable[[pd.DataFrame], Watch]) -> bool:
    """Spoil some test samples, and run again: the other samples must reach the model unchanged.

    This finds `(X - X.mean()) / X.std()`, and lets `np.log(X)` pass.
    """
    first = held_out(watch)[0]
    if _same(first.fit.X, X.iloc[first.fit.rows]) and _same(first.X, X.iloc[first.rows]):
        return False
    half = (len(first.rows) + 1) // 2
    spoilt, numbers = X.copy(), X.select_dtypes("number").astype(float)
    noise = np.random.default_rng(0).exponential(10, (half, numbers.shape[1]))
    numbers.iloc[first.rows[:half]] = numbers.max().to_numpy() + noise * numbers.std().to_numpy()
    spoilt[numbers.columns] = numbers
    for again in held_out(rerun(spoilt))[:1]:
        if np.array_equal(again.rows, first.rows):  # or else the split has no fixed seed
            others = [np.asarray(trial.X)[half:] for trial in (first, again)]
            return not (_same(first.fit.X, again.fit.X) and _same(*others))
    return False


def _share(these: Array, those: Array) -> bool:
    return not set(these).isdisjoint(those)


def _same(a: object, b: object) -> bool:
    return pd.DataFrame(np.asarray(a)).equals(pd.DataFrame(np.asarray(b)))
