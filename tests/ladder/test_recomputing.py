"""Ratings after a void, which a worker recomputes a stretch at a time while other things happen."""

import random
import threading
from contextlib import suppress

import psycopg
import pytest
from django.conf import settings as site_settings

from matches.jobs.services import running
from matches.ladder import tasks
from matches.ladder.models import Season
from matches.ladder.rebuilding import rebuild
from matches.ladder.services import computing, rating, seasons, voiding
from matches.ladder.services.locks import Lock
from tests.ladder.results import finished, numbers, players


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def _short_stretches(db, settings, monkeypatch):
    settings.UNO_JOBS_IN_WORKER = True
    monkeypatch.setattr(computing, "STRETCH", 3)


def test_a_void_leaves_the_ratings_to_the_worker():
    club = players("ann", "bob")
    match = finished(*club)
    tasks.rate_results()
    before = numbers()
    voiding.void(match, club[0], "Collusion")
    assert numbers() == before
    running.run_due()
    assert numbers() != before


@pytest.mark.parametrize("seed", range(6))
def test_ratings_end_as_a_rebuild_gives_whatever_happens_between_stretches(seed, monkeypatch):
    dice, club, standing = random.Random(seed), players(*"abcdefghijkl"), []

    def play():
        standing.append(finished(*dice.sample(club, dice.randint(2, 3))))
        tasks.rate_results()

    def void():
        voiding.void(standing.pop(dice.randrange(len(standing))), club[0], "Collusion")

    def close():
        seasons.close_season(Season.objects.get())

    def crash():
        raise Killed

    seasons.open_season("Spring")
    for _ in range(12):
        play()
    happenings = [play] * 5 + [void, void, close, crash, crash]
    dice.shuffle(happenings)
    monkeypatch.setattr(running, "report", lambda *_: happenings and happenings.pop()())
    voiding.void(standing.pop(0), club[0], "Collusion")
    while running.due().exists():
        with suppress(Killed):
            running.run_due()
    assert not happenings
    recomputed = numbers()
    rebuild(progress=False)
    assert numbers() == recomputed


def test_a_new_result_waits_for_a_stretch_but_not_for_a_rebuild(monkeypatch):
    finished(*players("ann", "bob"))
    with psycopg.connect(site_settings.DATABASE_CONNINFO) as holder:
        holder.execute("SELECT pg_advisory_xact_lock(%s)", [Lock.RATINGS.value])
        monkeypatch.setattr(rating, "PATIENCE_MS", 20)
        assert rating.rate_if_free(recent_only=True) == 0
        monkeypatch.setattr(rating, "PATIENCE_MS", 30_000)
        threading.Timer(0.1, holder.commit).start()
        assert rating.rate_if_free(recent_only=True) == 1
