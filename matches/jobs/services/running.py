"""The worker's side. A job is held by a lock that goes with its connection, so a crash frees it at once."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.db.models import QuerySet
from django.db.models.functions import Now
from django.utils import translation
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from matches.common.errors import Refused
from matches.jobs.models import Job
from matches.jobs.services import files

logger = logging.getLogger(__name__)
T = TypeVar("T")

# A job that was there at so many crashes is taken for their cause.
MOST_ATTEMPTS = 5
PAUSE_AFTER_AN_ERROR = timedelta(minutes=1)
KEPT = timedelta(hours=1)
MOST_KEPT = 100
GIVEN_UP_AFTER = timedelta(days=1)
_LOCKS = 0x756E6F4A


def unfinished() -> QuerySet[Job]:
    return Job.objects.filter(finished_at=None).order_by("created_at")


def due() -> QuerySet[Job]:
    return unfinished().filter(not_before__lte=Now())


def run_due() -> None:
    while any(run_if_free(job) for job in due()):
        pass


def run_if_free(job: Job) -> bool:
    with lock(job.series) as is_ours:
        if not (is_ours and due().filter(pk=job.pk).exists()):
            return False
        job.refresh_from_db()
        _change(job, attempts=job.attempts + 1)
        with translation.override(job.language):
            _run(job)
    prune()
    return True


def _run(job: Job) -> None:
    try:
        if job.attempts > MOST_ATTEMPTS and not job.must_finish:
            raise RuntimeError("its worker died every time")
        result = import_string(job.function)(job, **job.arguments)
    except (OperationalError, InterfaceError):
        raise  # The database is at fault, not the job.
    except Exception as error:
        if job.must_finish or not isinstance(error, Refused):
            logger.exception("The job %s failed.", job.function)
            error = Refused("server_error", _("Something went wrong on the server."), 500)
        if job.must_finish:
            return _change(job, not_before=Now() + PAUSE_AFTER_AN_ERROR)
        _change(job, finished_at=Now(), error=[error.code, error.message, error.status])
        files.drop(job)
    else:
        _change(job, finished_at=Now(), percent=100, result=result)


def report(job: Job, done: int, total: int) -> None:
    """Pages see it once it is committed, so call it outside any long transaction."""
    if (percent := min(99, 100 * done // max(total, 1))) != job.percent:
        _change(job, percent=percent)


def reporting(job: Job, items: Iterable[T], total: int) -> Iterator[T]:
    for done, item in enumerate(items):
        report(job, done, total)
        yield item


def prune() -> None:
    finished = Job.objects.filter(finished_at__isnull=False)
    kept = finished.filter(finished_at__gt=Now() - KEPT).order_by("-finished_at")[:MOST_KEPT]
    finished.exclude(pk__in=kept.values("pk")).delete()
    unfinished().filter(must_finish=False, created_at__lt=Now() - GIVEN_UP_AFTER).delete()


def _change(job: Job, **fields: Any) -> None:
    Job.objects.filter(pk=job.pk).update(**fields)
    vars(job).update(fields)


@contextmanager
def lock(series: str) -> Iterator[bool]:
    """Whether this worker has it to itself."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s, hashtext(%s))", [_LOCKS, series])
        (is_ours,) = cursor.fetchone()
    try:
        yield is_ours
    finally:
        if is_ours:
            with suppress(OperationalError, InterfaceError), connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s, hashtext(%s))", [_LOCKS, series])
