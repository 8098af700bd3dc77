from typing import Any

from celery import beat
from django.conf import settings
from django.core.management.base import BaseCommand

from uno_site.celery import app
from uno_site.launcher import broker


class Scheduler(beat.Scheduler):
    def adjust(self, n: float, drift: float = 0) -> float:
        """Celery wakes 10 ms early for each task and spins until it is due, on a core that a move may need."""
        return n


class Command(BaseCommand):
    help = "Runs Celery beat, which sends the periodic tasks. A site needs one; a second does no harm."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            broker.install(settings.DATABASE_CONNINFO)
        app.start(["--quiet", "beat"])
