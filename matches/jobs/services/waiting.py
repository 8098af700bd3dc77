"""For a route that answers with a job's outcome. Its thread sleeps meanwhile, and holds no database connection."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic, sleep

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from matches.common.errors import Refused
from matches.jobs.models import Job
from matches.jobs.services import starting, workers

MOST_WAITING = 4
# Under the time for which deploy/nginx.conf waits.
LONGEST_SECONDS = 60
LOOK_SECONDS = 0.2

_places = threading.BoundedSemaphore(MOST_WAITING)


def outcome(start: Callable[[], Job]) -> Job:
    """Starts a job and gives it once it is finished, or raises a 503. Nothing is started that can't be waited for."""
    with _place():
        _needs_a_worker()
        job = _wait(start(), LONGEST_SECONDS)
    if not job.finished_at:
        message = _("This is taking a while, and the work goes on. Ask again in a moment.")
        raise Refused("unavailable", message, 503, retry_seconds=starting.RETRY_SECONDS)
    return job


def briefly(job: Job, seconds: float) -> Job:
    """For a page, which shows the job's progress if it is not finished by then."""
    with suppress(Refused), _place():
        return _wait(job, seconds)
    return job


def worker_is_stopped() -> bool:
    return settings.UNO_JOBS_IN_WORKER and "jobs" not in workers.alive()


def _needs_a_worker() -> None:
    if worker_is_stopped():
        message = _("The site's worker for files is not running. Try again later, or tell whoever hosts the site.")
        raise Refused("unavailable", message, 503, retry_seconds=starting.RETRY_SECONDS)


def _wait(job: Job, seconds: float) -> Job:
    give_up = monotonic() + seconds
    while not job.finished_at and monotonic() < give_up:
        _needs_a_worker()
        connection.close()  # Back to the pool.
        sleep(LOOK_SECONDS)
        job.refresh_from_db()
    return job


@contextmanager
def _place() -> Iterator[None]:
    if not _places.acquire(blocking=False):
        raise starting.busy()
    try:
        yield
    finally:
        _places.release()
