"""One match's sockets in this process."""

import asyncio
from typing import Any, Protocol

from engine import State
from engine.log import Step
from matches.store import cache, loading
from matches.store.batching import Runner

RECENT_STEPS = 4
PAGE = 200


class Watcher(Protocol):
    seat: int | None
    user_id: int | None

    def wake(self) -> None: ...
    def beat(self) -> None: ...
    def look_again(self) -> None: ...
    def recheck(self) -> None: ...
    def announce(self, frame: dict[str, Any]) -> None: ...


class WatchedMatch:
    """Holds only the last few steps. A watcher that falls further behind reads the log, so nothing piles up."""

    def __init__(self, match_id: str, runner: Runner) -> None:
        self.match_id = match_id
        self.watchers: set[Watcher] = set()
        self.head = 0
        self.recent: dict[int, Step] = {}
        self._runner = runner
        self._reading: dict[int, asyncio.Task[list[Step]]] = {}

    def heard(self, head: int) -> None:
        if head > self.head:
            self.head = head
            for watcher in self.watchers:
                watcher.wake()

    def add(self, step: Step) -> None:
        self.recent[step.state.seq] = step
        if len(self.recent) > RECENT_STEPS:
            del self.recent[min(self.recent)]
        self.heard(step.state.seq)

    async def read(self, after: int, known: State | None) -> list[Step]:
        """The next steps, from the log. Watchers at the same place share one read."""
        if after not in self._reading:
            self._reading[after] = asyncio.create_task(self._read(after, known))
            self._reading[after].add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._reading[after])

    async def _read(self, after: int, known: State | None) -> list[Step]:
        try:
            steps = await self._runner.run(loading.steps(self.match_id, after, PAGE, known))
        finally:
            del self._reading[after]
        if steps:
            cache.remember(self.match_id, steps[-1].state)
            self.add(steps[-1])
        return steps
