from celery import shared_task

from matches.tournaments import clock


@shared_task
def tick() -> None:
    clock.tick_all()
