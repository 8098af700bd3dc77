"""Who in a queue should sit together. Pure."""

from collections.abc import Sequence
from typing import NamedTuple

FIRST_REACH = 50
REACH_PER_SECOND = 5


class Waiter(NamedTuple):
    user: int
    rating: int
    waited: float

    @property
    def reach(self) -> float:
        """The widest spread of ratings that this player's table may have."""
        return FIRST_REACH + REACH_PER_SECOND * self.waited


def pair(waiters: Sequence[Waiter], size: int) -> list[list[Waiter]]:
    """Tables of `size`. Whoever has waited longest chooses first: the closest table that is within their reach."""
    free = sorted(waiters, key=lambda waiter: (waiter.rating, -waiter.waited))
    tables = []
    for chooser in sorted(waiters, key=lambda waiter: -waiter.waited):
        if len(free) < size or chooser not in free:
            continue
        at = free.index(chooser)
        starts = range(max(0, at - size + 1), min(at, len(free) - size) + 1)
        spread, start = min((free[start + size - 1].rating - free[start].rating, start) for start in starts)
        if spread <= chooser.reach:
            tables.append(free[start : start + size])
            del free[start : start + size]
    return tables
