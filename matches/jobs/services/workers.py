"""Which workers are running. Each leaves a mark from a thread of its own, so a busy one still counts."""

import threading
import time
from contextlib import suppress
from datetime import timedelta
from typing import Any

import psycopg
from django.conf import settings
from django.db.models import QuerySet
from django.db.models.functions import Now

from matches.jobs.models import Worker

MARK_SECONDS = 3
RETRY_SECONDS = 0.5
STALLED = timedelta(seconds=10)
_MARK = "INSERT INTO jobs_worker (name, seen_at) VALUES (%s, now()) ON CONFLICT (name) DO UPDATE SET seen_at = now()"


def alive() -> QuerySet[Worker, Any]:
    """Their names."""
    return Worker.objects.filter(seen_at__gt=Now() - STALLED).values_list("name", flat=True)


def keep_marking(name: str) -> None:
    threading.Thread(target=_mark_for_ever, args=[name], daemon=True).start()


def _mark_for_ever(name: str) -> None:
    while True:
        with suppress(psycopg.Error), psycopg.connect(settings.DATABASE_CONNINFO, autocommit=True) as link:
            link.execute("SET synchronous_commit = off")
            while True:
                link.execute(_MARK, [name])
                time.sleep(MARK_SECONDS)
        time.sleep(RETRY_SECONDS)
