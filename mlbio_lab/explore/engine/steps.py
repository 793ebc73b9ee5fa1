"""Redo only the work that a change invalidates."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

Step = Callable[..., Any]


class Steps:
    """Functions whose arguments name inputs or other steps. Each remembers its last result."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = {step.__name__: step for step in steps}
        self._needs: dict[Step, list[str]] = {}
        self._last: dict[str, tuple[list[Any], Any]] = {}

    def get(self, name: str, inputs: dict[str, Any]) -> Any:
        if name in inputs:
            return inputs[name]
        step = self._steps[name]
        given = self.arguments(step, inputs)
        if name not in self._last or not same(given, self._last[name][0]):
            self._last.pop(name, None)  # frees the old result before the new one is made
            self._last[name] = given, step(*given)
        return self._last[name][1]

    def arguments(self, step: Step, inputs: dict[str, Any]) -> list[Any]:
        return [self.get(name, inputs) for name in self.needs(step)]

    def needs(self, step: Step) -> list[str]:
        if step not in self._needs:
            self._needs[step] = list(inspect.signature(step).parameters)
        return self._needs[step]

    def call(self, step: Step, inputs: dict[str, Any]) -> Any:
        """Run a function afresh, with the inputs and results that it names."""
        return step(*self.arguments(step, inputs))

    def copy(self) -> Steps:
        twin = Steps(self._steps.values())
        twin._needs, twin._last = self._needs, dict(self._last)
        return twin

    def forget(self) -> None:
        self._last.clear()


def same(these: list[Any], those: list[Any]) -> bool:
    """Numbers and strings count by value; anything else only if it is the very same object."""
    return all(
        a is b or (type(a) is type(b) and isinstance(a, int | float | str) and a == b)
        for a, b in zip(these, those)
    )


def same_values(these: dict[str, Any], those: dict[str, Any]) -> bool:
    return these.keys() == those.keys() and same([*these.values()], [those[n] for n in these])


def gather(name: str, inputs: list[str]) -> Step:
    """A step whose result is a dict of these inputs, for when their names are not known ahead."""

    def step(*values: Any) -> dict[str, Any]:
        return dict(zip(inputs, values))

    wanted = [inspect.Parameter(key, inspect.Parameter.POSITIONAL_ONLY) for key in inputs]
    step.__name__ = name
    step.__signature__ = inspect.Signature(wanted)  # type: ignore[attr-defined]
    return step
