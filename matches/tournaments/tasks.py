from celery import shared_task

from matches.tournaments.services import timers


@shared_task
def tick() -> None:
    timers.tick_all()
