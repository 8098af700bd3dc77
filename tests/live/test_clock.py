"""The real Celery beat and workers of `manage.py up`, with no client to prompt them."""

import pytest

from matches import store
from matches.models import Match
from matches.service import dealing, lobby
from tests.fixtures.serving import Web
from tests.fixtures.site import wait_for
from tests.fixtures.tables import dealt, move, player, rules

PACE = 300


@pytest.fixture(scope="module")
def webs(committed):
    with Web(UNO_BOT_PACE_MS=PACE) as site:
        yield [site]


@pytest.fixture(autouse=True)
def _the_same_pace(settings):
    settings.UNO_BOT_PACE_MS = PACE


def frame_with(socket, kind):
    frames = iter(socket.frame, None)
    return next(frame for frame in frames if kind in [event["type"] for event in frame["events"]])


def test_a_timeout_fires_once_and_not_before_its_deadline(web):
    match = dealt(turn_seconds=1)
    socket = web.connect(match, query="after=0")
    first, second = frame_with(socket, "timed_out"), frame_with(socket, "timed_out")
    assert [frame["events"][0]["seat"] for frame in (first, second)] == [0, 1]
    for frame in (first, second):
        assert frame["view"]["now"] >= store.state_at(match.id, frame["seq"] - 1).deadline
    move(match, None, "end")


def test_the_closing_window_shuts_and_the_results_are_recorded(web):
    match = dealt([["RD"], ["B8"]], closing_ms=300, target=1)
    socket = web.watch(match)
    move(match, 0, "play", card="RD")
    assert socket.frame()["view"]["phase"] == "closing"
    assert frame_with(socket, "match_ended")["view"]["totals"] == [8 + 1 + 2, 0]
    wait_for(lambda: [seat.place for seat in match.seats.all()] == [1, 2], "the results")


def test_bots_answer_a_move_each_after_a_pause(web):
    hands = [["R1", "R2", "G7"], ["R3", "B8", "B9"], ["R4", "G9", "B6"]]
    match = dealt(hands, bots={1: "random", 2: "basic"}, preset="classic")
    socket = web.watch(match, match.users[0])
    move(match, 0, "play", card="R1")
    assert socket.frame(4)["view"]["top"] == "R4"
    mine, first, second = store.rows(match.id, after=1)
    assert (first.actor, second.actor) == ("1", "2")
    assert min(first.at - mine.at, second.at - first.at) >= PACE


def test_a_table_whose_browser_never_answers_is_dealt_all_the_same(web, monkeypatch):
    monkeypatch.setattr(dealing, "ENTROPY_WAIT_MS", 200)
    match = lobby.seat_match([player(), player()], rules(), browser=True)
    assert match.status == "open"
    wait_for(Match.objects.filter(id=match.id, status="running").exists, "the deal")
