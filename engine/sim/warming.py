"""Loading the simulator in the background, for a process that must not wait for the compiler."""

import logging
import os
import subprocess
import sys
from functools import cache
from threading import Event, Thread
from time import sleep

from engine.sim import FOLDER
from engine.sim.caching import alone, cache_folder

RETRY_SECONDS = 300
_loaded = Event()


def ready() -> bool:
    """Whether a rollout would start at once. The first call sets about loading, and none waits."""
    if not _loaded.is_set():
        _begin()
    return _loaded.is_set()


def load() -> None:
    """Rolls one round out, which loads the compiled code from its cache, or else compiles it."""
    if _loaded.is_set():
        return
    from engine import Rules, redact, start, view
    from engine.sim.knowledge import Knowledge
    from engine.sim.rollouts import Position

    state, events = start(Rules(), 2, 0, "00" * 32)
    knowledge = Knowledge(state.rules, 0)
    for event in events:
        knowledge.note(redact(event, 0))
    with alone():
        position = Position(knowledge, view(state, 0), 0)
        position.preferences([])
        position.roll_out([None], 1)
    _loaded.set()


@cache
def _begin() -> None:
    Thread(target=_compile_and_load, name="simulator", daemon=True).start()


def _compile_and_load() -> None:
    # The compiler is mostly Python, and in this process it would hold up every other thread.
    command, names = [sys.executable, "-m", __name__], {**os.environ, "NUMBA_CACHE_DIR": str(cache_folder().parent)}
    try:
        subprocess.run(command, cwd=FOLDER.parents[1], env=names, stdin=subprocess.DEVNULL, check=True)
        load()
    except Exception:
        logging.getLogger(__name__).exception("The simulator did not load, so expert moves as strong would.")
        sleep(RETRY_SECONDS)
        _begin.cache_clear()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)
    load()
