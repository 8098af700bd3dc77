"""Celery's queues inside PostgreSQL, for a site with no Redis."""

from collections.abc import Iterable

import psycopg
from pgmq.install import get_embedded_install_sql, get_embedded_sql_version
from psycopg import sql


def install(conninfo: str, queues: Iterable[str]) -> None:
    """Installs PGMQ as plain SQL, which needs no extension. Messages are only reminders, so an upgrade drops them."""
    version = f"PGMQ {get_embedded_sql_version()}"
    with psycopg.connect(conninfo) as connection:
        connection.execute("SELECT pg_advisory_xact_lock(hashtext('uno-site queues'))")
        found = connection.execute("SELECT obj_description(oid) FROM pg_namespace WHERE nspname = 'pgmq'").fetchone()
        if found and found != (version,) and str(found[0]).startswith("PGMQ "):
            connection.execute("DROP SCHEMA pgmq CASCADE")
            found = None
        if not found:  # Otherwise the host installed it, and keeps it.
            connection.execute(get_embedded_install_sql().encode())
            connection.execute(sql.SQL("COMMENT ON SCHEMA pgmq IS {}").format(version))
        made = {name for (name,) in connection.execute("SELECT queue_name FROM pgmq.list_queues()")}
        for queue in set(queues) - made:
            # Unlogged, so that an idle site writes next to nothing to disk.
            connection.execute("SELECT pgmq.create_unlogged(%s)", [queue])
            table = sql.Identifier("pgmq", f"q_{queue}")
            connection.execute(sql.SQL("ALTER TABLE {} SET (vacuum_truncate = off)").format(table))
