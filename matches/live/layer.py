"""A channel layer on PostgreSQL's LISTEN and NOTIFY, so that one machine needs no Redis."""

import asyncio
import threading
import uuid
from collections import defaultdict
from contextlib import suppress
from typing import Any

import orjson
import psycopg
from channels.layers import BaseChannelLayer
from django.conf import settings

TOPIC = "uno_layer"
RETRY_SECONDS = 0.5
CAPACITY = 10_000


class PostgresChannelLayer(BaseChannelLayer):
    """At most once, like Redis's PubSub layer: a process that isn't listening, or is far behind, misses messages."""

    extensions = ["groups"]

    def __init__(self) -> None:
        super().__init__()
        self._queues: dict[str, asyncio.Queue[dict[str, Any]]] = {}
        self._groups: defaultdict[str, set[str]] = defaultdict(set)
        self._listener: asyncio.Task[None] | None = None
        # A blocking connection serves any event loop, and a worker makes a new loop for every message.
        self._sender: psycopg.Connection[Any] | None = None
        self._sending = threading.Lock()

    async def new_channel(self, prefix: str = "specific") -> str:
        channel = f"{prefix}.{uuid.uuid4().hex}"
        self._queues[channel] = asyncio.Queue(CAPACITY)
        if self._listener is None or self._listener.done():
            self._listener = asyncio.create_task(self._listen())
        return channel

    async def receive(self, channel: str) -> dict[str, Any]:
        return await self._queues[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups[group].add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups[group].discard(channel)

    async def send(self, channel: str, message: dict[str, Any]) -> None:
        await asyncio.to_thread(self._notify, orjson.dumps([channel, message]).decode())

    group_send = send  # type: ignore[assignment]

    def _notify(self, payload: str) -> None:
        with self._sending:
            if self._sender:
                with suppress(psycopg.OperationalError):  # The server may have restarted since the last message.
                    self._sender.execute("SELECT pg_notify(%s, %s)", [TOPIC, payload])
                    return
            self._sender = psycopg.connect(settings.DATABASE_CONNINFO, autocommit=True)
            self._sender.execute("SET synchronous_commit = off")
            self._sender.execute("SELECT pg_notify(%s, %s)", [TOPIC, payload])

    async def _listen(self) -> None:
        while True:
            with suppress(psycopg.Error):
                async with await psycopg.AsyncConnection.connect(settings.DATABASE_CONNINFO, autocommit=True) as link:
                    await link.execute(f"LISTEN {TOPIC}")
                    async for notice in link.notifies():
                        self._deliver(*orjson.loads(notice.payload))
            await asyncio.sleep(RETRY_SECONDS)

    def _deliver(self, name: str, message: dict[str, Any]) -> None:
        for channel in self._groups.get(name) or self._queues.keys() & {name}:
            with suppress(asyncio.QueueFull):
                self._queues[channel].put_nowait(message)
