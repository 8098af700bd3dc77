"""Bots think outside the sweep, so a message to them may be lost, late or repeated."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event

import pytest

from engine.bots import BOTS
from matches.models import Match
from matches.service import bot_moves, play, sweep
from matches.store import loading
from matches.store.blocking import run
from tests.fixtures.tables import dealt, log, move

BOT_PLAYS = ("0", "play")


@pytest.fixture
def asked_after(time, settings):
    """Runs the sweep alone, and gives the matches whose bots it asked."""
    settings.UNO_BOT_PACE_MS = 1200

    def asked_after(ms):
        asked = []
        time.passes(ms)
        sweep.handle_due(ask_bots=asked.append)
        return asked

    return asked_after


def while_thinking(monkeypatch, happens):
    think = bot_moves.next_move

    def slowly(*arguments):
        monkeypatch.setattr(bot_moves, "next_move", think)
        happens()
        return think(*arguments)

    monkeypatch.setattr(bot_moves, "next_move", slowly)


def test_the_sweep_only_asks_and_asks_again_if_no_move_comes(asked_after):
    match = dealt(bots={0: "basic"})
    assert [asked_after(ms) for ms in (1500, 1999, 1)] == [[match.id], [], [match.id]]
    assert log(match) == []


def test_on_the_shortest_clock_a_lost_message_is_repeated_before_the_deadline(asked_after):
    match = dealt(bots={0: "basic"}, turn_seconds=1)
    assert [asked_after(ms) for ms in (400, 300)] == [[match.id]] * 2
    bot_moves.move(match.id)
    assert log(match) == [BOT_PLAYS]


def test_a_bot_whose_worker_is_away_is_not_timed_out(asked_after):
    match = dealt(bots={0: "basic"}, turn_seconds=1)
    asked_after(1000)
    assert asked_after(400) == [match.id]
    bot_moves.move(match.id)
    assert log(match) == [("clock", "fresh_clock"), BOT_PLAYS]


def test_a_repeated_message_neither_moves_twice_nor_hurries_the_next_bot(asked_after, monkeypatch):
    match = dealt(bots={0: "basic", 1: "basic"}, preset="classic")
    asked_after(1500)
    while_thinking(monkeypatch, lambda: bot_moves.move(match.id))
    bot_moves.move(match.id)
    bot_moves.move(match.id)
    assert log(match) == [BOT_PLAYS]


def test_a_bot_that_is_overtaken_is_too_late_as_a_player_would_be(asked_after, monkeypatch):
    # After the jump-in it is the bot's turn again, and its card would still fit.
    match = dealt([["R1", "R2", "G7"], ["R3", "R4", "B8"], ["R1", "B2", "B3"]], bots={1: "basic"})
    move(match, 0, "play", card="R1")
    asked_after(1500)

    def overtake():
        move(match, 2, "jump_in", card="R1")
        move(match, 0, "play", card="R2")

    while_thinking(monkeypatch, overtake)
    bot_moves.move(match.id)
    assert (play.state_of(match.id).turn, len(log(match)), Match.objects.get().fault) == (1, 3, "")


def test_experts_search_one_at_a_time_and_leave_threads_to_other_tables(time, monkeypatch, settings, caplog):
    table, found = run(loading.latest(dealt(bots={0: "expert"}).id))
    position, searches, may_end = (table.state, found, table.state.deadline), [], Event()

    def search(bot, view):
        searches.append(bot)
        may_end.wait(30)

    monkeypatch.setattr(BOTS["expert"], "choose", search)
    with ThreadPoolExecutor(settings.UNO_QUEUES["bots"].threads) as pool:
        try:
            asked = as_completed([pool.submit(bot_moves.next_move, *position) for _ in range(10)], 20)
            assert all(next(asked).result() for _ in range(8))
            assert len(searches) <= 1
        finally:
            may_end.set()
    bot_moves.next_move(*position)
    assert (len(searches), "Too many experts" in caplog.text) == (3, True)


def test_a_bot_that_throws_sets_its_match_aside(asked_after, monkeypatch):
    match = dealt(bots={0: "basic"})
    asked_after(1500)
    while_thinking(monkeypatch, lambda: 1 / 0)
    bot_moves.move(match.id)
    assert Match.objects.get().fault == "ZeroDivisionError"
