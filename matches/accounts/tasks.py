from celery import shared_task

from matches.accounts.services import cleaning


@shared_task
def clean_up() -> None:
    cleaning.clean_up()
