import os
import warnings
from argparse import ArgumentParser
from typing import Any

from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management.base import BaseCommand

from uno_site.celery import app
from uno_site.launcher import broker


class Command(BaseCommand):
    help = "Runs one Celery worker. A site needs at least one for each queue."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=broker.QUEUES, help="clock: timeouts and bots; chores: all the rest")

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if not settings.REDIS_URL:
            broker.install(settings.DATABASE_CONNINFO)
        # Celery's warning about root concerns pickled messages, and ours are JSON.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        pool = ["--pool=solo", "--concurrency=1"] if queue == "clock" else ["--pool=threads", "--concurrency=4"]
        alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.start(["--quiet", "worker", f"--queues={queue}", f"--hostname={queue}-{os.getpid()}@%h", *pool, *alone])
