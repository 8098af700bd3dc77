"""The declaration of queues, and what beat sends."""

from datetime import timedelta

import psycopg
import pytest
from django.conf import settings
from django.utils import timezone
from kombu import Connection

from matches.common import server_time
from matches.jobs.models import Worker
from matches.models import Match, Status
from tests.ladder.results import finished, players
from uno_site.celery import app
from uno_site.launcher import broker
from uno_site.management.commands.worker import queues_of
from uno_site.scheduler import Scheduler
from uno_site.transport import Transport

SWEEP = "matches.tasks.sweep"
RELEASED = {
    SWEEP,
    "matches.tasks.record_results",
    "matches.ladder.tasks.rate_results",
    "matches.ladder.tasks.rate_stragglers",
    "matches.tournaments.tasks.tick",
    "matches.accounts.tasks.clean_up",
    "matches.replays.tasks.prune_uploads",
}


@pytest.fixture(scope="module")
def queues():
    app.loader.import_default_modules()
    return {task: app.amqp.router.route({}, task)["queue"].name for task in app.tasks if not task.startswith("celery.")}


def test_the_two_documented_commands_serve_every_queue_and_task(queues):
    served = queues_of("clock") + queues_of("chores")
    assert sorted(served) == sorted(settings.UNO_QUEUES)
    assert set(queues.values()) <= set(served)


def test_released_and_scheduled_tasks_exist(queues):
    assert RELEASED | set(settings.UNO_SCHEDULE) <= set(queues)


@pytest.mark.parametrize(("queue", "task"), [("clock", SWEEP), ("bots", "matches.tasks.move_bots")])
def test_the_sweep_and_the_bots_share_their_queues_with_nothing(queues, queue, task):
    assert [each for each in queues if queues[each] == queue] == [task]


@pytest.fixture
def sent_in(transactional_db, monkeypatch):
    """What beat sends in so many seconds."""
    Worker.objects.bulk_create(Worker(name, timezone.now() + timedelta(hours=1)) for name in settings.UNO_QUEUES)
    scheduler, sent = Scheduler(app), []
    monkeypatch.setattr(scheduler, "apply_entry", lambda entry, producer: sent.append(entry.task))

    def sent_in(seconds):
        sent.clear()
        for _ in range(2 * seconds):
            scheduler.tick()
        return sent

    yield sent_in
    scheduler._link.close()


def test_an_idle_site_gets_only_enough_sweeps_to_show_no_outage(sent_in):
    Match.objects.create(size=2, rules={}, status=Status.RUNNING, due_at=server_time.now() + 3_600_000)
    assert sent_in(10) == [SWEEP] * 5


def test_a_task_is_sent_at_its_own_rate_while_it_has_work(sent_in):
    Match.objects.create(size=2, rules={}, status=Status.RUNNING, due_at=server_time.now() + 30_000)
    Match.objects.create(size=2, rules={}, status=Status.FINISHED)
    finished(*players("ann", "bob"))
    sent = sent_in(10)
    tasks = (SWEEP, "matches.tasks.record_results", "matches.ladder.tasks.rate_results")
    assert [sent.count(task) for task in tasks] == [20, 10, 5]


def test_nothing_piles_up_for_a_worker_that_is_away_and_it_misses_no_rare_task(sent_in):
    Worker.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    assert sent_in(300) == []
    Worker.objects.update(seen_at=timezone.now())
    assert {SWEEP, "matches.ladder.tasks.rate_stragglers"} <= set(sent_in(1))


def test_an_hour_of_expired_messages_goes_in_one_read(transactional_db):
    broker.install(settings.DATABASE_CONNINFO, ["stale"])
    with (
        Connection(transport=Transport) as link,
        psycopg.connect(settings.DATABASE_CONNINFO, autocommit=True) as direct,
    ):
        app.send_task(SWEEP, queue="stale", connection=link, expires=0.001)
        direct.execute("SELECT pgmq.send('stale', message) FROM pgmq.q_stale, generate_series(1, 7200)")
        fresh = app.send_task(SWEEP, queue="stale", connection=link, expires=60)
        assert link.default_channel.basic_get("stale", no_ack=True).headers["id"] == fresh.id
        assert direct.execute("SELECT count(*) FROM pgmq.q_stale").fetchone() == (0,)
