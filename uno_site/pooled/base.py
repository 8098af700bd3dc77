"""Django's PostgreSQL backend for web processes, with a pool that gets over a restart at once.

Left alone, the pool has each request wait out its timeout while the server is down, and afterwards finds its dead
connections one by one, with a longer pause after each.
"""

from typing import Any

import psycopg
from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    in_doubt = True  # Shared by all threads.

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        pool: Any = self.pool
        if not DatabaseWrapper.in_doubt:
            connection = super().get_new_connection(conn_params)
            try:
                pool.check_connection(connection)
            except psycopg.OperationalError:
                DatabaseWrapper.in_doubt = True
                pool.putconn(connection)
            else:
                return connection
        psycopg.connect(**conn_params).close()  # Fails quickly while the server is down.
        pool.open()
        pool.drain()
        DatabaseWrapper.in_doubt = False
        return super().get_new_connection(conn_params)
