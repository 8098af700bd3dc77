from celery import shared_task

from matches.notifications.services import letters, sending, watching


@shared_task
def send() -> None:
    sending.send_due()


@shared_task
def note_turns() -> None:
    watching.note_turns()


@shared_task
def remind() -> None:
    watching.remind()


@shared_task
def prune() -> None:
    letters.prune()
    watching.forget_ended()
