"""Celery: the queues, which command serves each, the schedule and the broker."""

import os
from typing import Any, NamedTuple

from uno_site.settings.base import REDIS_URL


class Queue(NamedTuple):
    """A queue has a process to itself, which `worker COMMAND` starts."""

    command: str
    threads: int
    niceness: int = 0


class Every(NamedTuple):
    """When beat sends a task. Each does all that is due, so a message is only a reminder, and may be lost."""

    seconds: float
    # The path of a function that gives a queryset: the task is sent only while that has a row. Beat calls the function
    # once, so a time in it must be the database's `Now()`.
    only_if: str = ""
    # How often it is sent all the same.
    otherwise: float = float("inf")
    queue: str = "chores"


# Hosts run these two and no others, so every queue names one of them.
WORKER_COMMANDS = ("clock", "chores")
UNO_QUEUES = {
    "clock": Queue("clock", threads=1),
    "bots": Queue("clock", threads=4),
    "chores": Queue("chores", threads=4),
    "jobs": Queue("chores", threads=3, niceness=5),  # Whatever may take more than a second or two.
    "outbox": Queue("chores", threads=1, niceness=5),  # It waits for other people's servers.
}
UNO_SCHEDULE = {
    "matches.tasks.sweep": Every(0.5, only_if="matches.service.sweep.due_soon", otherwise=2, queue="clock"),
    "matches.tasks.record_results": Every(1, only_if="matches.tasks.unrecorded"),
    "matches.ladder.tasks.seat_queue": Every(1, only_if="matches.ladder.services.queue.present"),
    "matches.ladder.tasks.resign_absent_bots": Every(5, only_if="matches.ladder.services.anchoring.paused"),
    "matches.ladder.tasks.rate_results": Every(2, only_if="matches.ladder.services.rating.recent"),
    "matches.ladder.tasks.rate_scorepads": Every(2, only_if="matches.ladder.services.real_cards.waiting"),
    "matches.ladder.tasks.close_season": Every(15, "matches.ladder.services.seasons.near_its_end", queue="jobs"),
    "matches.ladder.tasks.rate_stragglers": Every(300),
    "matches.tournaments.tasks.tick": Every(1, only_if="matches.tournaments.tasks.running"),
    "matches.tournaments.tasks.repeat": Every(5, only_if="matches.tournaments.services.repeating.due"),
    "matches.notifications.tasks.note_turns": Every(1, only_if="matches.notifications.services.watching.unread_seats"),
    "matches.notifications.tasks.remind": Every(5, only_if="matches.notifications.services.watching.unreminded"),
    "matches.notifications.tasks.send": Every(
        0.5, only_if="matches.notifications.services.letters.due", queue="outbox"
    ),
    "matches.notifications.tasks.prune": Every(3600, queue="jobs"),
    "matches.jobs.tasks.run_jobs": Every(0.5, only_if="matches.jobs.services.running.due", queue="jobs"),
    "matches.jobs.tasks.prune_jobs": Every(600, queue="jobs"),
    "matches.accounts.tasks.clean_up": Every(3600, queue="jobs"),
    "matches.replays.tasks.prune_uploads": Every(3600, queue="jobs"),
    "matches.analysis.tasks.make_puzzles": Every(900, queue="jobs"),
    "uno_site.tasks.back_up": Every(60, queue="jobs"),
}
# A command such as `shell` works while the site is down, so it does its own jobs.
UNO_JOBS_IN_WORKER = os.environ.get("UNO_COMMAND") in ("web", "worker")

CELERY_TASK_DEFAULT_QUEUE = "chores"
CELERY_TASK_ROUTES = {
    "matches.tasks.move_bots": {"queue": "bots"},
    **{task: {"queue": every.queue} for task, every in UNO_SCHEDULE.items()},
}
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": every.seconds, "options": {"expires": max(2, 2 * every.seconds)}}
    for task, every in UNO_SCHEDULE.items()
}
CELERY_BEAT_SCHEDULER = "uno_site.scheduler:Scheduler"

CELERY_BROKER_URL = REDIS_URL or "pgmq://postgresql"  # The host is only a label.
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"visibility_timeout": 300}
if REDIS_URL:
    CELERY_BROKER_TRANSPORT_OPTIONS |= {"socket_connect_timeout": 2, "socket_timeout": 10, "socket_keepalive": True}
else:
    CELERY_BROKER_TRANSPORT = "uno_site.transport:Transport"
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# No task of ours is acknowledged late, so this only stops a warning at each reconnection.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Celery would otherwise reconnect to the database around every task.
CELERY_DB_REUSE_MAX = 10_000
