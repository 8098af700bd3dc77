"""Who in a queue should sit together. Pure."""

from collections.abc import Sequence
from typing import NamedTuple

FIRST_REACH = 50
REACH_PER_SECOND = 5


class Waiter(NamedTuple):
    user: int
    rating: int
    waited: float
    # Those whom this player blocks, or is blocked by.
    avoids: frozenset[int] = frozenset()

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
        near = _at_peace(chooser, free)
        if len(near) < size:
            continue
        at = near.index(chooser)
        starts = range(max(0, at - size + 1), min(at, len(near) - size) + 1)
        spread, start = min((near[start + size - 1].rating - near[start].rating, start) for start in starts)
        if spread <= chooser.reach:
            tables.append(near[start : start + size])
            for seated in tables[-1]:
                free.remove(seated)
    return tables


def _at_peace(chooser: Waiter, free: list[Waiter]) -> list[Waiter]:
    """`free`, with no block left between any two. Of two who avoid each other, the one nearer the chooser stays."""
    wary = [waiter for waiter in free if waiter.avoids]
    left_out: set[int] = set()
    for waiter in sorted(wary, key=lambda waiter: (waiter != chooser, abs(waiter.rating - chooser.rating))):
        if waiter.user not in left_out:
            left_out |= waiter.avoids
    return [waiter for waiter in free if waiter.user not in left_out]
