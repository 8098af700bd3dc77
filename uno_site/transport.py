"""kombu's PGMQ transport, connecting exactly as the rest of the site does.

The stock client rebuilds its connection string from five unquoted fields. That loses `sslmode` and every other option,
and breaks on a password with a space in it.
"""

from django.conf import settings
from kombu.transport import pgmq
from pgmq import PGMQueue
from psycopg_pool import ConnectionPool


class Client(PGMQueue):  # type: ignore[no-untyped-call]
    def _init_pool(self) -> None:
        self.pool = ConnectionPool(settings.DATABASE_CONNINFO, min_size=1, max_size=4, timeout=2, open=True)


class Transport(pgmq.Transport):
    def _create_pgmq_client(self) -> PGMQueue:
        return Client(conn_string=settings.DATABASE_CONNINFO, init_extension=False)
