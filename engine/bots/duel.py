"""Measuring bots against each other, one round at a time."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random

from engine.bots.table import play_match
from engine.rules import Rules

_Z95 = 1.959964


def winners(names: Sequence[str], rules: Rules, rounds: int, seed: int) -> Iterator[int | None]:
    """For each round, the index in `names` of its winner, or None if it was blocked. Seats rotate."""
    for number in range(rounds):
        seating = [(seat + number) % len(names) for seat in range(len(names))]
        rng = Random(f"{seed}:{number}")
        _, state = play_match([names[index] for index in seating], rules, rng, opening={"bell": True})
        yield None if state.winner is None else seating[state.winner]


def interval(wins: int, rounds: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate.

    >>> [round(bound, 4) for bound in interval(81, 263)]
    [0.2553, 0.3662]
    """
    middle = wins + _Z95**2 / 2
    reach = _Z95 * sqrt(wins * (rounds - wins) / rounds + _Z95**2 / 4)
    scale = rounds + _Z95**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)
