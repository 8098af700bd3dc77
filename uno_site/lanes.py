"""Bounds the requests in flight. The rest wait without a thread, and one that would wait too long is refused."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

# Threads take turns at one core with the event loop, which carries every move. More than this would gain nothing.
BUSY_AT_ONCE = 2
# A request that takes longer is probably waiting for something, so another may start beside it.
BUSY_SECONDS = 0.25
LONGEST_WAIT_SECONDS = 15
STALLED_SECONDS = 3
USUAL_SECONDS = 0.004


class Overloaded(Exception):
    pass


class Lane:
    def __init__(self, name: str, threads: int) -> None:
        self._executor = ThreadPoolExecutor(threads, name)
        self._free = threads
        self._busy: set[object] = set()
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._moved_at = 0.0
        # How long the line has lately taken to move up by one.
        self._seconds_each = USUAL_SECONDS
        self._watch: asyncio.TimerHandle | None = None

    async def run(self, work: Callable[[], T], gone: Callable[[], Awaitable[object]]) -> T:
        """Raises Overloaded, or ConnectionResetError if `gone` ends first. Either way the work has not begun."""
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[None] = loop.create_future()
        if not self._waiting:
            self._moved_at = time.monotonic()
            self._seconds_each = USUAL_SECONDS  # What the last line cost says nothing of this one.
        self._waiting.append(turn)
        self._move_up()
        try:
            await _wait_for(turn, gone)
            ageing = loop.call_later(BUSY_SECONDS, self._no_longer_busy, turn)
            try:
                return await loop.run_in_executor(self._executor, work)
            finally:
                ageing.cancel()
        finally:
            if not turn.cancel() and not turn.exception():
                self._free += 1
                self._no_longer_busy(turn)

    def _no_longer_busy(self, turn: object) -> None:
        self._busy.discard(turn)
        self._move_up()

    def _move_up(self) -> None:
        now, waiting = time.monotonic(), self._waiting
        while waiting and self._free and len(self._busy) < BUSY_AT_ONCE:
            if not (turn := waiting.popleft()).done():
                self._seconds_each += (now - self._moved_at - self._seconds_each) / 100
                self._moved_at = now
                self._free -= 1
                self._busy.add(turn)
                turn.set_result(None)
        is_stalled = now - self._moved_at >= STALLED_SECONDS
        while waiting and (is_stalled or len(waiting) * max(self._seconds_each, 0.001) > LONGEST_WAIT_SECONDS):
            if not (turn := waiting.pop()).done():
                turn.set_exception(Overloaded())
        if waiting and self._watch is None:
            self._watch = asyncio.get_running_loop().call_later(STALLED_SECONDS / 3, self._look_for_a_stall)

    def _look_for_a_stall(self) -> None:
        self._watch = None
        self._move_up()


async def _wait_for(turn: asyncio.Future[None], gone: Callable[[], Awaitable[object]]) -> None:
    if not turn.done():
        leaving: asyncio.Future[Any] = asyncio.ensure_future(gone())
        try:
            await asyncio.wait((turn, leaving), return_when=asyncio.FIRST_COMPLETED)
        finally:
            leaving.cancel()
        if not turn.done():
            raise ConnectionResetError
    turn.result()
