from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from matches.jobs.services import workers
from uno_site.celery import app
from uno_site.launcher import broker


class Command(BaseCommand):
    help = "Runs Celery beat, which sends the periodic tasks. A site needs one; a second does no harm."
    requires_system_checks: list[str] = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            broker.install(settings.DATABASE_CONNINFO, settings.UNO_QUEUES)
        workers.keep_marking("beat")
        app.start(["--quiet", "beat"])
