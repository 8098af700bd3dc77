"""Measuring bots against each other, one round at a time."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from math import sqrt
from multiprocessing import Pipe, parent_process
from multiprocessing.connection import Connection, wait
from random import Random
from threading import Thread

from engine.bots.checked import BotFailed
from engine.bots.table import play_match
from engine.rules import Rules

_Z95 = 1.959964
_AT_ONCE = 2000
_BATCH = 4


def winners(names: Sequence[str], rules: Rules, rounds: int, seed: int, processes: int = 1) -> Iterator[int | None]:
    """For each round, the index in `names` of its winner, or None if it was blocked. Seats rotate.

    Each round has a seed of its own, so the number of processes changes nothing.
    """
    play = partial(_winner, names, rules, seed)
    if processes == 1:
        yield from map(play, range(rounds))
        return
    stopped, stop = Pipe(duplex=False)
    with stopped, stop, ProcessPoolExecutor(processes, initializer=_end_with_the_duel, initargs=(stopped,)) as pool:
        try:
            for first in range(0, rounds, _AT_ONCE):
                numbers = range(first, min(first + _AT_ONCE, rounds))
                # Not `pool.map`, which cancels what is left: Python 3.11 then trips over the processes that end.
                batches = [pool.submit(_each, play, numbers[at : at + _BATCH]) for at in range(0, len(numbers), _BATCH)]
                for batch in batches:
                    yield from batch.result()
        except BaseException:
            stop.send(None)
            raise


def _each(play: Callable[[int], int | None], numbers: range) -> list[int | None]:
    return list(map(play, numbers))


def _end_with_the_duel(stopped: Connection) -> None:
    """A bot may never return, so its process can't be left to finish when the duel is stopped or killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = parent_process()

    def watch() -> None:
        wait([stopped, parent.sentinel] if parent else [stopped])
        os._exit(1)

    Thread(target=watch, daemon=True).start()


def _winner(names: Sequence[str], rules: Rules, seed: int, number: int) -> int | None:
    seating = [(seat + number) % len(names) for seat in range(len(names))]
    rng = Random(f"{seed}:{number}")
    try:
        with redirect_stdout(sys.stderr):  # What a bot prints is no part of the report.
            _, state = play_match([names[index] for index in seating], rules, rng, opening={"bell": True})
    except BotFailed as failure:
        raise BotFailed(f"in round {number + 1}, {failure}") from None
    if state.left and state.points is None and state.status == "finished":  # All of its rivals resigned.
        return seating[state.staying[0]]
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
