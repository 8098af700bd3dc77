from celery import shared_task

from matches.jobs.services import running


@shared_task
def run_jobs() -> None:
    running.run_due()


@shared_task
def prune_jobs() -> None:
    running.prune()
