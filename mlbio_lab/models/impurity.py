"""How mixed a node is, and how much less mixed a split leaves it."""

from collections.abc import Callable, Iterable
from functools import wraps

import numpy as np

from ..core.arrays import Array


def gini(shares: Array) -> Array:
    """The chance that two samples drawn from the node, with replacement, differ in class."""
    return 1 - np.sum(np.square(shares), axis=-1)


def entropy(shares: Array) -> Array:
    """In bits: 0 for a pure node, and 1 for two classes in equal shares."""
    return 0 - np.sum(_x_log_x(np.asarray(shares)), axis=-1)


# The gains below rank all the splits of all the nodes at once. `w_left` is the weight left of a
# split and `w` that of its node; `sums` gives the same pair for each class but the first.


def gini_gain(w_left: Array, w: Array, sums: Iterable[tuple[Array, Array]]) -> Array:
    """The fall in Gini impurity is sum(d^2) / (w_left w_right) over the classes, where d is how
    much more of the class went left than its share. For residuals, it is the fall in variance."""
    excesses = (left - w_left * (total / w) for left, total in sums)
    d = next(excesses)
    gain = d * d  # with two classes the other d is -d, which would only double every gain
    several = False
    for more in excesses:
        gain += more * more
        d += more
        several = True
    if several:
        gain += d * d  # the first class: the excesses add up to 0
    gain /= w_left * (w - w_left)
    return gain


def entropy_gain(w_left: Array, w: Array, sums: Iterable[tuple[Array, Array]]) -> Array:
    """The entropy of the node, less the weighted mean of its children's."""

    def term(left: Array, total: Array) -> Array:
        return _x_log_x(left / w) + _x_log_x((total - left) / w) - _x_log_x(total / w)

    gain, first_left, first_total = -term(w_left, w), w_left, w
    for left, total in sums:
        gain = gain + term(left, total)
        first_left, first_total = first_left - left, first_total - total
    return gain + term(first_left, first_total)


def _x_log_x(x: Array) -> Array:
    return x * np.log2(np.maximum(x, 1e-300))


IMPURITIES = {"gini": gini, "entropy": entropy}
GAINS = {"gini": gini_gain, "entropy": entropy_gain}


def checked(impurity: Callable[[Array], Array]) -> Callable[[Array], Array]:
    """The formula for use by hand, where counts or labels may be given in place of shares."""

    @wraps(impurity)
    def of_shares(shares: Array) -> Array:
        p = np.asarray(shares)
        numbers = p.dtype.kind in "iuf" and p.ndim and (p >= 0).all()
        if not (numbers and np.allclose(p.sum(axis=-1), 1, atol=0.02)):  # 0.33 may stand for 1/3
            raise ValueError("Give each class's share, so that they sum to 1: counts / total.")
        return impurity(p)

    return of_shares


gini, entropy = checked(gini), checked(entropy)  # type: ignore[assignment]
