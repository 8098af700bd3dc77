from celery import shared_task

from matches.ladder.services import anchoring, queue, rating, seasons


@shared_task
def rate_results() -> None:
    rating.rate_if_free(recent_only=True)


@shared_task
def rate_scorepads() -> None:
    """A task of its own only so that beat can look for its work apart."""
    rating.rate_if_free(recent_only=True)


@shared_task
def rate_stragglers() -> None:
    rating.rate_if_free(recent_only=False)


@shared_task
def close_season() -> None:
    seasons.close_if_run_out()


@shared_task
def seat_queue() -> None:
    queue.seat_tables()


@shared_task
def resign_absent_bots() -> None:
    anchoring.resign_absent()
