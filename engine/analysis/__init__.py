"""Winning chances, and what each choice cost, from what a seat knew. docs/analysis.md gives the method.

This module, `shapes`, `moments`, `reasons` and `report` need only the standard library. The others import numba.
"""

from functools import cache
from pathlib import Path

from engine import sim


@cache
def version() -> str:
    """Changes with this code, the simulator and its weights, as an analysis may."""
    return f"{sim.digest(*sorted(Path(__file__).parent.glob('*.py')))}-{sim.version()}"
