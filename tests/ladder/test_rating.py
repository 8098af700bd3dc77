import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from matches.common.errors import Refused
from matches.ladder import tasks
from matches.ladder.models import Change, Rating, Result
from matches.ladder.rebuilding import rebuild
from matches.ladder.services import computing, seasons
from matches.ladder.services.rating import rate_waiting
from matches.ladder.services.voiding import void
from matches.models import Status
from tests.ladder.results import finished, numbers, players, rating


@pytest.fixture
def club(db):
    return players("ann", "bob", "cat", "dan", "eve")


def play(club, count, seed=0):
    dice, matches = random.Random(seed), []
    for _ in range(count):
        matches.append(finished(*dice.sample(club, dice.randint(2, 4)), ladder=dice.choice(["party", "classic"])))
        if dice.random() < 0.5:
            tasks.rate_results()
    tasks.rate_results()
    return matches


def test_a_repeated_task_rates_a_match_once(club):
    finished(*club[:2])
    tasks.rate_results()
    tasks.rate_results()
    assert [(rating(user).rating, rating(user).matches) for user in club[:2]] == [(1509, 1), (1491, 1)]


@pytest.mark.parametrize("fields", [{"ladder": ""}, {"status": Status.ABANDONED}, {"voided_at": timezone.now()}])
def test_unrated_abandoned_and_void_matches_move_no_rating(club, fields):
    finished(*club, **fields)
    rate_waiting()
    assert not Rating.objects.exists()


@pytest.mark.parametrize(("minutes", "task"), [(1, tasks.rate_results), (600, tasks.rate_stragglers)])
def test_a_result_that_commits_after_a_later_one_is_still_rated(club, minutes, task):
    finished(*club)
    task()
    finished(*club, ended_at=timezone.now() - timedelta(minutes=minutes))
    task()
    assert rating(club[0]).matches == 2


def test_a_worker_that_dies_half_way_leaves_the_match_for_the_next(club, monkeypatch):
    finished(*club)
    with monkeypatch.context() as patch:
        patch.setattr(computing.Rating.objects, "bulk_create", lambda *args, **kwargs: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            tasks.rate_results()
    tasks.rate_results()
    assert (rating(club[0]).matches, Change.objects.count()) == (1, 5)


def test_workers_and_rebuilds_that_race_with_play_rate_each_match_once(transactional_db):
    club = players("ann", "bob", "cat")

    def work(job):
        try:
            finished(*random.Random(job).sample(club, 3))
            rebuild(progress=False) if job % 4 == 0 else tasks.rate_results()
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(16)))
    rate_waiting()
    raced = numbers()
    rebuild(progress=False)
    assert [rating(user).matches for user in club] == [16] * 3
    assert numbers() == raced


def test_a_rating_stops_being_provisional_after_ten_matches(club):
    states = []
    for _ in range(10):
        finished(*club[:2])
        rate_waiting()
        states.append(rating(club[0]).provisional)
    assert states == [True] * 9 + [False]


def test_a_rebuild_restores_identical_numbers_across_seasons_and_voidings(club):
    play(club, 6, seed=1)
    spring = seasons.open_season("Spring")
    matches = play(club, 12, seed=2)
    void(matches[2], club[0], "Collusion")
    seasons.close_season(spring)
    seasons.open_season("Summer")
    void(play(club, 12, seed=3)[3], club[0], "Collusion")
    void(matches[5], club[0], "Found out later")
    before = numbers()
    Rating.objects.update(mu=0)
    Change.objects.filter(user=club[1]).delete()
    rebuild(progress=False)
    assert numbers() == before


def test_a_rebuild_shows_progress(club, capsys):
    play(club, 3)
    rebuild(progress=True)
    assert "3/3" in capsys.readouterr().err


def test_voiding_rates_later_matches_as_if_it_had_never_been_played(club):
    ann, bob, cat, dan, _ = club
    unfair = finished(ann, dan)
    finished(ann, bob)
    finished(ann, bob, ladder="classic")
    rate_waiting()
    void(unfair, cat, " Dan is Ann ")
    assert [rating(user).skill for user in (ann, bob)] == [rating(user, "classic").skill for user in (ann, bob)]
    assert not Rating.objects.filter(user=dan).exists()
    assert (unfair.voided_by, unfair.void_reason) == (cat, "Dan is Ann")


@pytest.mark.parametrize("reason", [" ", "x" * 501, "\0"], ids=["blank", "long", "nul"])
def test_voiding_needs_a_reason(club, reason):
    with pytest.raises(Refused):
        void(finished(*club), club[0], reason)


def test_a_season_starts_everyone_afresh_and_counts_only_its_own_matches(club):
    ann, bob = club[:2]
    finished(ann, bob)
    season = seasons.open_season("Spring")
    finished(bob, ann)
    rate_waiting()
    assert (rating(bob, season=season).rating, rating(bob, season=season).matches, rating(bob).matches) == (1509, 1, 2)


def test_a_closed_season_keeps_its_final_table(club):
    ann, bob = club[:2]
    season = seasons.open_season("Spring")
    match = finished(ann, bob)
    seasons.close_season(season)
    finished(bob, ann)
    void(match, bob, "Too late for the season")
    rebuild(progress=False)
    assert (rating(ann, season=season).rating, rating(ann).rating, Result.objects.count()) == (1509, 1491, 2)


def test_only_one_season_is_open_at_a_time(db):
    seasons.open_season("Spring")
    with pytest.raises(Refused):
        seasons.open_season("Summer")
