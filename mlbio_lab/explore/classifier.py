"""What the explorers of classifiers share: editable points, regions, and held-out figures."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..core.arrays import Array, Labels, Table
from ..core.checks import encode_labels
from ..evaluation import curves
from ..plots.curves import frame_roc
from ..plots.gauges import frame_counts, frame_sweep, sweep_key
from ..plots.landscape import DECISION_VALUES, PROBABILITIES, Relief, frame_scale
from ..plots.picture import HEIGHT, Picture
from ..plots.plane import Plane
from ..plots.style import shorten
from ..plots.survey import Lattice, Survey, with_hairlines
from . import layers
from .engine.controls import checkbox, choice, slider
from .engine.explorer import Explorer
from .engine.pointer import Pointer
from .engine.steps import Step, gather
from .layers import Spot
from .layout import Box, Panels, Side, add_panels, boxes
from .points import DATASETS, TOOLS, WHY, Points, built_in
from .training import Scaler, Sweep, Training, Trial, Trials, count_splits, scaler, training

GIVEN = "given data"
MANY = 2_000  # samples, beyond which a fit may take seconds
LAST_STOP = 3.05  # of a threshold on decision values, which have no largest

type Score = Callable[[Array], Array]


def given_points(X: Table, y: Labels, positive: Any, first: dict[str, Any]) -> Points | None:
    """The user's own samples, if any. This takes `fresh` out of `first`."""
    fresh = first.pop("fresh", None)
    if X is None and y is None:
        if fresh is not None:
            raise ValueError("fresh goes with your own X and y.")
        return None
    points = Points.of(X, y, positive, first.get("held_out", 1 / 3))
    return points if fresh is None else points.with_fresh(fresh)


def classifier_explorer(
    given: Points | None,
    *,
    controls: Mapping[str, Any],
    steps: Sequence[Step],
    name: str,
    first: Mapping[str, Any],
    probability: bool = True,
    scale: str = "z-score",
    sweeps: Sequence[Sweep] = (),
    splits: int = 1,
    draw: Sequence[Step] = (),
    side: Side | None = None,
    pointer: Step | None = None,
    enabled: Mapping[str, Step] | None = None,
    height: int = HEIGHT,
) -> Explorer:
    """`steps` must include `model`, fitted to `training`; with `sweeps`, also `trial`, a `Trial`.

    They may replace any of the steps below, such as `own_key`, `square` or `true_angles`, and
    `draw` adds layers. On real data, held-out accuracy is also a mean over up to `splits` splits.
    Beside opening values, `first` may hold the user's `roc`, `held_out` and `why`.
    """
    first = dict(first)
    test_share = first.pop("held_out", 1 / 3)
    judged = bool(test_share) or bool(given and len(given.fresh_xy))
    show_roc = first.pop("roc", True) and judged
    if (why := first.pop("why", None)) is not None:
        first.setdefault("tool", WHY)
    even = 0.5 if probability else 0.0

    def original(dataset: str) -> Points:
        return given if given and dataset == GIVEN else built_in(dataset, test_share)

    def cut(threshold: float, original: Points) -> float:
        if not probability and abs(threshold) > LAST_STOP - 1e-9:
            return threshold * np.inf
        # An even vote goes to the class that sorts first, as it does in `predict`.
        strict = round(threshold, 12) == even and _sorts_first(*original.classes)
        return float(np.nextafter(even, 1)) if strict else round(threshold, 12)

    def relief() -> Relief:
        return PROBABILITIES if probability else DECISION_VALUES

    def n_splits(original: Points) -> int:
        return count_splits(original, splits)

    def applying() -> Sequence[Sweep]:
        return sweeps

    def charted(applying: Sequence[Sweep], curve: bool) -> list[Sweep]:
        on_screen = [sweep for sweep in applying if _is_shown(sweep.control, first)]
        return (on_screen or list(applying)) if curve else []

    def key(original: Points, own_key: dict[str, Any]) -> dict[str, Any]:
        return layers.shared_key(original) | own_key

    def layout(key: dict[str, Any], charted: list[Sweep]) -> dict[str, Box]:
        return boxes(height, list(key), side, show_roc, len(charted))

    def frame(
        figure: Picture,
        layout: dict[str, Box],
        key: dict[str, Any],
        plane: Plane,
        charted: list[Sweep],
        n_splits: int,
    ) -> Panels:
        axes = add_panels(figure, layout, key)
        plane.frame(axes.plane)
        frame_scale(axes.scale, relief(), "score" if probability else "score f")
        if side:
            side.frame(axes.side)
        if show_roc:
            frame_roc(axes.roc, "held-out ROC", short=bool(charted))
            frame_counts(axes.counts)
        for ax, sweep in zip(axes.sweeps, charted):
            frame_sweep(ax, sweep.values, sweep.log)
        if charted:
            sweep_key(axes.sweeps[0], "held out" + f" ({n_splits} splits)" * (n_splits > 1))
        return axes

    # The last stops call every point positive, and none.
    ends = (0.0, 1.01, even, 0.01) if probability else (-LAST_STOP, LAST_STOP, even, 0.05)
    shared = {
        "threshold": controls.get("threshold", slider(*ends)),
        "dataset": choice([GIVEN] * bool(given) + DATASETS, label="data"),
    }
    state: dict[str, Any] = {"edits": {}, "settled": {}, "grabbed": None, "why": why}
    drawn: list[Step] = [layers.samples, layers.regions, layers.calls]
    if sweeps:
        shared["curve"] = checkbox(judged and not _many(given), "show the accuracy curve")
        drawn += [layers.mean_accuracy, layers.sweep_panels]
    elif first.pop("curve", False):
        raise ValueError("This explorer has no slider along which to draw an accuracy curve.")
    else:
        state["curve"] = False
    drawn += [layers.roc_panel] * show_roc + [layers.small_print, layers.star, *draw]
    own: list[Step] = [original, cut, relief, n_splits, applying, charted, key, layout]
    present = gather("present", [sweep.control for sweep in sweeps])
    with _sign_of_work(given):
        return Explorer(
            {**controls, **shared},
            frame=frame,
            draw=drawn,
            steps=[*STEPS, *own, present, *steps],
            first=first,
            state=state | ({} if "scaling" in controls else {"scaling": scale}),
            pointer=pointer or edit,
            tools={"tool": choice(TOOLS, label="pointer")},
            hover_tools=[WHY],
            reach=lambda within_reach: within_reach,
            enabled=enabled,
            hide=[] if show_roc else ["threshold"],
            height=height,
            alt=f"The decision regions of {name} among samples of two classes"
            + (", beside the ROC curve of the held-out samples." if show_roc else "."),
        )


def points(original: Points, dataset: str, edits: dict[str, Points]) -> Points:
    return edits.get(dataset, original)


def at_rest(original: Points, dataset: str, settled: dict[str, Points]) -> Points:
    """The points when the pointer last let go. Work that is too slow for a drag uses these."""
    return settled.get(dataset, original)


def dragging(points: Points, at_rest: Points) -> bool:
    return points is not at_rest


def trials(at_rest: Points, scaler: Scaler, scaling: str, trial: Trial, n_splits: int) -> Trials:
    return Trials(at_rest, scaler, scaling, trial, n_splits)


def own_key() -> dict[str, Any]:
    return {}


def square() -> bool:
    """Whether the regions are boxes."""
    return False


def true_angles() -> bool:
    """Whether a z-score must be as long across as it is up."""
    return False


def plane(original: Points, layout: dict[str, Box], true_angles: bool) -> Plane:
    spread = original.xy[~original.held_out].std(axis=0)
    if true_angles and spread.all():
        return original.plane.to_scale(spread * layout["plane"][2:], original.xy)
    return original.plane


def lattice(plane: Plane, layout: dict[str, Box]) -> Lattice:
    return Lattice(plane, *layout["plane"][2:])


def score(model: Any, training: Training, scaler: Scaler) -> Score:
    """The positive class's score, at any places in the axes' units."""
    return lambda xy: training.scores(model, scaler(xy))


def scores(score: Score, points: Points) -> Array:
    return score(points.places)


def survey(lattice: Lattice, score: Score) -> Survey:
    return Survey(lattice, lambda nodes: score(lattice.xy[nodes]))


def surveyed(
    survey: Survey,
    points: Points,
    scores: Array,
    cut: float,
    relief: Relief,
    square: bool,
    fine: bool,
) -> Array:
    if not fine:
        return survey.sketch
    return survey.refined(cut, relief.cliff(square), points.xy, scores[: len(points.xy)] >= cut)


def landscape(
    lattice: Lattice,
    surveyed: Array,
    points: Points,
    scores: Array,
    score: Score,
    cut: float,
    fine: bool,
) -> Array:
    if not fine or _many(points):  # among so many, tracing hairlines costs more than the rest
        return surveyed
    called = scores[: len(points.xy)] >= cut
    return with_hairlines(lattice, surveyed, cut, points.xy, called, score)


def roc(points: Points, scores: Array) -> curves.ROC | None:
    truth = points.truth[points.tested]
    return curves.roc(truth, scores[points.tested]) if 0 < truth.sum() < len(truth) else None


def spot(
    why: Any, plane: Plane, points: Points, score: Score, scaler: Scaler, cut: float
) -> Spot | None:
    if why is None:
        return None
    if np.shape(why) != (2,) or not all(isinstance(n, int | float | np.number) for n in why):
        raise ValueError(f"why is a place, two numbers (x, y); got {why!r}.")
    xy = np.array([why], dtype=float)
    if not plane.holds(xy)[0]:  # it was asked of another data set
        return None
    here = float(score(xy)[0])
    verdict = f"★ is called {shorten(points.classes[int(here >= cut)], 40)}."
    return Spot(xy[0], scaler(xy), here, verdict)


def within_reach(plane: Plane, points: Points) -> Array:
    return plane.pinned(points.xy)


STEPS: list[Step] = [
    *(points, at_rest, dragging, scaler, training, trials, own_key, square, true_angles, plane),
    *(lattice, score, scores, survey, surveyed, landscape, roc, spot, within_reach),
]


def edit(
    event: Pointer,
    plane: Plane,
    points: Points,
    tool: str,
    grabbed: int | None,
    dataset: str,
    edits: dict[str, Points],
) -> dict[str, Any] | None:
    if event.panel != 0:
        return None
    if event.kind == "up":
        return {"settled": edits, "grabbed": None}
    if tool == WHY:
        return {"why": tuple(event.xy.tolist())}
    changed, grabbed = points.edited(event, tool, grabbed, plane)
    if changed is not points:
        return {"edits": edits | {dataset: changed}, "grabbed": grabbed}
    # A press on bare ground puts the star away.
    return {"grabbed": grabbed} | ({"why": None} if grabbed is None else {})


def _many(points: Points | None) -> bool:
    return points is not None and len(points.xy) > MANY


@contextmanager
def _sign_of_work(points: Points | None) -> Iterator[None]:
    """Until the first picture there is no explorer on screen to say that it is busy."""
    if not (points and _many(points)):
        yield
        return
    words = f"Fitting to {np.sum(~points.held_out):,} points…"
    print(words, end="", flush=True)
    try:
        yield
    finally:
        print("\r" + " " * len(words), end="\r", flush=True)


def _is_shown(control: str, first: Mapping[str, Any]) -> bool:
    def lists(names: Any) -> bool:
        return control in ([names] if isinstance(names, str) else names)

    show, hide = first.get("show"), first.get("hide")
    return (show is None or lists(show)) and not lists(hide or ())


def _sorts_first(a: Any, b: Any) -> bool:
    return encode_labels([a, b])[1][0] == 0
