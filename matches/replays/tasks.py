from celery import shared_task

from matches.replays.services import uploads


@shared_task
def prune_uploads() -> None:
    uploads.prune()
