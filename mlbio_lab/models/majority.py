"""What a majority gains over one voter, when voters' mistakes are independent or shared."""

from typing import Any

import numpy as np
from scipy.special import gammaln

from ..core.arrays import Array
from ..core.checks import check_number


def right_votes(voters: Any, accuracy: float, correlation: float = 0.0) -> Array:
    """The chance that 0, 1, 2, ... of the voters are right; for a list of `voters`, a row each.

    Independent voters give the binomial distribution. Otherwise some cases are hard for all and
    some easy (the beta-binomial), so that being right has this `correlation` for any two voters.
    """
    for extreme in (np.min(voters), np.max(voters)):
        check_number("voters", extreme, 1, 10**6, whole=True)
    check_number("accuracy", accuracy, 0, 1)
    check_number("correlation", correlation, 0, 1)
    n, k = np.asarray(voters)[..., None], np.arange(np.max(voters) + 1)
    rho = min(correlation, 1 - 1e-15)

    def log_term(p: float) -> Array:  # at rho = 0, this is log(p^k / k!)
        with np.errstate(divide="ignore"):
            return np.append(0, np.log(p * (1 - rho) + k[:-1] * rho).cumsum()) - gammaln(k + 1)

    right, wrong = log_term(accuracy), log_term(1 - accuracy)[n - k]
    chance = np.exp(np.where(k <= n, right + wrong - log_term(1)[n], -np.inf))
    return chance / chance.sum(axis=-1, keepdims=True)


def majority_accuracy(voters: Any, accuracy: float, correlation: float = 0.0) -> Any:
    """The chance that most voters are right, for one number of `voters` or each of a list.
    A coin settles an even vote."""
    chance = right_votes(voters, accuracy, correlation)
    lead = 2 * np.arange(chance.shape[-1]) - np.asarray(voters)[..., None]
    right = (chance * np.heaviside(lead, 0.5)).sum(axis=-1).clip(0, 1)
    return right if right.ndim else float(right)
