"""Jobs that roll rounds out. They are one series, so together they never take more than one core."""

import json
import subprocess
import sys
from collections.abc import Callable, Collection
from typing import IO, Any, Final, NamedTuple, cast

from django.conf import settings
from django.utils.translation import gettext as _

from matches.common.errors import Refused
from matches.jobs.models import Job
from matches.jobs.services import running, starting, waiting

SERIES: Final = "analysis"
COMMAND = (sys.executable, "-m", "matches.analysis.rollouts")


class Progress(NamedTuple):
    """As `jobs/progress.html` reads it."""

    percent: int
    is_begun: bool
    worker_is_stopped: bool
    has_failed: bool


def start(function: Callable[..., None], arguments: dict[str, Any], key: str, *, retry: bool) -> None:
    """For a result that is missing, so a job that once made it stands for nothing. A failure stands for a minute."""
    finished = Job.objects.filter(key=key, finished_at__isnull=False)
    (finished if retry else finished.filter(error__isnull=True)).delete()
    starting.start(function, arguments, key=key, series=SERIES)


def progress(keys: Collection[str]) -> dict[str, Progress]:
    """Of the jobs that wait, run or have failed."""
    jobs = Job.objects.filter(key__in=keys).exclude(finished_at__isnull=False, error__isnull=True)
    found = list(jobs.values_list("key", "percent", "attempts", "error"))
    is_stopped = bool(found) and waiting.worker_is_stopped()
    return {key: Progress(percent, attempts > 0, is_stopped, bool(error)) for key, percent, attempts, error in found}


def failed() -> Refused:
    message = _("Something went wrong on the server while this was being worked out.")
    return Refused("server_error", message, 500, retry_seconds=starting.FAILURE_STANDS.seconds)


def roll_out(job: Job, asked: dict[str, Any]) -> Any:
    """See `rollouts.py`. It has the worker's low priority, and writes its errors to the worker's log."""
    result = None
    with subprocess.Popen(COMMAND, cwd=settings.BASE_DIR, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        with cast(IO[bytes], child.stdin) as sent:
            sent.write(json.dumps(asked).encode())
        for line in child.stdout or ():
            if isinstance(result := json.loads(line), int):
                running.report(job, result, 100)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, COMMAND)
    return result
