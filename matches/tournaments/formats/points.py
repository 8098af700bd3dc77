"""What a place at a table is worth. Fractions keep equal scores equal, however they were added up."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache


def default_points(table_size: int) -> list[int]:
    """A point for each player beaten."""
    return list(range(table_size - 1, -1, -1))


@lru_cache(maxsize=256)
def scaled(points: tuple[Fraction, ...], seats: int) -> tuple[Fraction, ...]:
    """The points for each place at a table of `seats`, with the same average as a full table.

    First of three is the top third of the table, so it earns the average of the top third of the full scale.

    >>> [float(value) for value in scaled((Fraction(3), Fraction(2), Fraction(1), Fraction(0)), 3)]
    [2.75, 1.5, 0.25]
    """
    full = len(points)
    slices = [value for value in points for _ in range(seats)]
    return tuple(sum(slices[place * full : (place + 1) * full], Fraction()) / full for place in range(seats))


def award(points: tuple[Fraction, ...], places: Sequence[int]) -> list[Fraction]:
    """The points for each seat. Seats that tie share the places that they cover."""
    scale = scaled(points, len(places))
    order = sorted(places)
    shares = {place: scale[order.index(place) :][: order.count(place)] for place in set(places)}
    return [sum(shares[place], Fraction()) / len(shares[place]) for place in places]


def show(value: Fraction | float) -> str:
    return f"{float(value):.3f}".rstrip("0").rstrip(".")
