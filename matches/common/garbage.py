"""All tuning of the garbage collector. A collection stops every table, so a web process chooses when to have one."""

import ctypes
import gc
from contextlib import suppress

CROWD = 200
# A crowd that goes from one page to another is soon back.
BEATS_UNTIL_GONE = 5
BEATS_A_FULL_COLLECTION = 600


def collect_less_while_starting() -> None:
    """At the usual rate, collecting garbage is a sixth of a process's start."""
    gc.set_threshold(20_000, 20, 20)


def leave_to_the_heartbeat() -> None:
    """For a web process that has loaded its code, which no collection need look at again."""
    gc.freeze()
    gc.set_threshold(200_000)


class Collector:
    """Collects a little at every heartbeat, and hands memory back to the system once a crowd has gone."""

    def __init__(self) -> None:
        self._high = self._last = self._beats = self._beats_low = 0

    def collect(self, sockets: int) -> None:
        self._high = max(self._high, sockets)
        self._beats += 1
        self._beats_low = self._beats_low + 1 if self._high >= CROWD and sockets < self._high // 4 else 0
        crowd_has_gone = self._beats_low >= BEATS_UNTIL_GONE and self._last <= sockets
        if crowd_has_gone or self._beats >= BEATS_A_FULL_COLLECTION:
            self._high, self._beats = sockets, 0
            gc.collect()
            with suppress(OSError, AttributeError):  # Only glibc has this. It needs PYTHONMALLOC=malloc too.
                ctypes.CDLL(None).malloc_trim(0)
        else:
            # A move frees as much as it makes, so Python would wait until every table's state was young.
            gc.collect(1)
        self._last = sockets
