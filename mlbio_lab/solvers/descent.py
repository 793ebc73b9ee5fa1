"""Go downhill by L-BFGS, which uses its last few gradients to judge the curve of the hill."""

from collections.abc import Callable
from typing import Any

import numpy as np
lazy from scipy.optimize import minimize

from ..core.arrays import Array
from ..core.threads import one_thread


def descend(
    loss_and_slope: Callable[[Any], tuple[float, Any]], start: Any, steps: int, n: int
) -> tuple[Any, float, int]:
    """From `start`, a named tuple of arrays: the lowest place found, its loss, and the steps taken.

    The loss is a sum over n samples.
    """
    ends = np.cumsum([0] + [part.size for part in start]).tolist()

    def unpack(flat: Array) -> Any:
        return type(start)(*(flat[i:j].reshape(a.shape) for a, i, j in zip(start, ends, ends[1:])))

    def mean_loss(flat: Array) -> tuple[float, Array]:
        loss, slope = loss_and_slope(unpack(flat))
        return loss / n, np.concatenate(slope, axis=None) / n

    options = {"maxiter": steps, "maxfun": 50 * steps, "gtol": 1e-4}
    with one_thread():
        flat = np.concatenate(start, axis=None)
        result = minimize(mean_loss, flat, jac=True, method="L-BFGS-B", options=options)
    return unpack(result.x), float(result.fun * n), int(result.nit)
