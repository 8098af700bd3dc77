"""A table's result, as an organiser gives it."""

from collections.abc import Sequence
from typing import TypeVar

Value = TypeVar("Value")


def places_by(totals: Sequence[int | None]) -> list[int | None]:
    """The highest total is first, equal ones tie, and None has no place.

    >>> places_by([120, None, 510, 120])
    [2, None, 1, 2]
    """
    scored = [total for total in totals if total is not None]
    return [None if total is None else 1 + sum(other > total for other in scored) for total in totals]


def by_side(values: Sequence[Value], sides: int, team_size: int) -> list[Value] | None:
    """From one value for each side, or one for each seat. None if it is neither, or if partners' differ.

    >>> by_side([1, 2, 1, 2], 2, 2), by_side([1, 2], 2, 2), by_side([1, 2, 2, 1], 2, 2)
    ([1, 2], [1, 2], None)
    """
    first = list(values[:sides])
    return first if len(first) == sides and list(values) in (first, first * team_size) else None
