from celery import shared_task
from django.db.models import QuerySet

from matches.tournaments.models import Stage, Tournament
from matches.tournaments.services import repeating, timers


@shared_task
def tick() -> None:
    timers.tick_all()


@shared_task
def repeat() -> None:
    repeating.repeat_due()


def running() -> QuerySet[Tournament]:
    """Beat sends `tick` only while there is one of these."""
    return Tournament.objects.filter(stage=Stage.RUNNING)
