"""Beat's scheduler. A message costs far more than a query, so it sends only what has work to do and a worker."""

import logging
import time
from typing import Any

import psycopg
from celery import beat
from django.conf import settings
from django.db import OperationalError, connection
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from matches.jobs.services import workers

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.5


def _as_sql(rows: QuerySet[Any]) -> str:
    return connection.ops.compose_sql(*rows.order_by().query.sql_with_params())  # type: ignore[attr-defined,no-any-return]


class Scheduler(beat.Scheduler):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._ticks = 0
        # In ticks. What is sent every few seconds is due at once, so that the site is soon ready.
        self._sent_at = dict.fromkeys(settings.UNO_SCHEDULE, -10)
        self._query = ""
        self._link: psycopg.Connection[Any] | None = None

    def tick(self, *args: Any, **kwargs: Any) -> float:
        began = time.monotonic()
        self._ticks += 1
        try:
            served, *has_work = self._ask()
        except (psycopg.Error, OperationalError) as error:
            if self._link:
                logger.warning("Beat can't ask the database what is due: %s", type(error).__name__)
                self._link.close()
            self._link = None
            return TICK_SECONDS
        for (task, every), wanted in zip(settings.UNO_SCHEDULE.items(), has_work, strict=True):
            waited = (self._ticks - self._sent_at[task]) * TICK_SECONDS
            # Nothing piles up for a worker that is away, whatever the broker.
            if every.queue in served and waited >= (every.seconds if wanted else every.otherwise):
                self._sent_at[task] = self._ticks
                self.apply_entry(self.schedule[task], producer=self.producer)
        return max(0, began + TICK_SECONDS - time.monotonic())

    def _ask(self) -> tuple[Any, ...]:
        """The queues that have a worker, and then whether each task has work."""
        if not self._query:
            conditions = [
                f"EXISTS({_as_sql(import_string(every.only_if)())})" if every.only_if else "true"
                for every in settings.UNO_SCHEDULE.values()
            ]
            self._query = f"SELECT ARRAY({_as_sql(workers.alive())}), {', '.join(conditions)}"
            connection.close()
        self._link = self._link or psycopg.connect(settings.DATABASE_CONNINFO, autocommit=True)
        (row,) = self._link.execute(self._query.encode(), prepare=True).fetchall()
        return tuple(row)
