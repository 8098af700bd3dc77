"""PostgreSQL advisory locks. Each lasts until its transaction ends, so a process that dies holds none."""

from enum import IntEnum

from django.db import OperationalError, connection, transaction
from psycopg.errors import LockNotAvailable

_QUEUERS = 0x756E6F_4C


def take_for_queuer(user: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s, %s)", [_QUEUERS, user])


class Lock(IntEnum):
    RATINGS = 0x756E6F_4C01
    LADDERS = 0x756E6F_4C02
    ANCHORS = 0x756E6F_4C03
    PAIRS = 0x756E6F_4C04

    def take(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [self.value])

    def take_within(self, ms: int) -> bool:
        """Waits in line, so that a holder who takes it again and again must give way."""
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SELECT set_config('lock_timeout', %s, true)", [str(ms)])
                self.take()
                cursor.execute("SET LOCAL lock_timeout TO DEFAULT")
        except OperationalError as error:
            if isinstance(error.__cause__, LockNotAvailable):
                return False
            raise
        return True
