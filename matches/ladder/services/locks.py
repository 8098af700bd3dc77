"""PostgreSQL advisory locks. Each lasts until its transaction ends, so a process that dies holds none."""

from enum import IntEnum

from django.db import connection


class Lock(IntEnum):
    RATINGS = 0x756E6F_4C01

    def take(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [self.value])

    def take_if_free(self) -> bool:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [self.value])
            return bool(cursor.fetchone()[0])
