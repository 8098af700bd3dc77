"""The real workers of `manage.py up`, with built-in bots that burn 200 ms of CPU on every decision."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from engine.decide import MAX_SEQ
from matches import store
from matches.jobs.models import Job
from matches.models import Entry, Match, Pulse
from matches.replays.models import Upload
from matches.service import play
from tests.fixtures.serving import Web
from tests.fixtures.site import ROOT, is_alive, wait_for
from tests.fixtures.tables import dealt, log, move, player
from tests.replays.logs import longest
from tests.replays.stored import keep

SLOW_BOTS = """
import time
from engine import bots

make_quick_bot = bots.make_bot


def make_bot(*arguments):
    until = time.thread_time() + 0.2
    while time.thread_time() < until:
        pass
    return make_quick_bot(*arguments)


bots.make_bot = make_bot
from uno_site.settings import *
"""


@pytest.fixture(scope="module")
def site(committed, tmp_path_factory):
    folder = tmp_path_factory.mktemp("settings")
    Path(folder, "slow_bots.py").write_text(SLOW_BOTS)
    with Web(DJANGO_SETTINGS_MODULE="slow_bots", PYTHONPATH=os.pathsep.join(map(str, (folder, ROOT)))) as site:
        wait_for(lambda: site.http.get("/healthz?strict=1").is_success, "every worker")
        yield site


@pytest.fixture(autouse=True)
def _no_pause(settings):
    settings.UNO_BOT_PACE_MS = 20
    yield
    Match.objects.update(due_at=None)


def test_twenty_slow_bots_cause_no_outage_and_hold_up_no_timeout(site):
    recovered_at = Pulse.objects.get().recovered_at
    with_bots = [dealt(bots={0: "basic"}).id for _ in range(20)]
    waiting = dealt(turn_seconds=1)
    deadline = play.state_of(waiting.id).deadline
    moves = Entry.objects.filter(match__in=with_bots, actor="0")
    wait_for(lambda: moves.values("match").distinct().count() == 20, "the bots")
    timeout = next(store.rows(waiting.id, after=1))
    assert timeout.command["type"] == "timeout"
    # Most of the bots' four seconds of thought came after it.
    assert moves.filter(seq=2, at__range=(deadline, timeout.at)).count() < 5 <= moves.filter(at__gt=timeout.at).count()
    assert Pulse.objects.get().recovered_at == recovered_at


def test_a_queues_process_that_is_killed_comes_back_and_no_bots_move_is_lost(site):
    match = dealt(bots={1: "basic"})
    command = site.child("clock")
    move(match, 0, "play", card="R1")
    for process in command.children():
        process.kill()
    wait_for(lambda: "1" in [actor for actor, _ in log(match)], "the bot")
    assert site.child("clock") == command


@pytest.mark.long
def test_the_longest_match_is_exported_and_taken_back_though_its_worker_is_killed(site):
    match = keep(longest(), [player(), player(), player()])
    data = site.http.get(f"/api/v1/matches/{match.id}/export/").raise_for_status().content
    assert data.count(b"\n") == MAX_SEQ + 1
    with ThreadPoolExecutor() as pool:
        answer = pool.submit(site.http.post, "/api/v1/uploads/", content=data, timeout=70)
        wait_for(Job.objects.filter(finished_at=None, percent__gt=0).exists, "some progress")
        for process in site.child("chores").children():
            process.kill()
    made = answer.result().raise_for_status().json()["id"]
    assert (Upload.objects.get().header["last_seq"], Job.objects.get(pk=made).attempts) == (MAX_SEQ, 2)


def test_no_queues_process_outlives_its_command(site):
    command = site.child("chores")
    processes = command.children()
    assert processes
    command.kill()
    wait_for(lambda: not any(map(is_alive, processes)), "its processes to end")
