"""The server's time, in the log's unit: milliseconds since 1970."""

import time
from datetime import UTC, datetime

from django.db.models import BigIntegerField
from django.db.models.functions import Cast, Extract, Now

# By the database's clock.
IN_SQL = Cast(Extract(Now(), "epoch") * 1000, BigIntegerField())


def now() -> int:
    return time.time_ns() // 1_000_000


def as_datetime(ms: int) -> datetime:
    return datetime.fromtimestamp(ms / 1000, UTC)
