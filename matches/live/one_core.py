"""Keeps a crowded process's threads on one core, where the system lets it choose.

They run only by turns anyway. From different cores each turn costs more, and the event loop loses the interpreter to
another thread at every system call, so that a burst of frames holds up moves.
"""

import asyncio
import os
import threading
import time
from contextlib import suppress

import psutil

from matches.live.sockets import open_sockets

CROWD = 100
# A crowd that goes from one page to another has no sockets for a while.
LINGER_SECONDS = 30
HELD_SECONDS = 1.0
# Time for the system to move the event loop off a core that another process needs.
FREE_SECONDS = 0.01


async def hold_while_crowded() -> None:
    """Returns once there is no crowd."""
    until = 0.0
    while hasattr(os, "sched_setaffinity"):
        if open_sockets.total() >= CROWD:
            until = time.monotonic() + LINGER_SECONDS
        elif time.monotonic() > until:
            return
        allowed = os.sched_getaffinity(0)
        try:
            _confine({psutil.Process().cpu_num()})
            await asyncio.sleep(HELD_SECONDS)
        finally:
            _confine(allowed)
        await asyncio.sleep(FREE_SECONDS)


def _confine(cores: set[int]) -> None:
    for thread in threading.enumerate():
        with suppress(OSError):  # It has just ended.
            os.sched_setaffinity(thread.native_id or 0, cores)
