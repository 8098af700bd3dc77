"""The log is the truth: it can only grow, and state comes from replaying it."""

import hashlib
import random

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import ProtectedError

import engine
from engine import Command, Shuffler
from matches import store
from matches.models import Entry, Match
from matches.service import lobby, play
from matches.store import cache
from tests.fixtures.tables import JUMP, PLAY, api, dealt, log, move, outcome, player, refusal, rules, url

pytestmark = pytest.mark.django_db


def remember(match):
    cache.remember(match.id, play.state_of(match.id), Shuffler(match.secret, [""] * match.size))


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE matches_entry SET events = '[]'",
        "DELETE FROM matches_entry",
        "TRUNCATE matches_entry",
        "TRUNCATE matches_match CASCADE",
        "INSERT INTO matches_entry SELECT * FROM matches_entry ON CONFLICT (match_id, seq) DO UPDATE SET at = 0",
    ],
)
def test_the_database_refuses_to_change_the_log(statement):
    match = dealt()
    before = list(store.rows(match.id))
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; SET LOCAL uno.throw_away = ''")  # As on a real server.
        with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
            cursor.execute(statement)
    assert list(store.rows(match.id)) == before


def test_a_match_with_a_log_cannot_be_deleted():
    with pytest.raises(ProtectedError):
        dealt().delete()


@pytest.mark.parametrize("clash", [{"seq": 2, "command_id": "other"}, {"seq": 3, "command_id": "play"}])
def test_the_database_gives_a_sequence_number_or_a_command_id_only_one_row(clash):
    match = dealt()
    api(match.users[0]).post(url(match, "commands/"), PLAY)
    with pytest.raises(IntegrityError):
        Entry.objects.create(match=match, at=0, actor="0", command={}, events=[], deals=False, **clash)


def test_a_row_holds_the_command_its_actor_the_time_and_the_events(time):
    match = dealt()
    time.passes(700)
    api(match.users[0]).post(url(match, "commands/"), PLAY)
    (row,) = store.rows(match.id, after=1)
    assert row[:4] == (2, time.now, "0", {"type": "play", "card": "R1", "seen": 1})
    assert [event["type"] for event in row.events] == ["played", "turn_began"]


def test_every_state_read_from_its_own_round_equals_a_replay_of_the_whole_log():
    match = lobby.seat_match([player(), player(), player()], rules(hand_size=3, target=5000, closing_ms=0))
    rng = random.Random(1)
    while (state := play.state_of(match.id)).round < 3:
        offered = [(option, seat) for seat in range(3) for option in engine.view(state, seat)["options"]]
        moves = [(option, seat) for option, seat in offered if option["type"] not in ("resign", "catch")]
        play.submit_blocking(match.id, engine.read_command(*rng.choice(moves)))
    replayed = [step.state for step in engine.replay(store.rows(match.id))]
    assert [store.state_at(match.id, state.seq) for state in replayed] == replayed
    assert [step.state for step in store.steps(match.id, 2, 10_000)] == replayed[2:]


def test_play_goes_on_after_the_cache_is_dropped():
    match = dealt()
    remember(match)
    move(match, 0, "play", card="R1")
    cache.clear()
    assert move(match, 1, "play", card="R3") == 3
    assert play.state_of(match.id).hands[:2] == (("G7", "R2"), ("B8", "R5"))


def test_a_stale_cache_does_not_refuse_a_good_move():
    match = dealt()
    remember(match)
    move(match, 0, "play", card="R1")
    assert cache.get(match.id).state.turn == 0
    assert move(match, 1, "play", card="R3", seen=2) == 3


def test_a_stale_cache_does_not_accept_a_bad_move():
    match = dealt()
    remember(match)
    move(match, 0, "play", card="R1")
    assert refusal(move, match, 0, "play", card="R2").code == "not_your_turn"
    assert log(match) == [("0", "play")]


def test_a_cache_that_is_ahead_of_the_log_is_not_believed():
    match = dealt()
    with transaction.atomic():
        move(match, 0, "play", card="R1")
        remember(match)
        transaction.set_rollback(True)
    assert move(match, 0, "play", card="R2") == 2


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(cache, "MOST_TABLES", 2)
    matches = [dealt() for _ in range(3)]
    for match in matches:
        remember(match)
    assert [cache.get(match.id) is not None for match in matches] == [False, True, True]


def test_a_head_that_disagrees_with_the_log_is_an_error_and_not_an_endless_retry():
    match = dealt()
    move(match, 0, "play", card="R1")
    Match.objects.filter(id=match.id).update(head=1)
    with pytest.raises(RuntimeError, match="rebuild"):
        move(match, 1, "play", card="R3")


@pytest.mark.parametrize("cached", [False, True])
def test_a_command_sent_again_gets_its_first_answer_even_if_it_would_be_accepted_again(cached):
    match = dealt()
    assert play.submit_blocking(match.id, Command("add_time", ms=1000), "once") == 2
    if cached:
        remember(match)
    assert play.submit_blocking(match.id, Command("add_time", ms=1000), "once") == 2
    assert log(match) == [("organiser", "add_time")]


def test_a_command_sent_again_after_the_match_has_ended_gets_its_first_answer():
    match = dealt()
    first = api(match.users[0])
    first.post(url(match, "commands/"), PLAY)
    move(match, None, "end")
    assert first.post(url(match, "commands/"), PLAY).json() == {"seq": 2}
    assert log(match) == [("0", "play"), ("organiser", "end")]


def test_two_seats_may_choose_the_same_id():
    match = dealt()
    api(match.users[0]).post(url(match, "commands/"), PLAY)
    assert api(match.users[1]).post(url(match, "commands/"), PLAY | {"card": "R3", "seen": 2}).json() == {"seq": 3}


def test_the_id_of_a_refused_command_is_still_free():
    match = dealt()
    first = api(match.users[0])
    assert outcome(first.post(url(match, "commands/"), PLAY | {"card": "R9"})) == (409, "not_held")
    assert first.post(url(match, "commands/"), PLAY).json() == {"seq": 2}


def test_a_jump_in_that_comes_second_is_too_late_and_costs_nothing():
    match = dealt()
    move(match, 0, "play", card="R1")
    assert outcome(api(match.users[1]).post(url(match, "commands/"), JUMP)) == (409, "too_late")
    assert len(play.state_of(match.id).hands[1]) == 3


def test_a_call_of_uno_does_not_void_another_seats_play():
    match = dealt([["R1", "R2"], ["B8"]])
    move(match, 1, "uno")
    assert api(match.users[0]).post(url(match, "commands/"), PLAY).json() == {"seq": 3}


def test_the_hash_that_is_shown_before_the_deal_is_of_the_secret_that_is_shown_after_the_end():
    host = api(player())
    opened = host.post("/api/v1/matches/", {"seats": 2}).json()
    match = Match.objects.get(id=opened["id"])
    running = api(player()).post(url(match, "join/")).json()
    assert match.secret not in f"{opened}{running}{host.get(url(match, 'events/')).json()}"
    host.post(url(match, "leave/"))
    secret = host.get(url(match)).json()["secret"]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == opened["table"]["commitment"]


def test_the_deal_follows_from_the_secret_and_the_players_randomness():
    match = lobby.create(player(), 2, rules(), entropy="aa")
    lobby.join(match, player(), entropy="bb")

    def hands(secret, *entropy):
        return engine.start(rules(), 2, 0, secret, entropy=entropy)[0].hands

    assert play.state_of(match.id).hands == hands(match.secret, "aa", "bb")
    assert hands(match.secret, "aa", "bb") not in (hands(match.secret, "aa", "bc"), hands(dealt().secret, "aa", "bb"))
