"""How the simulator is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from engine.sim.caching import cache_folder

F = TypeVar("F", bound=Callable[..., Any])

# Nothing compiled allocates or divides by zero, so neither references nor divisors need watching.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inner(function: F) -> F:
    """For a function that only compiled code calls."""
    return register_jitable(**_OPTIONS)(function)


def entry(function: F) -> F:
    """For a function that Python calls. It is cached, and releases the GIL."""
    config: Any = numba.config
    usual, config.CACHE_DIR = config.CACHE_DIR, str(cache_folder())
    try:
        return cast(F, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = usual
