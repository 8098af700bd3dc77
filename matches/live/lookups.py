"""Database work for sockets. It has threads of its own, so that it waits behind no page."""

import asyncio
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar, TypeVarTuple

from django.db import InterfaceError, OperationalError, close_old_connections

from matches.common import errors

Question = TypeVar("Question")
Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")

MOST_AT_ONCE = 200
# Each answer sets a socket to work, and moves get a turn only between such slices.
WOKEN_AT_ONCE = 2


class Thread:
    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    async def run(self, read: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        def work() -> Answer:
            try:
                return read(*arguments)
            except (OperationalError, InterfaceError) as error:
                raise errors.unavailable() from error
            finally:
                close_old_connections()

        return await asyncio.get_running_loop().run_in_executor(self._executor, work)


class Batch(Generic[Question, Answer]):
    """Questions that arrive during one read share the next. One whose future is cancelled costs nothing."""

    def __init__(self, read: Callable[[list[Question]], Sequence[Answer]], longest_pause: float = 0.25) -> None:
        self._read = read
        self._longest_pause = longest_pause
        self._thread = Thread(read.__name__)
        self._waiting: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((question, future))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        try:
            while wanted := [each for each in self._waiting if not each[1].done()]:
                batch, self._waiting = wanted[:MOST_AT_ONCE], wanted[MOST_AT_ONCE:]
                seconds = await self._answer(batch)
                # A read costs much the same for one question as for dozens, so a trickle is left to gather.
                if len(self._waiting) < MOST_AT_ONCE:
                    await asyncio.sleep(min(self._longest_pause, 8 * seconds))
        finally:
            self._waiting, self._task = [], None

    async def _answer(self, batch: list[tuple[Question, asyncio.Future[Answer]]]) -> float:
        """Gives the seconds that the read took."""
        began = time.monotonic()
        try:
            answers = await self._thread.run(self._read, [question for question, _ in batch])
        except Exception as error:
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
            return time.monotonic() - began
        seconds = time.monotonic() - began
        for done, ((_, future), answer) in enumerate(zip(batch, answers, strict=True), 1):
            if not future.done():
                future.set_result(answer)
            if done % WOKEN_AT_ONCE == 0:
                await asyncio.sleep(0)
        return seconds
