"""The Celery app. Its queues and schedule are in `settings/tasks.py`."""

import os
from functools import partial
from typing import Any

from celery import Celery, signals
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "uno_site.settings")
# Django's checks would load every page into each worker.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")


class App(Celery):
    def connection_for_read(self, *args: Any, **kwargs: Any) -> Any:
        """A worker that has lost its broker would back off to 30 seconds, and no timeout or bot moves meanwhile."""
        connection: Any = super().connection_for_read(*args, **kwargs)
        connection.ensure_connection = partial(connection.ensure_connection, interval_start=1, interval_max=1)
        return connection


app = App("uno_site")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


def drop_broken_connections(**_: object) -> None:
    """A worker keeps its connection between tasks, so it must notice when PostgreSQL has restarted."""
    close_old_connections()


def keep_our_logging(**_: object) -> None:
    """Celery sets up logging of its own unless something listens to this signal."""


if os.environ.get("UNO_COMMAND") == "worker":
    signals.task_prerun.connect(drop_broken_connections)
signals.setup_logging.connect(keep_our_logging)
