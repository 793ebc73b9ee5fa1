"""One small study, split in different ways: who is tested when, and how the estimate scatters."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..datasets.bundled import breast_cancer
from ..evaluation.cross_validation import CrossValidation, cross_validate
from ..evaluation.splitters import Bootstrap, Holdout, LeaveOneOut, StratifiedKFold
from ..models.knn import KNN
from ..plots.curves import draw_operating_point
from ..plots.keys import HERE, key
from ..plots.picture import Picture
from ..plots.style import INK, add_line
from ..plots.validation import DOT, draw_splits, frame_splits
from .engine.controls import choice, slider
from .engine.explorer import Explorer

SIZE, SEEDS = 60, 15
FEATURES = ["mean radius", "mean texture"]  # alike in spread, so they need no scaling


def pilot_study() -> tuple[Array, pd.Series, float]:
    """Biopsies drawn at random and sorted by class, and their 5-NN's accuracy on all the others."""
    data = breast_cancer()
    X, y = data.X[FEATURES].to_numpy(), data.y
    rows, others = np.split(np.random.default_rng(0).permutation(len(y)), [SIZE])
    rows = rows[np.argsort(y.iloc[rows].to_numpy(), kind="stable")]
    model = KNN().fit(X[rows], y.iloc[rows])
    return X[rows], y.iloc[rows], model.score(X[others], y.iloc[others])


def validation(**first: Any) -> Explorer:
    """Controls: method, test_share, repeats, folds, seed. The model is 5-NN, on 60 biopsies."""
    X, y, truth = pilot_study()
    is_malignant = (y == "malignant").to_numpy()

    def splitters(method: str, test_share: float, repeats: int, folds: int) -> list[Any]:
        """One for each seed, so that moving the seed fits nothing."""
        if method == "leave-one-out":  # nothing in it is random, so one stands for all
            return [LeaveOneOut()]
        if method == "holdout":
            return [Holdout(test_share, repeats, seed) for seed in range(SEEDS)]
        if method == "k-fold":
            return [StratifiedKFold(folds, 1, seed) for seed in range(SEEDS)]
        return [Bootstrap(repeats, seed) for seed in range(SEEDS)]

    def results(splitters: list[Any]) -> list[CrossValidation]:
        return [cross_validate(KNN(), X, is_malignant, folds=splitter) for splitter in splitters]

    def frame(figure: Picture) -> list[Axes]:
        left, right = axes = figure.panels(2, width_ratios=[1.75, 1])
        frame_splits(left, y.value_counts().sort_index())
        right.set(
            xlim=(-1, SEEDS),
            ylim=(0.47, 1.03),
            xlabel="seed of the shuffle",
            ylabel="estimated accuracy",
        )
        line = right.axhline(truth, color=INK, linestyle="--", linewidth=1)
        entries = {"this seed": HERE, "other seeds": DOT, "on 509 new biopsies": line}
        key(right, "The estimate", entries, columns=2)
        return axes

    def draw(
        axes: list[Axes], splitters: list[Any], results: list[CrossValidation], seed: int
    ) -> dict[str, Any]:
        splits = list(splitters[seed % len(splitters)].split(X, is_malignant))
        tests = results[seed % len(results)].held_out
        times = np.array([np.bincount(train, minlength=SIZE) for train, _ in splits])
        wrong = np.zeros(times.shape, dtype=bool)
        wrong[tests["fold"] - 1, tests["row"]] = tests["truth"] != tests["predicted"]
        draw_splits(axes[0], times, wrong)
        estimates = np.resize([result.accuracy for result in results], SEEDS)
        add_line(axes[1], range(SEEDS), estimates, DOT)
        draw_operating_point(axes[1], seed, estimates[seed])
        return {
            "estimate": estimates[seed],
            "lowest": estimates.min(),
            "highest": estimates.max(),
            "on_new_biopsies": truth,
            "fits": len(splits),
        }

    controls = {
        "method": choice(["holdout", "k-fold", "leave-one-out", "bootstrap"]),
        "seed": slider(0, SEEDS - 1, 0),
        "test_share": slider(0.1, 0.8, 0.33, 0.01),
        "repeats": slider(1, 10, 1),
        "folds": slider(2, 10, 5),
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[draw],
        steps=[splitters, results],
        height=420,
        first=first,
        enabled={
            "test_share": lambda method: method == "holdout",
            "repeats": lambda method: method in ("holdout", "bootstrap"),
            "folds": lambda method: method == "k-fold",
        },
        alt="Which biopsies train and which are tested in each fit, beside the estimated accuracy "
        "from each of several shuffles.",
    )
