from celery import shared_task

from matches.analysis.services import puzzles


@shared_task
def make_puzzles() -> None:
    puzzles.make_ahead()
