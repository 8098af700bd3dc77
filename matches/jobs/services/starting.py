"""Asking for a job. It is stored in the caller's transaction, and beat finds it there."""

import hashlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models.functions import Now
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from matches.common.errors import Refused
from matches.jobs.models import Job
from matches.jobs.services import files, running
from matches.models import new_key

MOST_UNFINISHED = 20
RETRY_SECONDS = 10
FAILURE_STANDS = timedelta(minutes=1)


def key_of(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def path_of(function: Callable[..., Any]) -> str:
    return f"{function.__module__}.{function.__name__}"


def find(key: str) -> Job | None:
    return Job.objects.filter(key=key).exclude(error__isnull=False, finished_at__lt=Now() - FAILURE_STANDS).first()


def start(
    function: Callable[..., Any],
    arguments: dict[str, Any],
    *,
    key: str = "",
    series: str = "",
    must_finish: bool = False,
    file: bytes | None = None,
) -> Job:
    """A worker will call `function(job, **arguments)` in the present language, and keep what it returns or refuses.

    After a crash it is called again, so that must do no harm.
    """
    if key and (found := find(key)):
        return found
    if not must_finish and running.unfinished().filter(must_finish=False).count() >= MOST_UNFINISHED:
        raise busy()
    packed = None if file is None else files.pack(file)
    fields = {
        "function": path_of(function),
        "arguments": arguments,
        "language": get_language(),
        "series": series or new_key(),
        "must_finish": must_finish,
    }
    with transaction.atomic():
        if key:
            Job.objects.filter(key=key, error__isnull=False).delete()
            job, is_new = Job.objects.get_or_create(fields, key=key)
        else:
            job, is_new = Job.objects.create(**fields), True
        if is_new and packed is not None:
            files.put(job, packed)
    if not settings.UNO_JOBS_IN_WORKER:
        running.run_if_free(job)
    return job


def busy() -> Refused:
    message = _("The site is busy with other files just now. Try again in a moment.")
    return Refused("unavailable", message, 503, retry_seconds=RETRY_SECONDS)
