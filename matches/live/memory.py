"""Collects garbage when it costs the tables least, and hands memory back to the system once a crowd has gone."""

import ctypes
import gc
from contextlib import suppress

CROWD = 200
BEATS_A_FULL_COLLECTION = 600


class Tide:
    """Told of the number of sockets at every heartbeat. A full collection stops every table for a moment."""

    def __init__(self) -> None:
        self._high = self._last = self._beats = 0

    def note(self, sockets: int) -> None:
        self._high = max(self._high, sockets)
        self._beats += 1
        crowd_has_gone = self._high >= CROWD and self._last <= sockets < self._high // 4
        if crowd_has_gone or self._beats >= BEATS_A_FULL_COLLECTION:
            self._high, self._beats = sockets, 0
            gc.collect()
            with suppress(OSError, AttributeError):  # Only glibc has this, and needs it.
                ctypes.CDLL(None).malloc_trim(0)
        else:
            # A move frees as much as it makes, so Python would wait until every table's state was young.
            gc.collect(1)
        self._last = sockets
