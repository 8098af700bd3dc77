"""Hands memory back to the system once a crowd has gone."""

import ctypes
import gc
from contextlib import suppress

CROWD = 200


class Tide:
    """A full collection stops every table for a moment, so it waits until most sockets have closed and stayed so."""

    def __init__(self) -> None:
        self._high = self._last = 0

    def note(self, sockets: int) -> None:
        self._high = max(self._high, sockets)
        if self._high >= CROWD and self._last <= sockets < self._high // 4:
            self._high = sockets
            gc.collect()
            with suppress(OSError, AttributeError):  # Only glibc has this, and needs it.
                ctypes.CDLL(None).malloc_trim(0)
        self._last = sockets
