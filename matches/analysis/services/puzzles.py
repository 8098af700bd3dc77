"""The daily puzzle. Once stored it stays as it is, so that everybody has the same one all day."""

from datetime import date, timedelta
from typing import Final

from django.utils import timezone

from engine.analysis.shapes import Puzzle
from matches import club
from matches.analysis.models import DailyPuzzle
from matches.analysis.services import working
from matches.jobs.models import Job
from matches.jobs.services import starting

# A page that was left open can still be answered.
KEPT: Final = timedelta(days=7)


def today() -> date:
    return timezone.localdate(timezone=club.current().zone)


def of(day: date) -> Puzzle | None:
    return DailyPuzzle.objects.filter(day=day, day__lte=today()).values_list("puzzle", flat=True).first()


def job_key(day: date) -> str:
    return starting.key_of("puzzle", day.isoformat())


def ask(day: date) -> None:
    if not DailyPuzzle.objects.filter(day=day).exists():
        working.start(make, {"day": day.isoformat()}, job_key(day), retry=False)


def make(job: Job, day: str) -> None:
    if not DailyPuzzle.objects.filter(day=day).exists():
        DailyPuzzle.objects.get_or_create({"puzzle": working.roll_out(job, {"seed": day})}, day=day)


def make_ahead() -> None:
    DailyPuzzle.objects.filter(day__lt=today() - KEPT).delete()
    for days in (0, 1):
        ask(today() + timedelta(days=days))
