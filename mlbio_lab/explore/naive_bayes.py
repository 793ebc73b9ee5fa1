"""Naive Bayes weighs up one record, factor by factor."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..core.arrays import Array, Labels, Table
from ..core.checks import check_order
from ..core.columns import as_table
from ..datasets.bundled import tax_evasion
from ..evaluation.splitters import Holdout
from ..models.bayes_working import BayesWorking
from ..models.naive_bayes import NaiveBayes
from ..plots import evidence
from ..plots.picture import Picture
from ..plots.plane import two_classes
from .engine.controls import slider, steps_slider
from .engine.explorer import Explorer
from .engine.steps import gather
from .record import RecordControls

Parts = dict[str, Any]
MOST_CONTROLS = 4
TEXTBOOK_RECORD = {"refund": "no", "marital_status": "married", "income": 120}


def naive_bayes(X: Table = None, y: Labels = None, positive: Any = None, **first: Any) -> Explorer:
    """Controls: smoothing, bins, and one for each feature of the record. With more than four
    features, a third of the rows is held out, and the control `record` picks among them.
    """
    if X is None and y is None:
        data = tax_evasion()
        X, y, positive, first = data.X, data.y, data.positive, TEXTBOOK_RECORD | first
    check_order(X, y)
    X = pd.DataFrame(as_table(X)).copy()
    classes, codes = two_classes(y, positive, X.shape)
    by_hand = X.shape[1] <= MOST_CONTROLS
    train, test = (np.arange(len(X)), codes[:0]) if by_hand else next(Holdout().split(X, codes))
    known = X.iloc[train]

    def model(smoothing: float, bins: Any) -> NaiveBayes:
        return NaiveBayes(smoothing, None if bins == "none" else bins).fit(known, codes[train])

    controls = {
        "smoothing": slider(0, 5, 1, 0.1),
        "bins": steps_slider(["none", 2, 3, 4, 5, 6, 8, 10, 20], "none"),
    }
    more, parts = (
        _made_up(X, codes, classes) if by_hand else _held_out(X.iloc[test], codes[test], classes)
    )
    return Explorer(
        controls | more,
        frame=parts["frame"],
        draw=[parts["draw"]],
        steps=[model, *parts["steps"]],
        first=first,
        height=410,
        alt="Bars for how strongly the prior and each feature of one record favour either class.",
    )


def _made_up(X: pd.DataFrame, codes: Array, classes: list[Any]) -> tuple[Parts, Parts]:
    form = RecordControls(X)
    probes, ends = form.one_at_a_time(), np.cumsum([len(values) for values in form.values])

    def profiles(model: NaiveBayes) -> list[Array]:
        return np.split(np.exp(model.log_likelihood(probes)), ends[:-1])

    def binned(bins: Any) -> bool:
        return bins != "none"

    def frame(figure: Picture, binned: bool) -> list[Axes]:
        names = [control.description for control in form.controls.values()]
        axes = evidence.panels_for_record(figure, len(names), classes)
        bells = profiles(NaiveBayes().fit(X, codes))  # smoothing does not change a bell curve
        for ax, name, values, is_number, bell in zip(
            axes, names, form.values, form.is_number, bells
        ):
            peak = bell.max() if is_number and not binned else None
            evidence.frame_factor(ax, name, values, is_number, peak)
        evidence.frame_evidence(axes[-1], names, classes)
        return axes

    def draw(axes: list[Axes], model: NaiveBayes, profiles: Any, chosen: Any) -> dict[str, Any]:
        record = form.record(chosen)
        for panel in zip(axes, form.values, profiles, record, form.is_number):
            evidence.draw_factor(*panel)
        working = model.working(dict(zip(X.columns, record)))
        likelihoods = {f"likelihood_{c}": p for c, p in zip(classes, working.likelihood)}
        shown = _weigh(axes[-1], working, classes)
        for name, prior, logs in zip(classes, working.prior, working.log_factors.to_numpy().T):
            terms = " × ".join(f"{p:.3g}" for p in [prior, *np.exp(logs[~np.isnan(logs)])])
            shown["verdict"] += f" For {name}: {terms}."
        return likelihoods | shown

    steps = [profiles, binned, gather("chosen", list(form.controls))]
    return form.controls, {"frame": frame, "draw": draw, "steps": steps}


def _held_out(X: pd.DataFrame, codes: Array, classes: list[Any]) -> tuple[Parts, Parts]:
    def frame(figure: Picture) -> list[Axes]:
        axes = figure.panels()
        evidence.frame_evidence(axes[0], [str(name) for name in X.columns], classes)
        return axes

    def draw(axes: list[Axes], model: NaiveBayes, record: int) -> dict[str, Any]:
        working = model.working(X.iloc[[record - 1]])
        shown = _weigh(axes[0], working, classes)
        strength = np.nan_to_num(np.abs(working.log_ratios()[1:-1]))
        statements = working.statements()
        strongest = "; ".join(statements[j] for j in np.argsort(-strength, kind="stable")[:3])
        shown["verdict"] += f" True class: {classes[codes[record - 1]]}. Strongest: {strongest}."
        return shown

    return {"record": slider(1, len(X), 1)}, {"frame": frame, "draw": draw, "steps": []}


def _weigh(ax: Axes, working: BayesWorking, classes: list[Any]) -> dict[str, Any]:
    evidence.draw_evidence(ax, working.log_ratios())
    verdict = f"Predicted: {classes[working.posterior.argmax()]}."
    if working.impossible:
        verdict += " Both likelihoods are 0, so the priors stand."
    return {f"posterior_{classes[1]}": working.posterior.iloc[1], "verdict": verdict}
