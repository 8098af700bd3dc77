import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from matches.common.errors import Refused
from matches.jobs.models import Job, Piece, Worker
from matches.jobs.services import running, starting, waiting
from matches.replays.models import Upload
from matches.replays.services import uploads
from tests.fixtures.site import wait_for
from tests.replays.logs import exported, play


@pytest.fixture(autouse=True)
def _left_to_a_worker(transactional_db, settings):
    """As in a web process. The worker seems alive, but does only what the test runs."""
    settings.UNO_JOBS_IN_WORKER = True
    Worker.objects.create(name="jobs", seen_at=timezone.now() + timedelta(hours=1))


class Killed(BaseException):
    pass


def die(job):
    raise Killed


def fail(job):
    raise KeyError


def upload(data, **headers):
    try:
        return Client().post("/api/v1/uploads/", data, content_type="application/x-ndjson", headers=headers)
    finally:
        connection.close()


def test_an_upload_waits_for_the_worker_with_no_connection_and_gets_its_answer_in_its_language(monkeypatch):
    connected = []

    def worker_works(seconds):
        connected.append(connection.connection is not None)
        running.run_due()

    monkeypatch.setattr(waiting, "sleep", worker_works)
    good, bad = upload(exported(play(moves=5))), upload(b"", accept_language="zh")
    assert (good.status_code, good.json()) == (201, {"id": Upload.objects.get().id})
    assert (bad.status_code, bad.json()["code"], bad.json()["message"].isascii()) == (400, "empty", False)
    assert (connected, Piece.objects.count()) == ([False, False], 0)


def test_only_a_few_requests_wait_and_the_next_is_turned_away_with_nothing_stored(monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(waiting, "sleep", lambda seconds: go.wait(30))
    with ThreadPoolExecutor(waiting.MOST_WAITING) as pool:
        waiters = [pool.submit(upload, exported(play(moves=2 + n))) for n in range(waiting.MOST_WAITING)]
        wait_for(lambda: Job.objects.count() == waiting.MOST_WAITING)
        refused = upload(exported(play(moves=20)))
        running.run_due()
        go.set()
    assert (refused.status_code, refused["Retry-After"], Job.objects.count()) == (503, "10", waiting.MOST_WAITING)
    assert {each.result().status_code for each in waiters} == {201}


@pytest.mark.parametrize("stops", ["before", "meanwhile"])
def test_a_stopped_worker_is_named(monkeypatch, stops):
    monkeypatch.setattr(waiting, "sleep", lambda seconds: Worker.objects.all().delete())
    if stops == "before":
        Worker.objects.all().delete()
    response = upload(exported(play(moves=2)))
    assert (response.status_code, "worker for files is not running" in response.json()["message"]) == (503, True)


def test_a_sender_who_is_told_to_ask_again_gets_the_same_job(monkeypatch):
    monkeypatch.setattr(waiting, "LONGEST_SECONDS", 0)
    data = exported(play(moves=2))
    assert upload(data).status_code == 503
    running.run_due()
    assert upload(data).json() == {"id": Upload.objects.get().id}


def test_an_upload_whose_worker_died_just_after_keeping_it_is_kept_once(monkeypatch):
    job = uploads.start(exported(play(moves=2)), None)
    monkeypatch.setattr(uploads, "prune", lambda: die(job))
    with pytest.raises(Killed):
        running.run_due()
    running.run_due()
    assert (Upload.objects.count(), Job.objects.get().error, running.unfinished().count()) == (1, None, 0)


def test_a_job_that_kills_every_worker_is_given_up():
    starting.start(die, {})
    for _ in range(running.MOST_ATTEMPTS):
        with pytest.raises(Killed):
            running.run_due()
    running.run_due()
    assert Job.objects.get().refusal.status == 500


def test_a_job_that_must_finish_is_never_given_up_and_holds_up_no_other():
    stubborn, ordinary = starting.start(fail, {}, must_finish=True), starting.start(fail, {})
    running.run_due()
    assert (running.due().count(), Job.objects.get(error__isnull=False)) == (0, ordinary)
    Job.objects.update(created_at=timezone.now() - timedelta(days=30))
    running.prune()
    assert list(running.unfinished()) == [stubborn]


def test_unfinished_and_finished_jobs_are_bounded(monkeypatch):
    monkeypatch.setattr(running, "MOST_KEPT", 3)
    for _ in range(starting.MOST_UNFINISHED):
        uploads.start(b"", None)
    with pytest.raises(Refused, match="busy"):
        uploads.start(b"", None)
    running.run_due()
    assert Job.objects.count() == 3
