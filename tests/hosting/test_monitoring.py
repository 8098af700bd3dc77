import json
import logging
import time
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import IntegrityError, connection, transaction
from django.urls import resolve
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from matches.jobs.models import Worker
from matches.models import Match, Pulse, Status
from uno_site.logs import Formatter

pytestmark = pytest.mark.django_db


def swept(seconds_ago):
    Pulse.objects.all().delete()
    Pulse.objects.create(pk=1, swept_at=(time.time() - seconds_ago) * 1000)


def logged(message, *arguments, **fields):
    record = logging.makeLogRecord({"msg": message, "args": arguments, "levelname": "ERROR", **fields})
    return Formatter(as_json=True).format(record)


def test_the_site_is_healthy_while_the_sweep_runs(client):
    swept(seconds_ago=0)
    assert client.get("/healthz").status_code == 200


def test_a_stalled_sweep_fails_the_health_check(client):
    swept(seconds_ago=30)
    response = client.get("/healthz")
    assert (response.status_code, response.json()["sweep"]) == (503, "stalled")


def test_a_site_whose_sweep_has_never_run_is_not_healthy(client):
    Pulse.objects.all().delete()
    assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize("stopped", [None, "clock", "bots", "chores", "jobs", "outbox", "beat"])
def test_every_worker_is_named_and_only_a_strict_check_fails_on_one(client, stopped):
    swept(seconds_ago=0)
    names = [*settings.UNO_QUEUES, "beat"]
    for name in names:
        Worker.objects.create(name=name, seen_at=timezone.now() - timedelta(seconds=30 if name == stopped else 0))
    plain, strict = client.get("/healthz"), client.get("/healthz?strict=1")
    each = {name: "stalled" if name == stopped else "ok" for name in names}
    assert (plain.status_code, strict.status_code) == (200, 503 if stopped else 200)
    assert plain.json() == {"status": "ok", "database": "ok", "sweep": "ok", "workers": each}


@pytest.mark.parametrize(("token", "sent"), [("", ""), ("", "Bearer "), ("right", ""), ("right", "Bearer wrong")])
def test_metrics_are_hidden_without_their_token(client, settings, token, sent):
    settings.UNO_METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": sent}).status_code == 404


def test_metrics_count_matches_moves_and_missed_deadlines(client, settings):
    settings.UNO_METRICS_TOKEN = "right"
    for due_in in (-60, 60):
        Match.objects.create(size=2, rules={}, status=Status.RUNNING, head=21, due_at=(time.time() + due_in) * 1000)
    Match.objects.create(size=2, rules={}, status=Status.FINISHED)
    swept(seconds_ago=100)
    client.get("/admin/login/")

    text = client.get("/metrics", headers={"Authorization": "Bearer right"}).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert values["uno_matches", "running"] == 2
    assert values["uno_moves_total",] == 42
    assert values["uno_matches_overdue",] == 1
    assert values["uno_results_waiting",] == 1
    assert values["uno_sweep_age_seconds",] >= 100
    assert values["uno_request_seconds_count", "admin:login", "200"] >= 1


def test_a_log_record_is_one_line_of_json():
    line = logged("two\nlines", match="abc", hand=["R1"])
    assert "\n" not in line
    assert json.loads(line).items() >= {"level": "error", "message": "two\nlines", "match": "abc"}.items()
    assert "R1" not in line


def test_a_database_error_is_logged_without_the_row_that_it_quotes():
    match = Match.objects.create(size=2, rules={})
    with pytest.raises(IntegrityError) as raised, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("UPDATE matches_match SET size = NULL")
    assert match.secret[:30] in str(raised.value)
    line = logged("Failed: %r", raised.value, exc_info=(raised.type, raised.value, raised.tb))
    assert "not-null" in line
    assert match.secret[:30] not in line


@pytest.mark.parametrize(
    "text", ["GET /m/abc/?key=hunter2", "redis://:hunter2@cache:6379", "host=db password=hunter2 user=uno"]
)
def test_keys_and_passwords_are_left_out_of_logs(text):
    assert "hunter2" not in logged(text)


def test_a_failed_request_is_logged_by_its_route(rf):
    request = rf.get("/admin/accounts/hunter2/")
    request.resolver_match = resolve(request.path)
    assert "hunter2" not in logged("Internal Server Error: %s", request.path, request=request)
