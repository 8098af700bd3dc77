"""Partners. With T teams, seat s is in team s mod T. Without partners, each seat is a team of one.

>>> of_seats(Rules(team_size=2), 6), partners(Rules(team_size=2), 6, 1)
((0, 1, 2, 0, 1, 2), [4])
"""

from collections.abc import Sequence
from typing import TypeVar

from engine.rules import Rules

T = TypeVar("T")


def of_seats(rules: Rules, seats: int) -> tuple[int, ...]:
    return tuple(range(seats // rules.team_size)) * rules.team_size


def together(rules: Rules, seats: int, one: int, other: int) -> bool:
    """Whether two seats are in one team, as a seat is with itself."""
    return (one - other) % (seats // rules.team_size) == 0


def partners(rules: Rules, seats: int, seat: int) -> list[int]:
    return [other for other in range(seats) if other != seat and together(rules, seats, seat, other)]


def seating(teams: Sequence[Sequence[T]]) -> list[T]:
    """The members of equal teams, in the order of seats that makes them partners.

    >>> seating(["Aa", "Bb"])
    ['A', 'B', 'a', 'b']
    """
    return [member for members in zip(*teams, strict=True) for member in members]
