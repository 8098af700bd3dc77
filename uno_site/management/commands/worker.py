import gc
import os
import warnings
from argparse import ArgumentParser
from functools import partial
from importlib import import_module
from typing import Any

from celery import signals
from celery.exceptions import SecurityWarning
from django.conf import settings
from django.core.management.base import BaseCommand

from matches.jobs.services import workers
from uno_site.celery import app
from uno_site.launcher import broker, forks
from uno_site.settings.tasks import WORKER_COMMANDS


class Command(BaseCommand):
    help = "Runs Celery workers, one process for each of its queues. A site needs `worker clock` and `worker chores`."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("queue", choices=WORKER_COMMANDS, help="clock: timeouts and bots; chores: all the rest")

    def handle(self, *args: Any, queue: str, **options: Any) -> None:
        if not settings.REDIS_URL:
            broker.install(settings.DATABASE_CONNINFO, settings.UNO_QUEUES)
        # Celery's warning about root concerns pickled messages, and ours are JSON.
        warnings.filterwarnings("ignore", category=SecurityWarning)
        # What is loaded before the fork is loaded once, and its memory is shared.
        app.loader.import_default_modules()
        for module in ("celery.bin.celery", "celery.apps.worker", "celery.worker.consumer"):
            import_module(module)
        gc.freeze()
        forks.keep_running({name: partial(serve, name) for name in queues_of(queue)})


def queues_of(command: str) -> list[str]:
    return [name for name, queue in settings.UNO_QUEUES.items() if queue.command == command]


def serve(name: str) -> None:
    queue = settings.UNO_QUEUES[name]
    os.nice(queue.niceness)
    signals.worker_ready.connect(lambda **_: workers.keep_marking(name), weak=False)
    # A pool of threads acknowledges only between messages, so a limit on those unacknowledged would stall it.
    pool = ["--pool=threads", "--prefetch-multiplier=0"]
    if queue.threads == 1:
        pool = ["--pool=solo", "--prefetch-multiplier=1"]
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    names = [f"--queues={name}", f"--hostname={name}-{os.getpid()}@%h"]
    app.start(["--quiet", "worker", f"--concurrency={queue.threads}", *names, *pool, *alone])
