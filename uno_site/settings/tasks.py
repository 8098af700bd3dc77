"""Celery: the broker, the two queues and the schedule."""

import os
from typing import Any

from uno_site.settings.base import REDIS_URL

# The sweep has a queue and a worker to itself, so that a timeout never waits behind a slow task.
CELERY_TASK_DEFAULT_QUEUE = "chores"
CELERY_TASK_ROUTES = {"matches.tasks.sweep": {"queue": "clock"}}

_SECONDS_BETWEEN = {
    "matches.tasks.sweep": 0.5,
    "matches.tasks.record_results": 1,
    "matches.ladder.tasks.rate_results": 2,
    "matches.ladder.tasks.rate_stragglers": 300,
    "matches.tournaments.tasks.tick": 1,
    "matches.accounts.tasks.clean_up": 3600,
    "matches.replays.tasks.prune_uploads": 3600,
}
# Each of these does all that is due, so a message that has waited is worth no more than the next.
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": max(2, 2 * seconds)}}
    for task, seconds in _SECONDS_BETWEEN.items()
}
CELERY_BEAT_SCHEDULER = "uno_site.management.commands.beat:Scheduler"

CELERY_BROKER_URL = REDIS_URL or "pgmq://postgresql"  # The host is only a label.
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"visibility_timeout": 300}
if REDIS_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS |= {"socket_connect_timeout": 2, "socket_timeout": 10, "socket_keepalive": True}
else:
    CELERY_BROKER_TRANSPORT = "uno_site.transport:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS |= {
        # PostgreSQL does the polling, inside one long query.
        "wait_time_seconds": 1,
        "poll_interval_ms": 50 if os.environ.get("UNO_QUEUE") == "clock" else 200,
        "polling_interval": 0.01,
    }
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# No task of ours is acknowledged late, so this only stops a warning at each reconnection.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1 if os.environ.get("UNO_QUEUE") == "clock" else 8
# Celery would otherwise reconnect to the database around every task.
CELERY_DB_REUSE_MAX = 10_000
