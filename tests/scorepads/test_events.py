"""Sheets that an event keeps. This module stands in for the event's own."""

import pytest

from matches.scorepads.models import PadSeat
from matches.scorepads.services import events
from matches.scorepads.services.opening import Player
from tests.fixtures.serving import browser_of
from tests.fixtures.tables import outcome, player, rules
from tests.scorepads.pads import correct, enter, read, send

pytestmark = pytest.mark.django_db


def role_of(user, pad):
    return {"link": 1, "desk": "organiser", "next table": "watcher"}.get(user.display_name)


@pytest.fixture
def table(settings):
    settings.UNO_SCOREPAD_EVENTS, settings.UNO_ACCESS = {"cup": __name__}, "public"
    players = [Player(player(), "Ann"), Player(name="Bo")]
    return lambda **options: events.open_for("cup", players, rules(), title="Table 5", home_url="/cup/", **options)


def test_the_event_says_who_writes_and_who_gets_through_the_door(table, settings):
    pad = table()
    settings.UNO_ACCESS = "members"
    link, desk, beside, stranger = (player(is_guest=True, display_name=n) for n in ("link", "desk", "next table", "X"))
    assert [enter(user, pad, 0, [0, 1]).status_code for user in (link, desk, beside, stranger)] == [200, 200, 403, 403]
    page = browser_of(beside)[0].get(pad.get_absolute_url()).text
    assert ("Table 5" in page, 'href="/cup/"' in page, pad.share_key in page) == (True, True, False)
    assert [send(user, pad, "orders", type="end").status_code for user in (link, desk)] == [403, 200]
    assert not PadSeat.objects.exclude(call="").exists()


def test_when_time_is_called_the_round_in_play_is_the_last(table):
    pad, link = table(), player(display_name="link")
    enter(link, pad, 1, [30, 0])
    events.call_time(pad)
    events.call_time(pad)
    assert "This round is the last" in browser_of(link)[0].get(pad.get_absolute_url()).text
    enter(link, pad, 0, [0, 7])
    pad.refresh_from_db()
    assert (pad.status, pad.head, pad.ended_at is not None) == ("unconfirmed", 4, True)
    assert list(pad.seats.values_list("place", "total", "points_left")) == [(2, 7, 30), (1, 30, 7)]


def test_a_race_carries_totals_and_closing_vouches_for_the_result(table):
    pad, link = table(carried=[100, 20], one_round=True), player(display_name="link")
    enter(link, pad, 1, [30, 0])
    events.close(pad)
    assert read(pad, "status", "totals", "places") == ("finished", [100, 50], [1, 2])
    assert outcome(correct(link, pad, 1, 1, [90, 0])) == (409, "closed")
    events.reopen(pad)
    assert correct(link, pad, 1, 1, [90, 0]).json()["places"] == [2, 1]
    events.close(pad, overruled=True)
    assert read(pad, "status", "void") == ("abandoned", True)


def test_an_event_ends_a_sheet_on_its_totals_or_with_no_result(table):
    played, empty, running = table(), table(), table()
    enter(player(display_name="link"), played, 1, [30, 0])
    events.end(played)
    events.end(empty)
    events.close(running)
    assert [read(pad, "places") for pad in (played, empty, running)] == [[2, 1], None, None]
    assert [pad.status for pad in (empty, running)] == ["abandoned"] * 2
    events.reopen(running)
    assert running.status == "running"
