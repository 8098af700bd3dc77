"""Measuring bots against each other, one round at a time."""

import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random

from engine.bots.table import play_match
from engine.rules import Rules

_Z95 = 1.959964
_AT_ONCE = 2000


def winners(names: Sequence[str], rules: Rules, rounds: int, seed: int, processes: int = 1) -> Iterator[int | None]:
    """For each round, the index in `names` of its winner, or None if it was blocked. Seats rotate.

    Each round has a seed of its own, so the number of processes changes nothing.
    """
    play = partial(_winner, names, rules, seed)
    if processes == 1:
        yield from map(play, range(rounds))
        return
    # Only this process hears Ctrl-C, and it stops the others once they have played the few rounds in hand.
    pool = ProcessPoolExecutor(processes, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        for first in range(0, rounds, _AT_ONCE):
            yield from pool.map(play, range(first, min(first + _AT_ONCE, rounds)), chunksize=4)
    finally:
        pool.shutdown(cancel_futures=True)


def _winner(names: Sequence[str], rules: Rules, seed: int, number: int) -> int | None:
    seating = [(seat + number) % len(names) for seat in range(len(names))]
    rng = Random(f"{seed}:{number}")
    _, state = play_match([names[index] for index in seating], rules, rng, opening={"bell": True})
    return None if state.winner is None else seating[state.winner]


def interval(wins: int, rounds: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate.

    >>> [round(bound, 4) for bound in interval(81, 263)]
    [0.2553, 0.3662]
    """
    middle = wins + _Z95**2 / 2
    reach = _Z95 * sqrt(wins * (rounds - wins) / rounds + _Z95**2 / 4)
    scale = rounds + _Z95**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)
