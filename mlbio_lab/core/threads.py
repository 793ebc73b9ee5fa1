"""Keep small linear algebra on one thread, where waking the others costs more than it saves."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import scipy.linalg  # noqa: F401  (loads SciPy's own BLAS, so that the controller finds it)
from threadpoolctl import ThreadpoolController


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def one_thread() -> AbstractContextManager[Any]:
    """Use as `with one_thread():`. The user's own setting returns afterwards."""
    return _blas().limit(limits=1)
