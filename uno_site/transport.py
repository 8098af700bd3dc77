"""A kombu transport on PGMQ's queues, for a site with no Redis.

kombu's own polls, runs expired messages, and loses `sslmode` and every other option of the connection string. This one
sleeps until it is notified. A message is deleted as it is read, because every message here is only a reminder.
"""

import time
from collections.abc import Callable
from multiprocessing.connection import wait
from queue import Empty
from typing import Any

import psycopg
from django.conf import settings
from kombu.transport import virtual
from kombu.utils.json import dumps
from psycopg import sql

_SEND = "SELECT pgmq.send(%s::text, %s::jsonb), pg_notify(%s, '')"
_TAKE = """
WITH expired AS (
    DELETE FROM {table} WHERE msg_id IN (SELECT msg_id FROM {table} WHERE {expired} FOR UPDATE SKIP LOCKED)
)
DELETE FROM {table}
WHERE msg_id = (SELECT msg_id FROM {table} WHERE ({expired}) IS NOT TRUE ORDER BY msg_id LIMIT 1 FOR UPDATE SKIP LOCKED)
RETURNING message
"""
_EXPIRED = sql.SQL("(message -> 'headers' ->> 'expires')::timestamptz < now()")


def _topic(queue: str) -> str:
    return f"uno_queue_{queue}"


class Channel(virtual.Channel):
    connection: Any
    do_restore = False

    def basic_consume(self, queue: str, *args: Any, **kwargs: Any) -> Any:
        self.connection.link.execute(sql.SQL("LISTEN {}").format(sql.Identifier(_topic(queue))))
        self.connection.may_have_messages = True
        return super().basic_consume(queue, *args, **kwargs)

    def _put(self, queue: str, message: dict[str, Any], **kwargs: Any) -> None:
        self.connection.link.execute(_SEND, [queue, dumps(message), _topic(queue)])

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        take = sql.SQL(_TAKE).format(table=sql.Identifier("pgmq", f"q_{queue}"), expired=_EXPIRED)
        if found := self.connection.link.execute(take).fetchone():
            return found[0]
        raise Empty

    def _purge(self, queue: str) -> int:
        return int(self.connection.link.execute("SELECT pgmq.purge_queue(%s)", [queue]).fetchone()[0])


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "pgmq"
    connection_errors = (*virtual.Transport.connection_errors, psycopg.OperationalError, psycopg.InterfaceError)

    cycle: Any
    _deliver: Callable[..., None]
    link: psycopg.Connection[Any]
    may_have_messages = False

    def establish_connection(self) -> Any:
        self.link = psycopg.connect(settings.DATABASE_CONNINFO, autocommit=True)
        return super().establish_connection()

    def close_connection(self, connection: Any) -> None:
        super().close_connection(connection)
        self.link.close()

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        """Delivers one message. The queues are read again until they are empty, and then not before a notification."""
        give_up = None if timeout is None else time.monotonic() + timeout
        while True:
            if self.may_have_messages:
                try:
                    self.cycle.get(self._deliver)
                    return
                except Empty:
                    self.may_have_messages = False
            self.may_have_messages = bool(list(self.link.notifies(timeout=0)))
            left = None if give_up is None else max(0, give_up - time.monotonic())
            # psycopg's own wait wakes ten times a second.
            if not (self.may_have_messages or wait([self.link.fileno()], left)):
                raise TimeoutError
