"""A job's progress on a page: `templates/jobs/progress.html` draws what `follow_series` gives."""

from collections.abc import Collection
from typing import NamedTuple

from django.http import HttpRequest

from matches.jobs.services import running, waiting
from matches.live.topics import Key, Topic, follow


class Progress(NamedTuple):
    percent: int
    is_begun: bool
    worker_is_stopped: bool


def _progress(keys: Collection[Key]) -> dict[Key, Progress]:
    """By series: that of its oldest unfinished job."""
    jobs = running.unfinished().filter(series__in=[series for (series,) in keys]).reverse()
    found = list(jobs.values_list("series", "percent", "attempts"))
    is_stopped = bool(found) and waiting.worker_is_stopped()
    return {(series,): Progress(percent, attempts > 0, is_stopped) for series, percent, attempts in found}


JOBS = Topic("jobs", _progress, gap_seconds=0.5)


def follow_series(request: HttpRequest, series: str) -> Progress | None:
    """None if all its jobs are finished, and then the page follows nothing."""
    if not _progress([(series,)]):
        return None
    follow(request, JOBS, series)
    return _progress([(series,)]).get((series,))
