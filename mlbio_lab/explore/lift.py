"""Lift the plane into three dimensions, where a flat cut is a curved boundary down below."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ..core.arrays import Array
from ..models.svm import SVM
from ..plots.keys import CURVE, key
from ..plots.landscape import DECISION_VALUES, draw_landscape
from ..plots.picture import Picture
from ..plots.plane import draw_points, marks
from ..plots.space import draw_box, draw_divided, frame_space, view_of_cube
from ..plots.survey import Lattice, Survey
from .engine.controls import choice, slider
from .engine.explorer import Explorer
from .points import SHAPES, Points, built_in

C, N_FRESH = 10, 4000
MAPPINGS = {
    "bowl": (["x₁", "x₂", "x₁² + x₂²"], lambda x1, x2: [x1, x2, x1**2 + x2**2]),
    "saddle": (["x₁", "x₂", "x₁x₂"], lambda x1, x2: [x1, x2, x1 * x2]),
    "products": (["x₁²", "x₂²", "√2 x₁x₂"], lambda x1, x2: [x1**2, x2**2, 2**0.5 * x1 * x2]),
}


def lift(**first: Any) -> Explorer:
    """Controls: lift (0 is flat), turn, tilt, mapping, dataset. A linear SVM places the plane."""

    def points(dataset: str) -> Points:
        return built_in(dataset, 0)

    def fresh(dataset: str) -> tuple[Array, Array]:
        data = SHAPES[dataset](N_FRESH, random_state=1)
        return data.X.to_numpy(), (data.y == data.positive).to_numpy()

    def accuracies(
        model: SVM, points: Points, fresh: tuple[Array, Array], mapping: str, lift: float
    ) -> dict[str, float]:
        sets = {"training_accuracy": (points.xy, points.codes), "held_out_accuracy": fresh}
        return {
            name: np.mean(model.predict(raised(xy, mapping, lift)) == truth)
            for name, (xy, truth) in sets.items()
        }

    def lifted(points: Points, mapping: str, lift: float) -> Array:
        return raised(points.xy, mapping, lift)

    def model(points: Points, lifted: Array) -> SVM:
        return SVM(C, "linear").fit(lifted, points.codes)

    def lattice(points: Points) -> Lattice:
        return Lattice(points.plane, 400, 400)

    def scores(model: SVM, lattice: Lattice, mapping: str, lift: float) -> Array:
        def ask(nodes: Array) -> Array:
            return model.decision_function(raised(lattice.xy[nodes], mapping, lift))

        return Survey(lattice, ask).sketch  # f is smooth, so a sketch is true

    def frame(figure: Picture, points: Points) -> list[Axes]:
        axes = figure.panels(2, width_ratios=[1, 1.45])
        points.plane.frame(axes[0])
        axes[0].set(xlabel="x₁\ndeeper shade: further from the plane", ylabel="x₂")
        entries = {name: marks(c) for c, name in enumerate(points.classes)}
        key(axes[0], "As measured (simulated data)", entries | {"the cut": CURVE})
        frame_space(axes[1])
        return axes

    def below(
        axes: list[Axes], points: Points, lattice: Lattice, scores: Array, accuracies: Any
    ) -> Any:
        draw_landscape(axes[0], lattice, scores, 0, DECISION_VALUES)
        draw_points(axes[0], points.xy, points.codes)
        return accuracies

    def cube(points: Points, lifted: Array, model: SVM, mapping: str) -> tuple[Array, Array, float]:
        """The samples and the plane's w and b, measured so that the box runs from -1 to 1."""
        # The box is always as tall as the full lift, so that the points are seen to rise in it.
        held = np.vstack([lifted, np.c_[lifted[:, :2], raised(points.xy, mapping, 1)[:, 2]]])
        middle, half = (held.max(axis=0) + held.min(axis=0)) / 2, np.ptp(held, axis=0) / 2
        return (lifted - middle) / half, model.coef_ * half, model.intercept_ + model.coef_ @ middle

    def above(
        axes: list[Axes], points: Points, cube: Any, mapping: str, lift: float, view: Array
    ) -> None:
        # On the way up, an axis that is still changing is not yet what its name would say.
        names = [name * (lift == 1 or name in ("x₁", "x₂")) for name in MAPPINGS[mapping][0]]
        Z, w, b = cube
        draw_box(axes[1], view, names)
        draw_divided(axes[1], view, Z, points.codes, w, b)

    def view(turn: int, tilt: int) -> Array:
        return view_of_cube(turn, tilt)

    controls = {
        "lift": slider(0.0, 1.0, 1.0, 0.02),
        "turn": slider(0, 360, 30, 2),
        "tilt": slider(0, 90, 12, 2),
        "mapping": choice(MAPPINGS),
        "dataset": choice(["circles", "XOR"], label="data"),
    }
    return Explorer(
        controls,
        frame=frame,
        draw=[below, above],
        steps=[points, fresh, accuracies, lifted, model, lattice, scores, cube, view],
        first=first,
        height=460,
        alt="Simulated samples and a curved boundary, beside the same samples lifted into three "
        "dimensions and divided by a plane.",
    )


def raised(xy: Array, mapping: str, lift: float) -> Array:
    """Samples on their way from (x1, x2, 0), at lift 0, to the mapping's three features, at 1."""
    flat = np.c_[xy, np.zeros(len(xy))]
    return flat + lift * (np.column_stack(MAPPINGS[mapping][1](*xy.T)) - flat)
