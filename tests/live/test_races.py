"""Real concurrent connections to two web processes. A lock holds every write until all the racers have decided."""

from itertools import cycle

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from matches import store
from matches.common import limits, server_time
from matches.common.errors import Refused
from matches.models import Match
from matches.service import lobby, play, results, sweep
from tests.fixtures.serving import token_of, web_processes, writes_held
from tests.fixtures.tables import JUMP, PLAY, dealt, finished, log, move, player, rules, url

ROADS = [("http", "http"), ("socket", "socket"), ("http", "socket"), ("socket", "http")]


@pytest.fixture(scope="module")
def webs(committed):
    with web_processes(2) as sites:
        yield sites


@pytest.fixture
def send(web, meanwhile):
    """Sends a seat's command, and gives the future of its sequence number or its refusal's code."""

    def by_road(site, road, match, seat, command):
        if road == "socket":
            answer = site.watch(match, match.users[seat]).ask(command)
        else:
            answer = site.http.post(url(match, "commands/"), json=command, headers=token_of(match.users[seat])).json()
        return answer.get("seq") or answer["code"]

    return lambda *arguments: meanwhile(by_road, *arguments)


def overdue(monkeypatch, count=1):
    """Matches whose deadline went by just now. Earlier tests' matches are kept out of the sweep."""
    Match.objects.update(due_at=None)
    matches = [dealt() for _ in range(count)]
    deadline = play.state_of(matches[-1].id).deadline
    monkeypatch.setattr(server_time, "now", lambda: deadline)
    monkeypatch.setattr(sweep, "SILENCE_MS", 10**9)  # The web processes' clocks have not jumped with ours.
    monkeypatch.setattr(play, "SILENCE_MS", 10**9)
    monkeypatch.setattr(play, "TIME_ENOUGH_MS", -(10**9))
    monkeypatch.setattr(play, "OUTAGE_MS", 10**9)
    return matches


@pytest.mark.parametrize("road", ["http", "socket"])
def test_nobody_is_told_of_a_move_until_it_is_committed(webs, send, road):
    match = dealt()
    watchers = [site.watch(match, match.users[1]) for site in webs]
    with writes_held(match) as wait_for_writers:
        answer = send(webs[0], road, match, 0, PLAY)
        wait_for_writers()
        assert (watchers[0].unread(1.1), watchers[1].unread()) == ([], [])  # A heartbeat comes in that time.
        assert not answer.done()
        assert webs[0].http.get(url(match)).json()["seq"] == 1
    assert [answer.result(), *(watcher.frame()["seq"] for watcher in watchers)] == [2, 2, 2]


def test_a_move_whose_write_fails_is_told_to_nobody_and_can_be_sent_again(web):
    match = dealt()
    socket = web.watch(match, match.users[0])
    with writes_held(match) as wait_for_writers, connection.cursor() as cursor:
        socket.send(PLAY)
        cursor.execute("SELECT pg_cancel_backend(%s)", wait_for_writers())
        assert socket.next("reply")["code"] == "unavailable"
    assert (log(match), socket.unread(0.1)) == ([], [])
    assert socket.ask(PLAY) == {"reply": "play", "seq": 2}


def test_a_move_that_is_rolled_back_is_told_to_nobody_and_leaves_no_trace(web):
    match = dealt()
    socket = web.watch(match)
    move(match, None, "add_time", ms=1)  # This process now has the match in its cache.
    with transaction.atomic():
        move(match, 0, "play", card="R1")
        transaction.set_rollback(True)
    move(match, 0, "play", card="R2")
    assert socket.frame(3)["view"]["top"] == play.state_of(match.id).top == "R2"


def test_a_move_whose_sender_hangs_up_still_reaches_the_table(web):
    match = dealt()
    sender, watcher = web.watch(match, match.users[0]), web.watch(match)
    with writes_held(match) as wait_for_writers:
        sender.send(PLAY)
        wait_for_writers()
        sender.link.close()
    assert watcher.frame()["view"]["top"] == "R1"


@pytest.mark.parametrize("roads", ROADS, ids="-".join)
@pytest.mark.parametrize("racers", [((0, PLAY), (1, JUMP)), ((1, JUMP), (0, PLAY))], ids=["play", "jump"])
def test_of_two_racing_commands_one_wins_and_the_other_is_too_late_at_no_cost(webs, send, roads, racers):
    match, answers = dealt(), []
    with writes_held(match) as wait_for_writers:
        for site, road, (seat, command) in zip(webs, roads, racers, strict=True):
            answers.append(send(site, road, match, seat, command))
            wait_for_writers(len(answers))
    (winner, command), (loser, _) = racers
    assert [answer.result() for answer in answers] == [2, "too_late"]
    assert log(match) == [(str(winner), command["type"])]
    assert play.state_of(match.id).hands[loser] == store.state_at(match.id, 1).hands[loser]


def test_racing_commands_that_share_a_statement_have_one_winner(web):
    blocker, match = dealt(), dealt()
    first, player_, jumper = web.watch(blocker, blocker.users[0]), *(web.watch(match, each) for each in match.users[:2])
    with writes_held() as wait_for_writers:
        first.send(PLAY)
        wait_for_writers()
        player_.send(PLAY), jumper.send(JUMP)
        assert player_.unread(0.3) == []
    assert {each.next("reply").get("code") for each in (player_, jumper)} == {None, "too_late"}
    assert len(log(match)) == 1


def test_a_command_that_loses_the_write_but_is_not_late_still_counts(webs, send):
    match = dealt([["R1", "R2"], ["B8"]])
    with writes_held(match) as wait_for_writers:
        call = send(webs[0], "socket", match, 1, {"id": "a", "type": "uno"})
        wait_for_writers()
        played = send(webs[1], "socket", match, 0, PLAY)
        wait_for_writers(2)
    assert (call.result(), played.result()) == (2, 3)


@pytest.mark.parametrize("roads", ROADS, ids="-".join)
def test_a_command_sent_twice_at_once_counts_once(webs, send, roads):
    """A mistake moves nothing, so only its id keeps it from being paid for twice."""
    match = dealt()
    with writes_held(match) as wait_for_writers:
        answers = [send(*each, match, 0, PLAY | {"card": "G7"}) for each in zip(webs, roads, strict=True)]
        wait_for_writers(2)
    assert [answer.result() for answer in answers] == [2, 2]
    assert len(play.state_of(match.id).hands[0]) == 5


def test_a_process_whose_cache_is_stale_judges_by_the_log(webs, web):
    match = dealt(preset="classic")
    commands = [{"type": kind, "id": str(seen), "seen": seen} for seen, kind in enumerate(["draw", "pass"] * 3, 1)]
    for command, site, seat in zip(commands, cycle(webs), (0, 0, 1, 1, 2, 2)):
        answer = site.http.post(url(match, "commands/"), json=command, headers=token_of(match.users[seat]))
        assert answer.json() == {"seq": command["seen"] + 1}


def test_of_many_who_reach_for_the_last_seat_one_gets_it(webs, web, meanwhile):
    match = lobby.create(player(), 2, rules())
    with writes_held(match) as wait_for_writers:
        joins = [meanwhile(site.http.post, url(match, "join/"), headers=token_of(player())) for site in webs * 3]
        wait_for_writers(6)
    assert sorted(join.result().status_code for join in joins) == [200] + [409] * 5
    assert (match.seats.count(), len(list(store.rows(match.id)))) == (2, 1)


def test_players_who_ask_for_a_rematch_at_once_meet_at_one_table(committed, meanwhile):
    match = finished()
    with writes_held(match) as wait_for_writers:
        asked = [meanwhile(lobby.rematch, Match.objects.get(id=match.id), user) for user in match.users]
        wait_for_writers(3)
    (again,) = {each.result().id for each in asked}
    assert Match.objects.get(id=again).status == "running"


def test_parallel_requests_do_not_pass_the_limit_on_open_tables(committed, meanwhile, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_TABLES", 2)
    host = player()
    failures = [each.exception() for each in [meanwhile(lobby.create, host, 2, rules()) for _ in range(8)]]
    assert sum(isinstance(failure, Refused) for failure in failures) == 6


def test_two_sweeps_at_once_fire_each_timeout_once(committed, meanwhile, monkeypatch):
    matches = overdue(monkeypatch, 5)
    with writes_held() as wait_for_writers:
        sweeps = [meanwhile(sweep.handle_due) for _ in range(2)]
        wait_for_writers(2)
    assert [each.result() for each in sweeps] == [None, None]
    assert [log(match) for match in matches] == [[("clock", "timeout")]] * 5


def test_a_move_made_in_time_beats_the_sweep_that_began_before_it_was_committed(web, send, meanwhile, monkeypatch):
    (match,) = overdue(monkeypatch)
    with writes_held(match) as wait_for_writers:
        answer = send(web, "socket", match, 0, PLAY)
        wait_for_writers()
        meanwhile(sweep.handle_due).result(timeout=10)
    assert (answer.result(), log(match)) == (2, [("0", "play")])


def test_a_locked_match_holds_up_no_other_match_s_moves(web):
    held, free = dealt(), dealt()
    stuck, jumper = (web.watch(held, user) for user in held.users[:2])
    other = web.watch(free, free.users[0])
    with writes_held(held) as wait_for_writers:
        stuck.send(PLAY)
        wait_for_writers()
        jumper.send(JUMP)
        assert other.ask(PLAY) == {"reply": "play", "seq": 2}
        assert log(held) == []
    assert (stuck.next("reply")["seq"], jumper.next("reply")["code"]) == (2, "too_late")


def test_a_locked_match_holds_up_no_other_match_s_timeout(committed, meanwhile, monkeypatch):
    held, free = overdue(monkeypatch, 2)
    monkeypatch.setattr(sweep, "BATCH", 1)
    with writes_held(held):
        meanwhile(sweep.handle_due).result(timeout=10)
        assert (log(held), log(free)) == ([], [("clock", "timeout")])
    sweep.handle_due()
    assert log(held) == [("clock", "timeout")]


def test_a_match_whose_row_the_database_refuses_does_not_hold_up_the_sweep(committed, monkeypatch):
    broken, sound = overdue(monkeypatch, 2)
    with connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE matches_entry ADD CONSTRAINT planted CHECK (match_id <> '{broken.id}') NOT VALID")
        try:
            sweep.handle_due()
        finally:
            cursor.execute("ALTER TABLE matches_entry DROP CONSTRAINT planted")
    assert log(sound) == [("clock", "timeout")]
    assert Match.objects.get(id=broken.id).fault == "IntegrityError"


@pytest.mark.parametrize("rebuild_first", [True, False])
def test_a_rebuild_that_meets_the_winning_move_loses_neither(web, send, meanwhile, rebuild_first):
    match = dealt([["R1"], ["B8"]], target=1)
    starts = [lambda: meanwhile(call_command, "rebuild", verbosity=0), lambda: send(web, "socket", match, 0, PLAY)]
    racing = []
    with writes_held(match) as wait_for_writers:
        for start in starts if rebuild_first else reversed(starts):
            racing.append(start())
            wait_for_writers(len(racing))
    assert {each.result() for each in racing} == {None, 2}
    results.record_pending()
    match.refresh_from_db()
    assert (match.head, match.status, [seat.place for seat in match.seats.all()]) == (2, "finished", [1, 2])
