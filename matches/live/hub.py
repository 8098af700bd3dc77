"""The matches that this process has sockets for. Each learns of a move directly, by the doorbell or the heartbeat."""

import asyncio
import logging
import uuid
from collections.abc import Awaitable, Callable
from itertools import count

from channels.layers import get_channel_layer

from engine.log import Step
from matches.common import doorbell, server_time
from matches.common.errors import Refused
from matches.common.garbage import Collector
from matches.live import club_copy, one_core
from matches.live.followers import followers
from matches.live.sockets import open_sockets
from matches.live.watched import WatchedMatch, Watcher
from matches.service import roster, sweep
from matches.store import cache
from matches.store.batching import Connection, Runner
from matches.store.statements import Append

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 1
BEATS_A_ROLL_CALL = 10
RING_GAP_SECONDS = 0.02
# Each web process says hello every second. One that has heard no other for this long has nobody to ring.
ALONE_AFTER_MS = 60_000

_HEADS = "SELECT id, head FROM matches_match WHERE id = ANY(string_to_array(%s, ','))"
_PRESENCE = """
UPDATE matches_seat s
SET online_until = CASE WHEN p.here THEN now() + %s END, arrived_at = coalesce(s.arrived_at, now())
FROM unnest(%s::text[], %s::bigint[], %s::boolean[]) AS p(match_id, user_id, here)
WHERE s.id = (
    SELECT id FROM matches_seat WHERE match_id = p.match_id AND user_id = p.user_id FOR NO KEY UPDATE SKIP LOCKED)
RETURNING s.match_id
"""


class Hub:
    def __init__(self) -> None:
        self.runner = Runner(self._committed)
        self.watched: dict[str, WatchedMatch] = {}
        self._connection = Connection()
        self._garbage = Collector()
        self._name = uuid.uuid4().hex
        self._other_heard_at = 0
        self._unrung: dict[str, int] = {}
        self._moved = asyncio.Event()
        self._came_or_went: set[tuple[str, int]] = set()
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        own = (self._listen, self._greet, self._ring, self._beat)
        jobs = (*own, followers.keep_told, club_copy.keep_fresh, one_core.hold_while_crowded)
        self._tasks = [asyncio.create_task(_forever(job)) for job in jobs]

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.runner.close()
        await self._connection.close()

    def enter(self, match_id: str, watcher: Watcher) -> WatchedMatch:
        if match_id not in self.watched:
            self.watched[match_id] = WatchedMatch(match_id, self.runner)
        self.watched[match_id].watchers.add(watcher)
        self.note_presence(match_id, watcher)
        return self.watched[match_id]

    def leave(self, match: WatchedMatch, watcher: Watcher) -> None:
        match.watchers.discard(watcher)
        self.note_presence(match.match_id, watcher)
        if not match.watchers:
            del self.watched[match.match_id]
            cache.drop(match.match_id)

    def note_presence(self, match_id: str, watcher: Watcher) -> None:
        if watcher.seat is not None and watcher.user_id is not None:
            self._came_or_went.add((match_id, watcher.user_id))

    def _committed(self, append: Append) -> None:
        if match := self.watched.get(append.match_id):
            match.add(Step(append.state, append.events))
        if append.state.now - self._other_heard_at < ALONE_AFTER_MS:
            self._unrung[append.match_id] = append.state.seq
            self._moved.set()

    async def _ring(self) -> None:
        """Moves that come close together share a ring."""
        while await self._moved.wait():
            self._moved.clear()
            heads, self._unrung = self._unrung, {}
            for message in doorbell.moved_messages(heads):
                await doorbell.ring(message)
            await asyncio.sleep(RING_GAP_SECONDS)

    async def _greet(self) -> None:
        await doorbell.ring({"type": "hello", "from": self._name})

    async def _listen(self) -> None:
        layer = get_channel_layer()
        assert layer is not None
        channel = await layer.new_channel()
        await layer.group_add(doorbell.GROUP, channel)
        while True:
            self._answer(await layer.receive(channel))

    def _answer(self, message: doorbell.Message) -> None:
        match message["type"]:
            case "moved":
                self._heard(message["heads"])
            case "hello" if message["from"] != self._name:
                self._other_heard_at = server_time.now()
            case "seating":
                followers.wake()
                for watcher in self._watchers(message["matches"]):
                    watcher.look_again()
            case "announce":
                for watcher in self._watchers([message["match"]]):
                    watcher.announce(message["frame"])
            case "club":
                club_copy.changed.set()
            case "recheck":
                followers.recheck(message["user"])
                for watcher in self._watchers(list(self.watched)):
                    if watcher.user_id == message["user"]:
                        watcher.recheck()

    def _heard(self, heads: dict[str, int]) -> None:
        for match_id, head in heads.items():
            if match := self.watched.get(match_id):
                match.heard(head)

    def _watchers(self, match_ids: list[str]) -> list[Watcher]:
        return [watcher for each in match_ids if each in self.watched for watcher in self.watched[each].watchers]

    async def _beat(self) -> None:
        """A lost last ring leaves no gap to notice, so the heads are read anyway."""
        for beat in count():
            await self._connection.fetch(sweep.mark("served_at"), server_time.now())
            if self.watched:
                self._heard(dict(await self._connection.fetch(_HEADS, ",".join(self.watched))))
            # Each match has its own beat in ten for the roll call, so that the work is spread out.
            called = [each for each in self.watched if hash(each) % BEATS_A_ROLL_CALL == beat % BEATS_A_ROLL_CALL]
            for watcher in self._watchers(called):
                watcher.beat()
            await self._record_presence(called)
            self._garbage.collect(open_sockets.total())
            await asyncio.sleep(HEARTBEAT_SECONDS)

    async def _record_presence(self, called: list[str]) -> None:
        changed, self._came_or_went = self._came_or_went, set()
        here = {
            (match_id, watcher.user_id)
            for match_id in {*called, *(match_id for match_id, _ in changed)}
            for watcher in self._watchers([match_id])
            if watcher.seat is not None and watcher.user_id is not None
        }
        if seats := [(*seat, seat in here) for seat in here | changed]:
            await self._connection.fetch(_PRESENCE, roster.ONLINE_FOR, *map(list, zip(*seats, strict=True)))
        matches = list({match_id for match_id, _ in changed})
        for first in range(0, len(matches), doorbell.MATCHES_A_RING):
            await doorbell.ring({"type": "seating", "matches": matches[first : first + doorbell.MATCHES_A_RING]})


async def _forever(job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await job()
        except Refused:
            pass  # The database is down, which has been logged.
        except Exception as error:
            logger.warning("%s failed, and starts again: %r", job.__name__, error)
        await asyncio.sleep(HEARTBEAT_SECONDS)


hub = Hub()
