"""Chain steps into one model, so that cross-validation refits every step in every fold."""

from typing import Any, Self

from ..core.arrays import Labels, Table
from ..core.columns import with_names
from ..core.estimator import clone, takes_gaps
from ..core.groups import groups_of, with_groups
from ..core.wrapper import Wrapper, fit_with_groups, takes_groups


class Pipeline(Wrapper):
    """Transformers, then a classifier. `pipeline[-1]` is the classifier, fitted after `fit`.

    Fitting works on copies, so two pipelines can be built from the same steps.
    """

    def __init__(self, *steps: Any) -> None:
        self.steps = steps

    def fit(self, X: Table, y: Labels, groups: Labels = None) -> Self:
        self._inner()
        groups = groups_of(X, y, groups)
        X, y = with_groups(with_names(X), None), with_groups(y, None)
        with self._draft() as draft:
            *transformers, model = draft.steps = clone(self.steps)
            for step in transformers:
                X = _fit_transform(step, X, y, groups)
            draft.classes_ = fit_with_groups(model, X, y, groups).classes_
        return self

    def _prepare(self, X: Table) -> Table:
        self._check_fitted()
        X = with_names(X)
        for step in self.steps[:-1]:
            X = step.transform(X)
        return X

    def _outermost(self) -> Any:
        return self.steps[0]

    def _takes_gaps(self) -> bool:
        """Gaps must get through every step, up to one that fills them."""
        for step in self.steps:
            if not takes_gaps(step) or "Imputer" in type(step).__name__:
                return takes_gaps(step)
        return True

    def _inner(self) -> Any:
        if not self.steps or not hasattr(self.steps[-1], "predict"):
            raise TypeError("A Pipeline ends with a classifier: Pipeline(MinMaxScaler(), KNN()).")
        return self.steps[-1]

    def _parts(self) -> dict[str, Any]:
        parts: dict[str, Any] = {}
        for position, step in enumerate(self.steps):
            name = type(step).__name__.lower()
            if hasattr(step, "get_params") and not isinstance(step, type):
                parts[f"{name}{position}" if name in parts else name] = step
        return parts

    def __getitem__(self, position: int) -> Any:
        return self.steps[position]

    def __sklearn_clone__(self) -> Self:
        return type(self)(*clone(self.steps))

    def __repr__(self) -> str:
        return f"Pipeline({', '.join(map(repr, self.steps))})"


def _fit_transform(step: Any, X: Table, y: Labels, groups: Labels) -> Table:
    if not hasattr(step, "transform"):
        raise TypeError(f"{step!r} has no transform: it can only be a Pipeline's last step.")
    if groups is not None and (takes_groups(step) or hasattr(step, "cv")):
        return fit_with_groups(step, X, y, groups).transform(X)
    return step.fit_transform(X, y)
