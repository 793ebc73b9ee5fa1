"""Pure noise, with features chosen before cross-validation or inside it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..evaluation.splitters import StratifiedKFold
from ..features.selection import largest, welch_t
from ..models.knn import KNN
from ..plots.leakage import draw_signature, frame_signature
from ..plots.picture import Picture
from ..plots.validation import draw_strip, frame_strips
from .engine.controls import choice, slider, steps_slider
from .engine.explorer import Explorer

N, MOST_SELECTED, FRESH_SETS = 100, 100, 20
N_FEATURES = [100, 200, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000, 100_000]
LABELS = np.arange(N) % 2  # as good as random, since no feature depends on them
SPLITS = list(StratifiedKFold(10).split(LABELS, LABELS))
WAYS = [
    "LEAKY\nfeatures chosen on\nall, then 10 folds",
    "HONEST\nfeatures chosen\ninside each fold",
    f"FRESH\nthe leaky model on\n{FRESH_SETS * N:,} new samples",
]


class Shortlist(NamedTuple):
    X: Array  # the features that any selection could choose
    t: Array  # a row for all the samples, then one for each fold's training set


def noise(seed: int) -> Iterator[Array]:
    """The simulated table, a few columns at a time, with a break at each of N_FEATURES."""
    rng = np.random.default_rng(seed)
    for width in np.diff(np.union1d(N_FEATURES, range(0, N_FEATURES[-1], 5_000))):
        yield rng.standard_normal((width, N)).T  # feature by feature: the breaks change nothing


def shortlists(seed: int) -> dict[int, Shortlist]:
    """A feature's t depends on no other feature, so neither slider has to recompute it."""
    used = np.array([np.ones(N, bool), *(np.isin(range(N), train) for train, _ in SPLITS)])
    found, seen = {}, 0
    X, t = np.empty((N, 0)), np.empty((len(used), 0))
    for more in noise(seed):
        t = np.hstack([t, welch_t(more, used & (LABELS == 1), used & (LABELS == 0))])
        best = np.unique([largest(row, MOST_SELECTED) for row in t])
        X, t = np.hstack([X, more])[:, best], t[:, best]
        seen += more.shape[1]
        found[seen] = Shortlist(X, t)
    return {n: found[n] for n in N_FEATURES}


def fresh_samples(seed: int) -> Array:
    """More studies. Every feature is the same noise, so only the chosen ones need be drawn."""
    return np.random.default_rng([seed, 1]).standard_normal((FRESH_SETS * N, MOST_SELECTED))


def leakage(**first: Any) -> Explorer:
    """Controls: n_selected, n_features, seed. The model is 5-NN, on 100 simulated samples."""

    def frame(figure: Picture) -> list[Axes]:
        left, right = axes = figure.panels(2, width_ratios=[1, 1.15])
        frame_signature(
            left, ["healthy", "ill"], [f"the {N}\nin the\nstudy", f"{N}\nfresh\nsamples"]
        )
        frame_strips(right, WAYS, "accuracy", 0.5, "one test set", "How good does 5-NN look?")
        right.set_ylim(-0.03, 1.03)
        right.tick_params(axis="x", labelsize=9)
        return axes

    def draw(
        axes: list[Axes],
        shortlists: dict[int, Shortlist],
        fresh_samples: Array,
        n_selected: int,
        n_features: int,
    ) -> dict[str, Any]:
        X, t = shortlists[n_features]
        on_all, *in_fold = (X[:, largest(row, n_selected)] for row in t)
        fresh = fresh_samples[:, :n_selected]
        calls = KNN().fit(on_all, LABELS).predict(fresh).reshape(FRESH_SETS, N)
        accuracies = {
            "leaky": [_accuracy(on_all, *split) for split in SPLITS],
            "honest": [_accuracy(chosen, *split) for chosen, split in zip(in_fold, SPLITS)],
            "fresh": (calls == LABELS).mean(axis=1).tolist(),
        }
        for place, values in enumerate(accuracies.values()):
            draw_strip(axes[1], place, values)
        # The signature adds up the chosen features, each turned to be high in the study's "ill".
        direction = np.sign((2 * LABELS - 1) @ on_all) / np.sqrt(n_selected)
        draw_signature(axes[0], [on_all @ direction, fresh[:N] @ direction], LABELS)
        return {name: np.mean(values) for name, values in accuracies.items()}

    counts = [(f"{n:,}", n) for n in N_FEATURES]
    controls = {
        "n_selected": slider(1, MOST_SELECTED, 20, label="chosen"),
        "n_features": steps_slider(counts, N_FEATURES[-1], label="measured"),
        "seed": choice(range(6), label="study"),
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[draw],
        steps=[shortlists, fresh_samples],
        first=first,
        alt="Simulated noise: the chosen features' signature in the study and in fresh samples, "
        "beside leaky, honest and fresh-sample accuracy.",
    )


def _accuracy(X: Array, train: Array, test: Array) -> float:
    return float(np.mean(KNN().fit(X[train], LABELS[train]).predict(X[test]) == LABELS[test]))
