from celery import shared_task

from matches import results, timeouts

# Beat sends a sweep every 500 ms.
LINGER_MS = 400


@shared_task
def sweep() -> None:
    timeouts.sweep(LINGER_MS)


@shared_task
def record_results() -> None:
    results.record_pending()
