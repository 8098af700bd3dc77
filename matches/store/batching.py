"""Runs work under asyncio. Whatever arrives while one statement is under way shares the next, and its fsync."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import psycopg
from django.conf import settings

from matches.common import errors
from matches.store import cache, statements
from matches.store.statements import Append, Read, Work

T = TypeVar("T")
logger = logging.getLogger(__name__)

MOST_AT_ONCE = 200
PATIENCE_SECONDS = 10
# Connections on which appends wait for a locked match, so that the shared statement doesn't. Each opens on first use.
LANES = 4
# These statements look rows up by key. A plan made while the tables were small would scan them ever after.
_PLANNING = """
SET jit = off; SET plan_cache_mode = force_generic_plan;
SET enable_seqscan = off; SET enable_mergejoin = off; SET enable_hashjoin = off
"""


class Connection:
    """One connection, opened when it is needed and again after it fails."""

    def __init__(self) -> None:
        self._open: psycopg.AsyncConnection[Any] | None = None

    async def fetch(self, sql: str, *arguments: object) -> list[Any]:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                if self._open is None:
                    self._open = await psycopg.AsyncConnection.connect(
                        settings.DATABASE_CONNINFO, autocommit=True, prepare_threshold=1
                    )
                    await self._open.execute(_PLANNING, prepare=False)
                return await (await self._open.execute(sql, arguments)).fetchall()
        except (psycopg.Error, TimeoutError) as error:
            if self._open:
                logger.warning("Lost a database connection: %s", type(error).__name__)
            await self.close()
            raise errors.unavailable() from error

    async def close(self) -> None:
        connection, self._open = self._open, None
        if connection:
            await connection.close()


class _Queue:
    def __init__(
        self,
        sql: str,
        argument: Callable[[Any], str],
        answers: Callable[[Any, list[Any]], Sequence[Any]],
        most: int = MOST_AT_ONCE,
    ) -> None:
        self.connection = Connection()
        self._sql, self._argument, self._answers, self._most = sql, argument, answers, most
        self._waiting: list[tuple[Read | Append, asyncio.Future[Any]]] = []
        self._sending: list[tuple[Read | Append, asyncio.Future[Any]]] = []
        self._task: asyncio.Task[None] | None = None
        self.answered: Callable[[list[Any], Sequence[Any]], None] = lambda requests, answers: None

    def ask(self, request: Read | Append) -> asyncio.Future[Any]:
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((request, future))
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return future

    def matches(self) -> list[str]:
        return [request.match_id for request, _ in self._sending + self._waiting]

    async def _drain(self) -> None:
        try:
            while self._waiting:
                self._sending, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
                await self._send(self._sending)
        finally:
            self._task, self._sending = None, []

    async def _send(self, batch: list[tuple[Read | Append, asyncio.Future[Any]]]) -> None:
        requests = [request for request, _ in batch]
        try:
            answers = self._answers(requests, await self.connection.fetch(self._sql, self._argument(requests)))
            self.answered(requests, answers)
        except Exception as error:
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
        else:
            for (_, future), answer in zip(batch, answers, strict=True):
                if not future.done():
                    future.set_result(answer)


class Runner:
    """Calls `committed` with each append once it is durable, even if whoever asked for it has gone."""

    def __init__(self, committed: Callable[[Append], None]) -> None:
        self._committed = committed
        self._reads = _Queue(statements.READ, statements.read_argument, statements.read_answers)
        self._appends = _Queue(statements.APPEND, statements.append_argument, statements.append_answers)
        self._lanes = [
            _Queue(statements.APPEND_ALONE, statements.append_argument, statements.append_answers, most=1)
            for _ in range(LANES)
        ]
        for queue in (self._appends, *self._lanes):
            queue.answered = self._tell

    async def run(self, work: Work[T]) -> T:
        answer = None
        while True:
            try:
                request = work.send(answer)
            except StopIteration as done:
                result: T = done.value
                return result
            answer = await (self._reads if type(request) is Read else self._appends).ask(request)
            if answer is None and type(request) is Append:
                answer = await self._lane_for(request.match_id).ask(request)

    def _lane_for(self, match_id: str) -> _Queue:
        """A match keeps to one lane, so that its moves stay in order and leave the other lanes free."""
        return min(self._lanes, key=lambda lane: (match_id not in lane.matches(), len(lane.matches())))

    def _tell(self, appends: list[Append], answers: Sequence[bool | None]) -> None:
        for append, added in zip(appends, answers, strict=True):
            if added:
                cache.remember(append.match_id, append.state)
                self._committed(append)

    async def close(self) -> None:
        for queue in (self._reads, self._appends, *self._lanes):
            await queue.connection.close()
