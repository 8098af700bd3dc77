from celery import shared_task

from matches.ladder.services import queue, rating


@shared_task
def rate_results() -> None:
    rating.rate_if_free(recent_only=True)


@shared_task
def rate_stragglers() -> None:
    rating.rate_if_free(recent_only=False)


@shared_task
def seat_queue() -> None:
    queue.seat_tables()
