"""How much of the bots' worker `expert` may take, so that its searches hold up no other table."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock, Semaphore
from time import monotonic

WARN_EVERY_SECONDS = 600
# One search runs and one waits, which leaves the quick bots the queue's other threads, and the clock a core.
_places = Semaphore(2)
_searching = Lock()


@contextmanager
def level_to_play(level: str) -> Iterator[str]:
    """Think inside it. An `expert` that finds no place moves as `strong` would, and so is never late."""
    if level != "expert":
        yield level
    elif _places.acquire(blocking=False):
        try:
            with _searching:
                yield level
        finally:
            _places.release()
    else:
        _warn_once_in(monotonic() // WARN_EVERY_SECONDS)
        yield "strong"


@lru_cache(maxsize=1)
def _warn_once_in(period: float) -> None:
    logging.getLogger(__name__).warning("Too many experts are thinking at once, so some move as strong would.")
