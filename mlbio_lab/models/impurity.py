"""How mixed a node is, and how mixed a question leaves it."""

from collections.abc import Callable
from inspect import unwrap
from typing import Any

import numpy as np

from ..core.arrays import Array
from ..core.checks import checked_by

type Impurity = Callable[[Array], Array]


def _check(shares: Any) -> dict[str, Any]:
    """By hand, counts or labels may be given in place of shares."""
    p = np.asarray(shares)
    numbers = p.dtype.kind in "iuf" and p.ndim and (p >= 0).all()
    if not (numbers and np.allclose(p.sum(axis=-1), 1, atol=0.02)):  # 0.33 may stand for 1/3
        raise ValueError("Give each class's share, so that they sum to 1: counts / total.")
    return {"shares": p}


@checked_by(_check)
def gini(shares: Array) -> Array:
    """The chance that two samples drawn from the node, with replacement, differ in class."""
    return 1 - (shares**2).sum(axis=-1)


@checked_by(_check)
def entropy(shares: Array) -> Array:
    """In bits: 0 for a pure node, and 1 for two classes in equal shares."""
    bits = np.log2(1 / np.maximum(shares, 1e-300))  # the surprise of meeting each class
    return (shares * bits).sum(axis=-1)


def impurity_after(no: Array, yes: Array, impurity: Impurity) -> Array:
    """What a question leaves: the mean impurity of its two halves, each weighted by its size.

    `no` and `yes` hold the halves' class counts.
    """
    (n_no, shares_no), (n_yes, shares_yes) = size_and_shares(no), size_and_shares(yes)
    return (n_no * impurity(shares_no) + n_yes * impurity(shares_yes)) / (n_no + n_yes)


def size_and_shares(counts: Array) -> tuple[Array, Array]:
    size = counts.sum(axis=-1)
    return size, counts / size[..., None]


IMPURITIES: dict[str, Impurity] = {"gini": unwrap(gini), "entropy": unwrap(entropy)}
