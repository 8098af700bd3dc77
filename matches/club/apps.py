from celery import signals
from django.apps import AppConfig


class ClubConfig(AppConfig):
    name = "matches.club"

    def ready(self) -> None:
        from matches.club import copy

        signals.task_prerun.connect(copy.expire)
