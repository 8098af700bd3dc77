from celery import shared_task

from matches.service import results
from matches.service.sweep import handle_due

# Beat sends a sweep every 500 ms.
LINGER_MS = 400


@shared_task
def sweep() -> None:
    handle_due(LINGER_MS)


@shared_task
def record_results() -> None:
    results.record_pending()
